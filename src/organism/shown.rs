//! What an animal shows: values to other animals, and a colour to whoever watches.

use super::{OptionalComponent, Table};
use crate::hash::{HashState, StateHasher};

/// Numbers, flags and short texts by name.
#[derive(Clone, Debug)]
pub(crate) struct Shown(pub Table);

impl OptionalComponent for Shown {
    const KEY: &str = "shown";
    type Stored = Table;

    fn stored(&self) -> Table {
        self.0.clone()
    }

    fn restored(stored: Table) -> Self {
        Self(stored)
    }

    fn heap_bytes(&self) -> usize {
        4 * self.0.bytes(1).unwrap_or(0)
    }
}

impl HashState for Shown {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}

/// Overrides its species' colour. It changes no history.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tint(pub Option<[u8; 3]>);

impl OptionalComponent for Tint {
    const KEY: &str = "tint";
    /// Empty for none.
    type Stored = Vec<u8>;

    fn stored(&self) -> Vec<u8> {
        self.0.map_or_else(Vec::new, Vec::from)
    }

    fn restored(stored: Vec<u8>) -> Self {
        Self(stored.try_into().ok())
    }
}
