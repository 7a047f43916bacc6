use std::fmt;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use crate::hash::{HashState, StateHasher};

/// An organism's number. It is never reused, and stays with the carcass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(NonZeroU64);

impl Id {
    pub(crate) const FIRST: Self = Self(NonZeroU64::MIN);

    /// The id with this number, unless that is 0.
    pub fn new(number: u64) -> Option<Self> {
        NonZeroU64::new(number).map(Self)
    }

    pub(crate) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// The number, from 1.
    pub fn get(self) -> u64 {
        self.0.get()
    }
}

impl HashState for Id {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.get());
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
