//! Fields that Luau reads without making a call, which is ten times as quick. Only objects can have them, so the
//! first few handles of a turn each wear one.

use std::cell::{Cell, OnceCell};
use std::ffi::{CString, c_char, c_int, c_void};

use mlua_sys as ffi;

use super::call::{Role, conjure};
use super::frame::Frame;
use super::kept::Kept;
use super::lend::Lend;
use super::meter::Meter;
use super::push::{Handle, Push};
use super::slot::{Slot, lend_slot};

const SLEEVES: usize = 48;

type Get = unsafe extern "C-unwind" fn(contents: *mut c_void, result: *mut c_void);

// These are in `lua.h`, but `mlua-sys` does not declare them.
unsafe extern "C-unwind" {
    fn lua_registeruserdatadirectfieldget(state: *mut ffi::lua_State, tag: c_int, field: *const c_char, get: Get);
    fn lua_userdatadirectfield_setnumber(result: *mut c_void, number: f64);
    fn lua_userdatadirectfield_setboolean(result: *mut c_void, flag: c_int);
    fn lua_userdatadirectfield_setnil(result: *mut c_void);
}

/// Which getters an object has. As a value, it is a new such object.
#[derive(Clone, Copy)]
pub enum Tag {
    /// Whoever the turn is for.
    Subject = 1,
    /// What a handle wears.
    Sleeve,
}

/// What each object with a [`Tag`] holds.
struct Contents {
    meter: *const Meter,
    handle: Handle,
}

// SAFETY: it pushes one object.
unsafe impl Push for Tag {
    unsafe fn push(self, frame: Frame) {
        // SAFETY: Luau gives this much room, aligned to 8 bytes.
        unsafe {
            let contents = ffi::lua_newuserdatatagged(frame.state(), size_of::<Contents>(), self as c_int);
            contents.cast::<Contents>().write(Contents { meter: frame.meter, handle: Handle(0) });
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
                let read = || (*meter).with_turn::<Of, _>(|turn| conjure::<Read>()(turn, handle));
                match (*meter).guarded(read).unwrap_or(Plain::Nil) {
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

/// A machine's objects for handles to wear. A handle keeps its own until the turn ends, so that it equals itself.
#[derive(Default)]
pub(super) struct Sleeves {
    objects: OnceCell<Box<[(Kept, *mut Contents)]>>,
    worn: Cell<usize>,
    /// A bit for the hash of each wearer, which spares most newcomers a search.
    wearers: Cell<u64>,
}

impl Sleeves {
    /// Unless all are worn by others.
    #[inline]
    pub fn worn_by(&self, Handle(number): Handle) -> Option<Kept> {
        let (objects, worn, bit) = (self.objects.get()?, self.worn.get(), 1 << ((number ^ number >> 6) % 64));
        if self.wearers.get() & bit != 0 {
            // SAFETY: the objects are kept, and never move.
            let own = objects[..worn].iter().find(|&&(_, contents)| unsafe { (*contents).handle.0 } == number);
            if let Some(&(object, _)) = own {
                return Some(object);
            }
        }
        let &(object, contents) = objects.get(worn)?;
        // SAFETY: as above, and nothing borrows the contents.
        unsafe { (*contents).handle = Handle(number) };
        self.worn.set(worn + 1);
        self.wearers.set(self.wearers.get() | bit);
        Some(object)
    }
}

impl Frame<'_> {
    /// Lets handles have getters. Their metatable must be in place by now.
    pub fn make_sleeves(self) {
        let make = |_| {
            let object = Kept::new(self, Tag::Sleeve);
            Handle(0).metatable().lend_table(self, |metatable| metatable.attach_to(object));
            (object, lend_slot(self, object, sleeve_at))
        };
        _ = self.meter.sleeves.objects.set((0..SLEEVES).map(make).collect());
    }

    /// Begins a turn. A handle that was left from an earlier one may now stand for another.
    #[inline]
    pub fn take_back_sleeves(self) {
        self.meter.sleeves.worn.set(0);
        self.meter.sleeves.wearers.set(0);
    }
}

/// Null unless the value at this position is a sleeve.
#[inline]
fn sleeve_at(Slot { frame, at }: Slot) -> *mut Contents {
    // SAFETY: the position holds a value.
    unsafe { ffi::lua_touserdatatagged(frame.state(), at, Tag::Sleeve as c_int) }.cast()
}

/// The handle in the sleeve at a position, if that holds one.
#[inline]
pub(super) fn wearer(slot: Slot) -> Option<Handle> {
    // SAFETY: it is null, or the contents of a live object.
    unsafe { sleeve_at(slot).as_ref() }.map(|contents| contents.handle)
}
