use std::sync::Arc;

use crate::navigation::{Terrain, Trails};
use crate::random::{Purpose, StreamKey};
use crate::scenario::Scenario;
use crate::scenario::spec::TrailsSpec;

/// The terrain and trails. They start as the scenario's, and follow edits.
#[derive(Clone)]
pub(super) struct Land {
    pub terrain: Arc<Terrain>,
    pub trails: Arc<Trails>,
    /// The trails as they are written.
    pub trails_spec: Arc<TrailsSpec>,
}

/// Chooses between equally short ways, for the whole run.
pub(super) fn ways_lottery(scenario: &Scenario) -> StreamKey {
    StreamKey::new(scenario.seed(), 0, Purpose::Ways)
}

impl Land {
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            terrain: Arc::clone(&scenario.terrain),
            trails: scenario.trails.drawn_by(ways_lottery(scenario)),
            trails_spec: Arc::new(scenario.spec.trails.clone()),
        }
    }
}
