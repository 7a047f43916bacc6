use std::sync::Arc;

use crate::navigation::{Terrain, Trails};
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

impl Land {
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            terrain: Arc::clone(&scenario.terrain),
            trails: Arc::clone(&scenario.trails),
            trails_spec: Arc::new(scenario.spec.trails.clone()),
        }
    }
}
