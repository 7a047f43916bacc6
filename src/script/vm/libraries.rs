//! Luau's own libraries, and Rust functions that wrap their built-ins.

use std::ffi::{CString, c_int};

use mlua_sys as ffi;

use super::call::{Call, CallResult, Closure, zero_sized};
use super::frame::StackFrame;
use super::push::{Globals, called};
use super::slot::with_slot;
use super::value::{LuaTable, LuaValue};
use super::with_value::WithValue;

/// Those that reach nothing outside the machine.
const LIBRARIES: [ffi::lua_CFunction; 10] = [
    ffi::luaopen_base,
    ffi::luaopen_math,
    ffi::luaopen_string,
    ffi::luaopen_table,
    ffi::luaopen_bit32,
    ffi::luaopen_vector,
    ffi::luaopen_utf8,
    ffi::luaopen_buffer,
    ffi::luaopen_coroutine,
    ffi::luaopen_debug,
];

/// The built-ins that yield or have a continuation, which Luau offers no way to ask about.
const RESUMABLE: [&str; 5] = ["pcall", "xpcall", "resume", "yield", "close"];

/// One of Luau's C functions, with no upvalues or continuation.
#[derive(Clone, Copy)]
pub struct BuiltIn(ffi::lua_CFunction);

impl BuiltIn {
    /// Runs it as this call, and returns the number of results, which are then the call's last arguments.
    #[inline]
    pub fn run(self, call: &mut Call) -> usize {
        // SAFETY: `wrap` has let through only such a function.
        unsafe { call.delegate_to(self.0) }
    }
}

/// A Rust function that takes a built-in's place, and is given that built-in.
#[derive(Clone, Copy)]
pub struct Wrapper(ffi::lua_CFunction);

impl Wrapper {
    pub const fn new<Function: Fn(&mut Call, BuiltIn) -> CallResult + Copy + Sync + 'static>(_: Function) -> Self {
        unsafe extern "C-unwind" fn entry<Function>(state: *mut ffi::lua_State) -> c_int
        where
            Function: Fn(&mut Call, BuiltIn) -> CallResult + Copy + Sync + 'static,
        {
            // SAFETY: only a machine calls this, as a closure that `wrap` made round a built-in, and
            // `new` was given such a function.
            unsafe {
                let built_in = ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)).map(BuiltIn);
                Call::enter(state, |call| zero_sized::<Function>()(call, built_in.ok_or("no built-in")?))
            }
        }
        Self(entry::<Function>)
    }
}

/// Opens the libraries of a new machine, and wraps the built-ins with these names, such as `string.rep`.
pub(super) fn open<'n>(frame: StackFrame, wrappers: impl Iterator<Item = (&'n str, Wrapper)>) -> CallResult {
    for library in LIBRARIES {
        called(Closure(library, c"open".into(), ()), "").with_value(frame, |_| ());
    }
    for (path, wrapper) in wrappers {
        Globals.with_table(frame, |globals| match path.split_once('.') {
            Some((library, name)) => globals.get(library).with_table(frame, |library| wrap(library, name, wrapper)),
            None => wrap(globals, path, wrapper),
        })?;
    }
    // SAFETY: the globals are a table. This lets scripts cache the built-ins.
    unsafe { ffi::lua_setsafeenv(frame.state(), ffi::LUA_GLOBALSINDEX, 1) };
    Ok(())
}

fn wrap(library: LuaTable, name: &str, wrapper: Wrapper) -> CallResult {
    with_slot(library.frame(), library.get(name), |slot| {
        let state = slot.frame.state();
        // SAFETY: the position holds a value. An upvalue, if one is pushed, goes when the slot does.
        let stands_alone =
            unsafe { ffi::lua_iscfunction(state, slot.at) != 0 && ffi::lua_getupvalue(state, slot.at, 1).is_null() };
        if !stands_alone || RESUMABLE.contains(&name) {
            return Err(format!("{name} cannot be wrapped"));
        }
        library.set(name, Closure(wrapper.0, CString::new(name).unwrap_or_default(), LuaValue::at(slot)));
        Ok(())
    })
}
