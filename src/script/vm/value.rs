use std::ffi::CStr;
use std::slice;

use mlua_sys as ffi;

use super::frame::StackFrame;
use super::line::{Line, file_in};
use super::push::{LuaHandle, Push};
use super::slot::{StackSlot, with_slot};

#[derive(Clone, Copy)]
pub enum LuaValue<'v> {
    Nil,
    Flag(bool),
    Number(f64),
    Text(&'v [u8]),
    Vector([f32; 3]),
    Handle(LuaHandle),
    Table(LuaTable<'v>),
    Function(Function<'v>),
    Buffer(Buffer<'v>),
    Coroutine(StackSlot<'v>),
    Userdata(StackSlot<'v>),
}

/// All access to it ignores its metatable.
#[derive(Clone, Copy)]
pub struct LuaTable<'v>(pub(super) StackSlot<'v>);

#[derive(Clone, Copy)]
pub struct Function<'v>(pub(super) StackSlot<'v>);

#[derive(Clone, Copy)]
pub struct Buffer<'v>(StackSlot<'v>);

impl<'v> LuaValue<'v> {
    #[inline(always)]
    pub(super) fn at(slot: StackSlot<'v>) -> Self {
        let (state, at) = (slot.frame.state(), slot.at);
        // SAFETY: the position holds a value, which is read as its own type. Text never moves, and
        // nothing is collected while there is a frame.
        unsafe {
            match ffi::lua_type(state, at) {
                ffi::LUA_TNIL => Self::Nil,
                ffi::LUA_TBOOLEAN => Self::Flag(ffi::lua_toboolean(state, at) != 0),
                ffi::LUA_TNUMBER => Self::Number(ffi::lua_tonumber(state, at)),
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(state, at, &raw mut length);
                    Self::Text(slice::from_raw_parts(start.cast(), length))
                }
                ffi::LUA_TVECTOR => Self::Vector(*ffi::lua_tovector(state, at).cast()),
                ffi::LUA_TLIGHTUSERDATA => slot.handle().map_or(Self::Nil, Self::Handle),
                ffi::LUA_TTABLE => Self::Table(LuaTable(slot)),
                ffi::LUA_TFUNCTION => Self::Function(Function(slot)),
                ffi::LUA_TBUFFER => Self::Buffer(Buffer(slot)),
                ffi::LUA_TTHREAD => Self::Coroutine(slot),
                _ => slot.handle().map_or(Self::Userdata(slot), Self::Handle),
            }
        }
    }
}

impl<'v> LuaTable<'v> {
    #[inline]
    pub fn frame(self) -> StackFrame<'v> {
        self.0.frame
    }

    pub fn address(self) -> usize {
        self.0.address()
    }

    /// The length of its list.
    pub fn length(self) -> usize {
        // SAFETY: the position holds a table.
        unsafe { ffi::lua_objlen(self.frame().state(), self.0.at) }
    }

    /// The value under `key`.
    #[inline]
    pub fn get(self, key: impl Push) -> impl Push {
        Entry(self, key)
    }

    /// The value under `key`, if it is a number or text that reads as one.
    #[inline]
    pub fn number(self, key: impl Push) -> Option<f64> {
        with_slot(self.frame(), self.get(key), |slot| slot.number())
    }

    /// As [`Self::number`] for two names at once, and quicker.
    #[inline]
    pub fn numbers(self, names: [&CStr; 2]) -> Option<[f64; 2]> {
        let (state, mut are_numbers) = (self.frame().state(), [0; 2]);
        // SAFETY: the position holds a table. The two values are pushed, read and taken off.
        let numbers = unsafe {
            names.into_iter().for_each(|name| _ = ffi::lua_rawgetfield(state, self.0.at, name.as_ptr()));
            let numbers = [0, 1].map(|at| ffi::lua_tonumberx(state, at as i32 - 2, &raw mut are_numbers[at]));
            ffi::lua_pop(state, 2);
            numbers
        };
        (!are_numbers.contains(&0)).then_some(numbers)
    }

    #[inline]
    pub fn set(self, key: impl Push, value: impl Push) {
        // SAFETY: the position holds a table. Luau takes off the key and the value, or refuses them.
        unsafe {
            key.push(self.frame());
            value.push(self.frame());
            ffi::lua_rawset(self.frame().state(), self.0.at);
        }
    }

    /// Visits each key and its value, in no set order, until the first error.
    #[inline]
    pub fn each_entry<E>(self, mut visit: impl FnMut(LuaValue, LuaValue) -> Result<(), E>) -> Result<(), E> {
        self.each_slot(|key, value| visit(LuaValue::at(key), LuaValue::at(value)))
    }

    /// As [`Self::each_entry`], for keys that are to be collected. One that is not a number, text
    /// or a boolean is `None`.
    #[inline]
    pub fn each_key<E>(self, mut visit: impl FnMut(Option<LuaValue<'v>>) -> Result<(), E>) -> Result<(), E> {
        self.each_slot(|key, _| {
            visit(
                Some(LuaValue::at(key))
                    .filter(|key| matches!(key, LuaValue::Number(_) | LuaValue::Text(_) | LuaValue::Flag(_))),
            )
        })
    }

    /// The slots are valid only during their visit, despite their lifetime.
    #[inline]
    fn each_slot<E>(self, mut visit: impl FnMut(StackSlot<'v>, StackSlot<'v>) -> Result<(), E>) -> Result<(), E> {
        let (frame, top, mut next) = (self.frame(), self.frame().top(), 0);
        loop {
            // SAFETY: the position holds a table. `next` is not negative, and Luau checks it against the size.
            next = unsafe { ffi::lua_rawiter(frame.state(), self.0.at, next) };
            if next < 0 {
                return Ok(());
            }
            let visited = visit(StackSlot { frame, at: top + 1 }, StackSlot { frame, at: top + 2 });
            // SAFETY: neither caller lets these two slots leave the visit.
            unsafe { ffi::lua_settop(frame.state(), top) };
            visited?;
        }
    }

    pub fn freeze(self) {
        // SAFETY: the position holds a table, and the registry is never exposed.
        unsafe { ffi::lua_setreadonly(self.frame().state(), self.0.at, 1) }
    }

    pub fn is_frozen(self) -> bool {
        // SAFETY: the position holds a table.
        unsafe { ffi::lua_getreadonly(self.frame().state(), self.0.at) != 0 }
    }

    pub fn has_metamethod(self, name: &CStr) -> bool {
        self.0.has_metamethod(name)
    }

    pub fn drop_metatable(self) {
        // SAFETY: the position holds a table, and Luau takes off the nil.
        unsafe {
            ffi::lua_pushnil(self.frame().state());
            ffi::lua_setmetatable(self.frame().state(), self.0.at);
        }
    }

    /// Makes this the metatable of `value`.
    pub fn attach_to(self, value: impl Push) {
        // SAFETY: the slot holds a value, and Luau takes off the table that is pushed above it.
        with_slot(self.frame(), value, |slot| unsafe {
            self.push(slot.frame);
            ffi::lua_setmetatable(slot.frame.state(), slot.at);
        });
    }
}

impl Buffer<'_> {
    pub fn length(self) -> usize {
        // SAFETY: the position holds a buffer.
        unsafe { ffi::lua_objlen(self.0.frame.state(), self.0.at) }
    }

    /// Only marks it, since Luau cannot freeze a buffer. The mark lasts, so the buffer must be kept.
    pub fn freeze(self) {
        self.0.frame.meter.frozen_buffers.borrow_mut().insert(self.0.address());
    }

    pub fn is_frozen(self) -> bool {
        self.0.frame.meter.frozen_buffers.borrow().contains(&self.0.address())
    }
}

impl Function<'_> {
    /// The line that defines it, unless it is a built-in.
    pub fn line(self) -> Option<Line> {
        let record = self.record();
        // SAFETY: it is a C string, which lives as long as the function.
        let file = file_in(unsafe { CStr::from_ptr(record.source) })?;
        Some(Line { file, number: record.linedefined.try_into().ok()? })
    }

    pub fn parameters(self) -> u8 {
        self.record().nparams
    }

    fn record(self) -> ffi::lua_Debug {
        // SAFETY: the record holds only numbers and raw pointers. Level -1 is the function on top, and
        // these options push nothing.
        with_slot(self.0.frame, LuaValue::Function(self), |slot| unsafe {
            let mut record = std::mem::zeroed();
            ffi::lua_getinfo(slot.frame.state(), -1, c"sa".as_ptr(), &raw mut record);
            record
        })
    }

    pub fn address(self) -> usize {
        self.0.address()
    }
}

struct Entry<'v, Key>(LuaTable<'v>, Key);

// SAFETY: the value takes the key's place.
unsafe impl<Key: Push> Push for Entry<'_, Key> {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        frame.expect_same(self.0.frame());
        // SAFETY: the position is this frame's and holds a table, and the key is on top.
        unsafe {
            self.1.push(frame);
            ffi::lua_rawget(frame.state(), self.0.0.at);
        }
    }
}

// SAFETY: each arm pushes one value.
unsafe impl Push for LuaValue<'_> {
    #[inline(always)]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: the caller takes it off. A slot is copied only within its own frame.
        unsafe {
            match self {
                Self::Nil => ffi::lua_pushnil(frame.state()),
                Self::Flag(flag) => flag.push(frame),
                Self::Number(number) => number.push(frame),
                Self::Text(text) => text.push(frame),
                Self::Vector([x, y, z]) => ffi::lua_pushvector(frame.state(), x, y, z),
                Self::Handle(handle) => handle.push(frame),
                Self::Table(LuaTable(slot))
                | Self::Function(Function(slot))
                | Self::Buffer(Buffer(slot))
                | Self::Coroutine(slot)
                | Self::Userdata(slot) => {
                    frame.expect_same(slot.frame);
                    ffi::lua_pushvalue(frame.state(), slot.at);
                }
            }
        }
    }
}

// SAFETY: as for a value.
unsafe impl Push for LuaTable<'_> {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: the caller takes it off.
        unsafe { LuaValue::Table(self).push(frame) }
    }
}
