//! The objects that handles wear, so that they can have [getters](super::getters).

use std::cell::{Cell, OnceCell};
use std::ffi::{c_int, c_void};

/// Which getters an object has.
#[derive(Clone, Copy)]
pub enum Tag {
    /// Whoever the turn is for.
    Subject = 1,
    /// What a handle wears.
    Sleeve,
}

/// What each object with a [`Tag`] holds.
pub(super) struct Contents {
    /// Its machine's.
    pub meter: *const c_void,
    pub handle: usize,
}

/// An object that its machine keeps, and which therefore never moves.
#[derive(Clone, Copy)]
pub(super) struct Sleeve {
    /// In the registry.
    pub place: c_int,
    pub contents: *mut Contents,
}

/// A machine's. A handle keeps its own until the turn ends, so that it equals itself.
#[derive(Default)]
pub(super) struct Sleeves {
    pub all: OnceCell<Box<[Sleeve]>>,
    worn: Cell<usize>,
    /// A bit for the hash of each wearer, which spares most newcomers a search.
    wearers: Cell<u64>,
}

impl Sleeves {
    /// Unless all are worn by others.
    #[inline]
    pub fn worn_by(&self, handle: usize) -> Option<Sleeve> {
        let (all, worn, bit) = (self.all.get()?, self.worn.get(), 1 << ((handle ^ (handle >> 6)) % 64));
        // SAFETY: the object is live.
        let is_its_own = |sleeve: &&Sleeve| unsafe { (*sleeve.contents).handle } == handle;
        if self.wearers.get() & bit != 0
            && let Some(&own) = all[..worn].iter().find(is_its_own)
        {
            return Some(own);
        }
        let free = *all.get(worn)?;
        // SAFETY: the object is live, and nothing borrows its contents.
        unsafe { (*free.contents).handle = handle };
        self.worn.set(worn + 1);
        self.wearers.set(self.wearers.get() | bit);
        Some(free)
    }

    #[inline]
    pub fn take_back(&self) {
        self.worn.set(0);
        self.wearers.set(0);
    }
}
