//! Pushes a value for the length of a closure, to read it or fill it.

use std::ffi::c_int;

use mlua_sys as ffi;

use super::frame::StackFrame;
use super::push::Push;
use super::slot::{StackSlot, with_slot};
use super::value::{LuaTable, LuaValue};

pub trait WithValue: Push + Sized {
    #[inline(always)]
    fn with_value<Output>(self, frame: StackFrame, read: impl FnOnce(LuaValue) -> Output) -> Output {
        with_slot(frame, self, |slot| read(LuaValue::at(slot)))
    }

    /// It is a Luau error if the value is not a table.
    #[inline]
    fn with_table<Output>(self, frame: StackFrame, read: impl FnOnce(LuaTable) -> Output) -> Output {
        self.with_value(frame, |value| {
            if let LuaValue::Table(table) = value { read(table) } else { frame.raise("not a table") }
        })
    }

    /// Its metatable, or nil.
    fn metatable(self) -> impl Push {
        Metatable(self)
    }

    /// What its metatable holds under `name`, or nil.
    fn metamethod(self, name: &str) -> impl Push {
        Metamethod(self, name)
    }
}

impl<Any: Push> WithValue for Any {}

/// A table with room for this many entries, as `fill` leaves it.
#[inline]
pub fn new_table(listed: usize, named: usize, fill: impl FnOnce(LuaTable)) -> impl Push {
    let size = |entries| c_int::try_from(entries).unwrap_or(c_int::MAX);
    NewTable(size(listed), size(named), fill)
}

struct NewTable<Fill>(c_int, c_int, Fill);
struct Metatable<Of>(Of);
struct Metamethod<'n, Of>(Of, &'n str);

// SAFETY: it ends with the new table on top.
unsafe impl<Fill: FnOnce(LuaTable)> Push for NewTable<Fill> {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: the sizes are not negative, and Luau refuses those that are too large.
        unsafe { ffi::lua_createtable(frame.state(), self.0, self.1) };
        let at = frame.top();
        self.2(LuaTable(StackSlot { frame, at }));
        // SAFETY: anything above the table was left by a panic that `fill` caught, and is not borrowed.
        unsafe { ffi::lua_settop(frame.state(), at) };
    }
}

// SAFETY: the metatable, or nil, takes the value's place.
unsafe impl<Of: Push> Push for Metatable<Of> {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: both positions hold what is pushed here.
        unsafe {
            self.0.push(frame);
            if ffi::lua_getmetatable(frame.state(), -1) == 0 {
                ffi::lua_pushnil(frame.state());
            }
            ffi::lua_remove(frame.state(), -2);
        }
    }
}

// SAFETY: the entry, or nil, takes the metatable's place.
unsafe impl<Of: Push> Push for Metamethod<'_, Of> {
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: both positions hold what is pushed here, and only a table is read.
        unsafe {
            Metatable(self.0).push(frame);
            if ffi::lua_type(frame.state(), -1) == ffi::LUA_TTABLE {
                self.1.push(frame);
                ffi::lua_rawget(frame.state(), -2);
                ffi::lua_remove(frame.state(), -2);
            }
        }
    }
}
