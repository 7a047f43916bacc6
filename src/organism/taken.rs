use super::OptionalComponent;
use crate::hash::{HashState, StateHasher};

/// What an animal took or grazed from a field on the last tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taken(pub f64);

impl OptionalComponent for Taken {
    const KEY: &str = "taken";
    type Stored = f64;

    fn stored(&self) -> f64 {
        self.0
    }

    fn restored(stored: f64) -> Self {
        Self(stored)
    }
}

impl HashState for Taken {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.0);
    }
}
