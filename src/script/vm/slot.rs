//! Positions in a frame, which nothing outside the vm can name.

use std::ffi::{CStr, c_int};

use mlua_sys as ffi;

use super::frame::StackFrame;
use super::push::{LuaHandle, Push};
use super::userdata_pool::{Payload, Tag};

/// A position in a frame, which holds the same value for all of `'v`.
#[derive(Clone, Copy)]
pub struct StackSlot<'v> {
    pub(super) frame: StackFrame<'v>,
    pub(super) at: c_int,
}

impl StackSlot<'_> {
    #[inline]
    pub(super) fn handle(self) -> Option<LuaHandle> {
        // SAFETY: the position holds a value, and any but a handle gives null.
        let bare = || unsafe { ffi::lua_tolightuserdata(self.frame.state(), self.at) };
        // SAFETY: it is null, or the payload of a live object.
        let pooled = unsafe { self.pooled().as_ref() }.map(|payload| payload.handle);
        pooled.or_else(|| bare().addr().checked_sub(1)).map(LuaHandle)
    }

    /// Null unless it holds a pooled userdata.
    #[inline]
    pub(super) fn pooled(self) -> *mut Payload {
        // SAFETY: the position holds a value.
        unsafe { ffi::lua_touserdatatagged(self.frame.state(), self.at, Tag::Pooled as c_int) }.cast()
    }

    /// A number, or text that reads as one.
    #[inline]
    pub(super) fn number(self) -> Option<f64> {
        let mut is_number = 0;
        // SAFETY: the position holds a value, which this leaves as it is.
        let number = unsafe { ffi::lua_tonumberx(self.frame.state(), self.at, &raw mut is_number) };
        (is_number != 0).then_some(number)
    }

    pub fn has_metamethod(self, name: &CStr) -> bool {
        let state = self.frame.state();
        // SAFETY: the position holds a value. The metamethod is pushed only if it is found.
        unsafe {
            let is_found = ffi::luaL_getmetafield_(state, self.at, name.as_ptr()) != 0;
            ffi::lua_pop(state, is_found.into());
            is_found
        }
    }

    /// Its identity, while it lives.
    pub fn address(self) -> usize {
        // SAFETY: the position holds a value.
        unsafe { ffi::lua_topointer(self.frame.state(), self.at) }.addr()
    }
}

/// Pushes a value, and takes it off again once `read` is done with its position.
#[inline(always)]
pub(super) fn with_slot<Output>(frame: StackFrame, value: impl Push, read: impl FnOnce(StackSlot) -> Output) -> Output {
    // SAFETY: it is taken off below.
    unsafe { value.push(frame) };
    let at = frame.top();
    let output = read(StackSlot { frame, at });
    // SAFETY: the slot could not leave `read`, and those borrowed before it are below it.
    unsafe { ffi::lua_settop(frame.state(), at - 1) };
    output
}
