//! Descriptions of values, which the machine makes when it needs them.

use std::ffi::c_int;
use std::ptr;

use mlua_sys as ffi;

use super::frame::StackFrame;

/// What can become one Luau value.
///
/// # Safety
/// `push` must add one value to the frame or raise an error, and leave the rest as it was.
pub unsafe trait Push {
    /// # Safety
    /// The caller must take the value off again, or return it to Luau.
    unsafe fn push(self, frame: StackFrame);
}

/// A call's arguments or results: one value, or a tuple of them.
///
/// # Safety
/// As for [`Push`], with as many values as it returns.
pub unsafe trait PushAll {
    /// # Safety
    /// As for [`Push::push`].
    unsafe fn push_all(self, frame: StackFrame) -> c_int;
}

/// A number below `usize::MAX` that scripts can hold but not read or forge. All share one metatable.
#[derive(Clone, Copy)]
pub struct LuaHandle(pub usize);

/// A new empty userdata, to carry a metatable.
pub struct Userdata;

/// The table of global names.
pub struct Globals;

macro_rules! pushes {
    ($($type:ty => |$value:pat_param, $state:ident| $push:expr;)*) => {$(
        // SAFETY: each of these C functions pushes one value.
        unsafe impl Push for $type {
            #[inline]
            unsafe fn push(self, frame: StackFrame) {
                let ($value, $state) = (self, frame.state());
                // SAFETY: they read nothing from the stack, and Luau makes room on it.
                unsafe { $push };
            }
        }
    )*};
}

pushes! {
    bool => |flag, state| ffi::lua_pushboolean(state, flag.into());
    f64 => |number, state| ffi::lua_pushnumber(state, number);
    &[u8] => |text, state| ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len());
    &str => |text, state| ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len());
    String => |text, state| ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len());
    Userdata => |_, state| ffi::lua_newuserdata(state, 0);
    Globals => |_, state| ffi::lua_pushvalue(state, ffi::LUA_GLOBALSINDEX);
}

// SAFETY: either arm pushes one value.
unsafe impl Push for LuaHandle {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: the registry is a table, and the caller takes the value off.
        unsafe {
            match frame.meter.pool.acquire(self.0) {
                Some(pooled) => _ = ffi::lua_rawgeti_(frame.state(), ffi::LUA_REGISTRYINDEX, pooled.index),
                None => ffi::lua_pushlightuserdata(frame.state(), ptr::without_provenance_mut(self.0 + 1)),
            }
        }
    }
}

// SAFETY: either arm pushes one value.
unsafe impl<Inner: Push> Push for Option<Inner> {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: the caller takes it off.
        unsafe {
            match self {
                Some(inner) => inner.push(frame),
                None => ffi::lua_pushnil(frame.state()),
            }
        }
    }
}

// SAFETY: it pushes one value.
unsafe impl<Only: Push> PushAll for Only {
    #[inline]
    unsafe fn push_all(self, frame: StackFrame) -> c_int {
        // SAFETY: the caller takes it off.
        unsafe { self.push(frame) };
        1
    }
}

// SAFETY: it pushes none.
unsafe impl PushAll for () {
    unsafe fn push_all(self, _: StackFrame) -> c_int {
        0
    }
}

// SAFETY: it adds up what its parts push.
unsafe impl<First: PushAll, Second: PushAll> PushAll for (First, Second) {
    #[inline]
    unsafe fn push_all(self, frame: StackFrame) -> c_int {
        // SAFETY: the caller takes them off.
        unsafe { self.0.push_all(frame) + self.1.push_all(frame) }
    }
}

/// The first result of a call.
#[inline]
pub fn called(function: impl Push, arguments: impl PushAll) -> impl Push {
    Called(function, arguments)
}

struct Called<Function, Arguments>(Function, Arguments);

// SAFETY: one result takes the place of the function and its arguments.
unsafe impl<Function: Push, Arguments: PushAll> Push for Called<Function, Arguments> {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: the call takes off what is pushed here, and refuses what cannot be called.
        unsafe {
            self.0.push(frame);
            let arguments = self.1.push_all(frame);
            ffi::lua_call(frame.state(), arguments, 1);
        }
    }
}

/// `value[key]`, as a script would read it.
#[inline]
pub fn indexed(value: impl Push, key: impl Push) -> impl Push {
    Indexed(value, key)
}

struct Indexed<Of, Key>(Of, Key);

// SAFETY: what is read takes the place of the value and the key.
unsafe impl<Of: Push, Key: Push> Push for Indexed<Of, Key> {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: both positions hold what is pushed here, and Luau refuses what cannot be indexed.
        unsafe {
            self.0.push(frame);
            self.1.push(frame);
            ffi::lua_gettable(frame.state(), -2);
            ffi::lua_remove(frame.state(), -2);
        }
    }
}
