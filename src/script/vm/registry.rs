//! References into Luau's registry, for values that Rust keeps from one run of a machine to the next.

use std::ffi::{CStr, c_int};

use mlua_sys as ffi;

use super::frame::StackFrame;
use super::push::Push;
use super::slot::StackSlot;
use super::value::{Function, LuaValue};
use super::with_value::new_table;

/// [`LuaRef::new`] allocates the indices after this one. They are in the registry's array part, which is the quickest.
const TEMPLATE: c_int = 1;
const SCRATCH: c_int = 0;
const SPARE: c_int = -1;

/// A registry entry, which lasts as long as its machine.
#[derive(Clone, Copy)]
pub struct LuaRef {
    machine: u64,
    index: c_int,
}

impl LuaRef {
    pub fn new(frame: StackFrame, value: impl Push) -> Self {
        let count = frame.meter.ref_count.get() + 1;
        let index = TEMPLATE.checked_add(count).unwrap_or_else(|| frame.raise("too many values are in the registry"));
        frame.meter.ref_count.set(count);
        let reference = Self { machine: frame.meter.machine, index };
        reference.set(frame, value);
        reference
    }

    /// A temporary entry, for a value that is needed just after its borrow ends. A failed run leaves its error there.
    pub fn spare(frame: StackFrame) -> Self {
        Self { machine: frame.meter.machine, index: SPARE }
    }

    #[inline]
    pub(super) fn template(frame: StackFrame) -> Self {
        Self { machine: frame.meter.machine, index: TEMPLATE }
    }

    /// A table for Rust's own use, which is empty when a run begins.
    pub fn scratch(frame: StackFrame) -> Self {
        let scratch = Self { machine: frame.meter.machine, index: SCRATCH };
        if !frame.meter.has_scratch.get() {
            scratch.set(frame, new_table(0, 0, |_| ()));
            frame.meter.has_scratch.set(true);
        }
        scratch
    }

    #[inline]
    pub fn set(self, frame: StackFrame, value: impl Push) {
        let index = self.index_in(frame);
        // SAFETY: the registry is a table, and Luau takes the value off.
        unsafe {
            value.push(frame);
            ffi::lua_rawseti_(frame.state(), ffi::LUA_REGISTRYINDEX, index);
        }
    }

    #[inline]
    pub(super) fn index_in(self, frame: StackFrame) -> c_int {
        if self.machine == frame.meter.machine {
            self.index
        } else {
            frame.raise("a value of another machine was used")
        }
    }
}

// SAFETY: it pushes one entry of the registry.
unsafe impl Push for LuaRef {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: the registry is a table.
        unsafe { ffi::lua_rawgeti_(frame.state(), ffi::LUA_REGISTRYINDEX, self.index_in(frame)) };
    }
}

/// A function's upvalue and its original value. Built-ins trust their upvalues, so only that value can be written back.
pub struct WatchedUpvalue {
    function: LuaRef,
    number: c_int,
    value: LuaRef,
    /// `None` unless the script declared it.
    pub name: Option<String>,
}

impl WatchedUpvalue {
    /// Calls `visit` with each of a function's upvalues. If `watches`, it returns those that can change.
    pub fn all_of(function: Function, watches: bool, mut visit: impl FnMut(LuaValue)) -> Vec<Self> {
        let (frame, at, mut watched) = (function.0.frame, function.0.at, Vec::new());
        let (top, is_from_script) = (frame.top(), function.line().is_some());
        // SAFETY: the position holds a function. Only one written in Luau is cloned, and the clone is taken off below.
        let clone = unsafe {
            (watches && ffi::lua_iscfunction(frame.state(), at) == 0).then(|| {
                ffi::lua_clonefunction(frame.state(), at);
                frame.top()
            })
        };
        for number in 1.. {
            // SAFETY: the position holds a function, and any number may be asked for.
            let name = unsafe { ffi::lua_getupvalue(frame.state(), at, number) };
            if name.is_null() {
                break;
            }
            // SAFETY: a name is a C string, which lives as long as the function.
            let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
            let pushed = StackSlot { frame, at: frame.top() };
            visit(LuaValue::at(pushed));
            // SAFETY: the clone is this function's, which has this upvalue.
            if watches && clone.is_none_or(|clone| unsafe { is_assigned(function, clone, number) }) {
                let [function, value] =
                    [LuaValue::Function(function), LuaValue::at(pushed)].map(|it| LuaRef::new(frame, it));
                watched.push(Self { function, number, value, name: is_from_script.then(|| name.into_owned()) });
            }
            // SAFETY: the value that came with the name could not leave `visit`.
            unsafe { ffi::lua_settop(frame.state(), pushed.at - 1) };
        }
        // SAFETY: the clone was never borrowed.
        unsafe { ffi::lua_settop(frame.state(), top) };
        watched
    }

    /// Puts the value back, and says whether it had changed.
    #[inline]
    pub fn restore(&self, frame: StackFrame) -> bool {
        let (state, top) = (frame.state(), frame.top());
        // SAFETY: these two entries are never set again, so they hold the function, which has this upvalue, and a value
        // that it had. All that is pushed here is taken off.
        unsafe {
            self.function.push(frame);
            ffi::lua_getupvalue(state, -1, self.number);
            self.value.push(frame);
            let is_same = if [-1, -2].into_iter().all(|at| ffi::lua_type(state, at) == ffi::LUA_TNUMBER) {
                ffi::lua_tonumber(state, -1).to_bits() == ffi::lua_tonumber(state, -2).to_bits()
            } else {
                ffi::lua_rawequal(state, -1, -2) != 0
            };
            if !is_same {
                ffi::lua_setupvalue(state, -3, self.number);
            }
            ffi::lua_settop(state, top);
            !is_same
        }
    }
}

/// Whether any code assigns to an upvalue. Luau's compiler has closures share such a variable, and gives each a copy of
/// any other, so this changes it in a clone and looks for the change in the original.
///
/// # Safety
/// The position `clone` must hold a clone of `function`, which must have an upvalue with this `number`.
unsafe fn is_assigned(function: Function, clone: c_int, number: c_int) -> bool {
    let state = function.0.frame.state();
    // SAFETY: the caller vouches for the positions. The value is put back, and all that is pushed is taken off.
    unsafe {
        ffi::lua_getupvalue(state, clone, number);
        ffi::lua_pushvalue(state, clone);
        ffi::lua_setupvalue(state, clone, number);
        ffi::lua_getupvalue(state, function.0.at, number);
        let is_shared = ffi::lua_rawequal(state, -1, clone) != 0;
        ffi::lua_pop(state, 1);
        ffi::lua_setupvalue(state, clone, number);
        is_shared
    }
}
