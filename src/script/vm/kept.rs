//! Values that Rust holds from one run of a machine to the next.

use std::ffi::{CStr, c_int};

use mlua_sys as ffi;

use super::frame::Frame;
use super::lend::new_table;
use super::push::Push;
use super::slot::Slot;
use super::value::{Function, Value};

/// Places after this one are handed out. It is in the list part of the registry, which is the quickest.
const TEMPLATE: c_int = 1;
const SCRATCH: c_int = 0;
const SPARE: c_int = -1;

/// A place for one value, which lasts as long as its machine.
#[derive(Clone, Copy)]
pub struct Kept {
    machine: u64,
    place: c_int,
}

impl Kept {
    pub fn new(frame: Frame, value: impl Push) -> Self {
        let count = frame.meter.kept.get() + 1;
        let place = TEMPLATE.checked_add(count).unwrap_or_else(|| frame.raise("too many values are kept"));
        frame.meter.kept.set(count);
        let kept = Self { machine: frame.meter.machine, place };
        kept.set(frame, value);
        kept
    }

    /// A place for a value that is needed just after its loan ends. A run that fails leaves its error there.
    pub fn spare(frame: Frame) -> Self {
        Self { machine: frame.meter.machine, place: SPARE }
    }

    #[inline]
    pub(super) fn template(frame: Frame) -> Self {
        Self { machine: frame.meter.machine, place: TEMPLATE }
    }

    /// A table for Rust's own use, which is empty when a run begins.
    pub fn scratch(frame: Frame) -> Self {
        let scratch = Self { machine: frame.meter.machine, place: SCRATCH };
        if !frame.meter.has_scratch.get() {
            scratch.set(frame, new_table(0, 0, |_| ()));
            frame.meter.has_scratch.set(true);
        }
        scratch
    }

    #[inline]
    pub fn set(self, frame: Frame, value: impl Push) {
        let place = self.place_in(frame);
        // SAFETY: the registry is a table, and Luau takes the value off.
        unsafe {
            value.push(frame);
            ffi::lua_rawseti_(frame.state(), ffi::LUA_REGISTRYINDEX, place);
        }
    }

    #[inline]
    pub(super) fn place_in(self, frame: Frame) -> c_int {
        if self.machine == frame.meter.machine {
            self.place
        } else {
            frame.raise("a value of another machine was used")
        }
    }
}

// SAFETY: it pushes one entry of the registry.
unsafe impl Push for Kept {
    #[inline]
    unsafe fn push(self, frame: Frame) {
        // SAFETY: the registry is a table.
        unsafe { ffi::lua_rawgeti_(frame.state(), ffi::LUA_REGISTRYINDEX, self.place_in(frame)) };
    }
}

/// An outer local that a function uses, with the value that it had. Built-ins trust theirs, so no
/// other value can be put there.
pub struct Watched {
    function: Kept,
    number: c_int,
    value: Kept,
    /// `None` unless the script declared it.
    pub name: Option<String>,
}

impl Watched {
    /// Shows `visit` the value of each of a function's outer locals. If it `watches`, it gives those that can change.
    pub fn locals_of(function: Function, watches: bool, mut visit: impl FnMut(Value)) -> Vec<Self> {
        let (frame, at, mut watched) = (function.0.frame, function.0.at, Vec::new());
        let (top, is_the_scripts) = (frame.top(), function.line().is_some());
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
            let pushed = Slot { frame, at: frame.top() };
            visit(Value::at(pushed));
            // SAFETY: the clone is this function's, which has this upvalue.
            if watches && clone.is_none_or(|clone| unsafe { is_assigned(function, clone, number) }) {
                let [function, value] = [Value::Function(function), Value::at(pushed)].map(|it| Kept::new(frame, it));
                watched.push(Self { function, number, value, name: is_the_scripts.then(|| name.into_owned()) });
            }
            // SAFETY: the value that came with the name could not leave `visit`.
            unsafe { ffi::lua_settop(frame.state(), pushed.at - 1) };
        }
        // SAFETY: the clone was lent to no one.
        unsafe { ffi::lua_settop(frame.state(), top) };
        watched
    }

    /// Puts the value back, and says whether it had changed.
    #[inline]
    pub fn restore(&self, frame: Frame) -> bool {
        let (state, top) = (frame.state(), frame.top());
        // SAFETY: these two places are never set again, so they hold the function, which has this
        // upvalue, and a value that it had. All that is pushed here is taken off.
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

/// Whether any code assigns to an outer local. Luau's compiler has closures share such a local, and gives each a copy
/// of any other, so this changes it in a clone and looks for the change in the original.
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
