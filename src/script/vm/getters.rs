//! Fields that Luau reads without making a call, at a fraction of the cost. Only objects can have them, so the
//! first few handles of a turn each wear one.

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr;

use mlua_sys as ffi;

use super::call::conjure;
use super::frame::Frame;
use super::kept::Kept;
use super::lend::Lend;
use super::meter::{Meter, Role};
use super::push::{Handle, Push};
use super::sleeves::{Contents, Sleeve, Tag};
use super::slot::lend_slot;

const SLEEVES: usize = 48;

type Get = unsafe extern "C-unwind" fn(contents: *mut c_void, result: *mut c_void);

// These are in `lua.h`, but `mlua-sys` does not declare them.
unsafe extern "C-unwind" {
    fn lua_registeruserdatadirectfieldget(state: *mut ffi::lua_State, tag: c_int, field: *const c_char, get: Get);
    fn lua_userdatadirectfield_setnumber(result: *mut c_void, number: f64);
    fn lua_userdatadirectfield_setboolean(result: *mut c_void, flag: c_int);
    fn lua_userdatadirectfield_setnil(result: *mut c_void);
}

// SAFETY: it pushes one new object.
unsafe impl Push for Tag {
    unsafe fn push(self, frame: Frame) {
        // SAFETY: Luau gives this much room, aligned to 8 bytes.
        unsafe {
            let contents = ffi::lua_newuserdatatagged(frame.state(), size_of::<Contents>(), self as c_int);
            contents.cast::<Contents>().write(Contents { meter: ptr::from_ref(frame.meter).cast(), handle: 0 });
        }
    }
}

/// What a getter can give.
pub enum Plain {
    Nil,
    Flag(bool),
    Number(f64),
}

/// It cannot fail, so outside a turn of its role it gives nil.
#[derive(Clone, Copy)]
pub struct Getter(Get);

impl Getter {
    pub const fn new<Of: Role, Read: Fn(&Of::Turn<'_>, Handle) -> Plain + Copy + Sync + 'static>(_: Read) -> Self {
        unsafe extern "C-unwind" fn get<Of: Role, Read>(contents: *mut c_void, result: *mut c_void)
        where
            Read: Fn(&Of::Turn<'_>, Handle) -> Plain + Copy + Sync + 'static,
        {
            // SAFETY: Luau passes an object with a tag, whose meter outlives it, and a place for the result. `new` was
            // given such a function.
            unsafe {
                let Contents { meter, handle } = contents.cast::<Contents>().read();
                let meter = &*meter.cast::<Meter>();
                let read = || meter.with_turn::<Of, _>(|turn| conjure::<Read>()(turn, Handle(handle)));
                match meter.guarded(read).unwrap_or(Plain::Nil) {
                    Plain::Nil => lua_userdatadirectfield_setnil(result),
                    Plain::Flag(flag) => lua_userdatadirectfield_setboolean(result, flag.into()),
                    Plain::Number(number) => lua_userdatadirectfield_setnumber(result, number),
                }
            }
        }
        Self(get::<Of, Read>)
    }

    /// It stands in for the `__index` of objects with this tag, when a script writes out the name.
    pub fn install(self, frame: Frame, tag: Tag, name: &str) {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the tag is in range, and Luau copies the name.
        unsafe { lua_registeruserdatadirectfieldget(frame.state(), tag as c_int, name.as_ptr(), self.0) }
    }
}

impl Frame<'_> {
    /// Lets handles have getters. Their metatable must be in place by now.
    pub fn make_sleeves(self) {
        let make = |_| {
            let object = Kept::new(self, Tag::Sleeve);
            Handle(0).metatable().lend_table(self, |metatable| metatable.attach_to(object));
            Sleeve { place: object.place_in(self), contents: lend_slot(self, object, |slot| slot.sleeve()) }
        };
        _ = self.meter.sleeves.all.set((0..SLEEVES).map(make).collect());
    }

    /// Begins a turn. A handle that was left from an earlier one may now stand for another.
    #[inline]
    pub fn take_back_sleeves(self) {
        self.meter.sleeves.take_back();
    }
}
