//! A pool of userdata that represent handles, so that they can have [getters](super::getters).

use std::cell::{Cell, OnceCell};
use std::ffi::{c_int, c_void};

/// Which getters a userdata has.
#[derive(Clone, Copy)]
pub enum Tag {
    /// The animal whose turn it is.
    Subject = 1,
    /// A handle's pooled userdata.
    Pooled,
}

/// What each userdata with a [`Tag`] holds.
pub(super) struct Payload {
    pub meter: *const c_void,
    pub handle: usize,
}

/// A userdata that the registry keeps alive, so its address stays valid.
#[derive(Clone, Copy)]
pub(super) struct PooledUserdata {
    /// Its index in the registry.
    pub index: c_int,
    pub payload: *mut Payload,
}

/// A handle keeps the same userdata until the turn ends, so that it equals itself.
#[derive(Default)]
pub(super) struct UserdataPool {
    pub all: OnceCell<Box<[PooledUserdata]>>,
    used: Cell<usize>,
    /// A one-word Bloom filter of the handles in use, which saves most new handles a search.
    filter: Cell<u64>,
}

impl UserdataPool {
    /// The userdata for `handle`. `None` if the pool is exhausted.
    #[inline]
    pub fn acquire(&self, handle: usize) -> Option<PooledUserdata> {
        let (all, used, bit) = (self.all.get()?, self.used.get(), 1 << ((handle ^ (handle >> 6)) % 64));
        // SAFETY: the object is live.
        let is_its_own = |pooled: &&PooledUserdata| unsafe { (*pooled.payload).handle } == handle;
        if self.filter.get() & bit != 0
            && let Some(&own) = all[..used].iter().find(is_its_own)
        {
            return Some(own);
        }
        let free = *all.get(used)?;
        // SAFETY: the object is live, and nothing borrows its payload.
        unsafe { (*free.payload).handle = handle };
        self.used.set(used + 1);
        self.filter.set(self.filter.get() | bit);
        Some(free)
    }

    #[inline]
    pub fn reset(&self) {
        self.used.set(0);
        self.filter.set(0);
    }
}
