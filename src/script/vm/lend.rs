//! Making values in order to look at them or fill them.

use std::ffi::c_int;

use mlua_sys as ffi;

use super::frame::Frame;
use super::push::Push;
use super::slot::{Slot, lend_slot};
use super::value::{Table, Value};

pub trait Lend: Push + Sized {
    #[inline(always)]
    fn lend<Output>(self, frame: Frame, read: impl FnOnce(Value) -> Output) -> Output {
        lend_slot(frame, self, |slot| read(Value::at(slot)))
    }

    /// It is a Luau error if the value is no table.
    #[inline]
    fn lend_table<Output>(self, frame: Frame, read: impl FnOnce(Table) -> Output) -> Output {
        self.lend(frame, |value| if let Value::Table(table) = value { read(table) } else { frame.raise("not a table") })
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

impl<Any: Push> Lend for Any {}

/// A table with room for this many entries, as `fill` leaves it.
#[inline]
pub fn new_table(listed: usize, named: usize, fill: impl FnOnce(Table)) -> impl Push {
    let size = |entries| c_int::try_from(entries).unwrap_or(c_int::MAX);
    NewTable(size(listed), size(named), fill)
}

struct NewTable<Fill>(c_int, c_int, Fill);
struct Metatable<Of>(Of);
struct Metamethod<'n, Of>(Of, &'n str);

// SAFETY: it ends with the new table on top.
unsafe impl<Fill: FnOnce(Table)> Push for NewTable<Fill> {
    #[inline]
    unsafe fn push(self, frame: Frame) {
        // SAFETY: the sizes are not negative, and Luau refuses those that are too large.
        unsafe { ffi::lua_createtable(frame.state(), self.0, self.1) };
        let at = frame.top();
        self.2(Table(Slot { frame, at }));
        // SAFETY: anything above the table was left by a panic that `fill` caught, and is lent to no one.
        unsafe { ffi::lua_settop(frame.state(), at) };
    }
}

// SAFETY: the metatable, or nil, takes the value's place.
unsafe impl<Of: Push> Push for Metatable<Of> {
    #[inline]
    unsafe fn push(self, frame: Frame) {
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
    unsafe fn push(self, frame: Frame) {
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
