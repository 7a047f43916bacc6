use super::OptionalComponent;
use crate::geometry::Point;
use crate::hash::{HashState, StateHasher};

/// The place that the scenario gave an animal to go to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal(pub Point);

impl OptionalComponent for Goal {
    const KEY: &str = "goal";
    type Stored = Point;

    fn stored(&self) -> Point {
        self.0
    }

    fn restored(stored: Point) -> Self {
        Self(stored)
    }
}

impl HashState for Goal {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.0);
    }
}
