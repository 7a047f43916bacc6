//! Fields that Luau reads without making a call, at a fraction of the cost. Only full userdata can have them, so the
//! first few handles of a turn each take one from a pool.

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr;

use mlua_sys as ffi;

use super::call::zero_sized;
use super::frame::StackFrame;
use super::meter::{Meter, Role};
use super::push::{LuaHandle, Push};
use super::registry::LuaRef;
use super::slot::with_slot;
use super::userdata_pool::{Payload, PooledUserdata, Tag};
use super::with_value::WithValue;

const POOL_SIZE: usize = 48;

type Get = unsafe extern "C-unwind" fn(payload: *mut c_void, result: *mut c_void);

// These are in `lua.h`, but `mlua-sys` does not declare them.
unsafe extern "C-unwind" {
    fn lua_registeruserdatadirectfieldget(state: *mut ffi::lua_State, tag: c_int, field: *const c_char, get: Get);
    fn lua_userdatadirectfield_setnumber(result: *mut c_void, number: f64);
    fn lua_userdatadirectfield_setboolean(result: *mut c_void, flag: c_int);
    fn lua_userdatadirectfield_setnil(result: *mut c_void);
}

// SAFETY: it pushes one new object.
unsafe impl Push for Tag {
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: Luau gives this much room, aligned to 8 bytes.
        unsafe {
            let payload = ffi::lua_newuserdatatagged(frame.state(), size_of::<Payload>(), self as c_int);
            payload.cast::<Payload>().write(Payload { meter: ptr::from_ref(frame.meter).cast(), handle: 0 });
        }
    }
}

/// What a getter can return.
pub enum Primitive {
    Nil,
    Flag(bool),
    Number(f64),
}

/// It cannot fail, so outside a turn of its role it gives nil.
#[derive(Clone, Copy)]
pub struct Getter(Get);

impl Getter {
    pub const fn new<Of: Role, F: Fn(&Of::Context<'_>, LuaHandle) -> Primitive + Copy + Sync + 'static>(_: F) -> Self {
        unsafe extern "C-unwind" fn get<Of: Role, F>(payload: *mut c_void, result: *mut c_void)
        where
            F: Fn(&Of::Context<'_>, LuaHandle) -> Primitive + Copy + Sync + 'static,
        {
            // SAFETY: Luau passes an object with a tag, whose meter outlives it, and a place for the result. `new` was
            // given such a function.
            unsafe {
                let Payload { meter, handle } = payload.cast::<Payload>().read();
                let meter = &*meter.cast::<Meter>();
                let read = || meter.with_turn::<Of, _>(|turn| zero_sized::<F>()(turn, LuaHandle(handle)));
                match meter.guarded(read).unwrap_or(Primitive::Nil) {
                    Primitive::Nil => lua_userdatadirectfield_setnil(result),
                    Primitive::Flag(flag) => lua_userdatadirectfield_setboolean(result, flag.into()),
                    Primitive::Number(number) => lua_userdatadirectfield_setnumber(result, number),
                }
            }
        }
        Self(get::<Of, F>)
    }

    /// It replaces the `__index` of userdata with this tag, when a script writes out the name.
    pub fn install(self, frame: StackFrame, tag: Tag, name: &str) {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the tag is in range, and Luau copies the name.
        unsafe { lua_registeruserdatadirectfieldget(frame.state(), tag as c_int, name.as_ptr(), self.0) }
    }
}

impl StackFrame<'_> {
    /// Lets handles have getters. Their metatable must be in place by now.
    pub fn create_pool(self) {
        let make = |_| {
            let object = LuaRef::new(self, Tag::Pooled);
            LuaHandle(0).metatable().with_table(self, |metatable| metatable.attach_to(object));
            PooledUserdata { index: object.index_in(self), payload: with_slot(self, object, |slot| slot.pooled()) }
        };
        _ = self.meter.pool.all.set((0..POOL_SIZE).map(make).collect());
    }

    /// Call as a turn begins. A handle left from an earlier turn may then refer to something else.
    #[inline]
    pub fn reset_pool(self) {
        self.meter.pool.reset();
    }
}
