//! A species as route queries see it.

use std::sync::Arc;

use super::Species;
use crate::ground::{Ground, GroundType};
use crate::navigation::{LoneWalker, Terrain};

impl Species {
    pub fn lone_walker(&self) -> LoneWalker {
        LoneWalker { radius: self.numbers.radius, speed: self.numbers.speed, mode: self.navigation }
    }
}

/// Combines `walls` and `ground`, at the paces and costs of `species` or else at each type's default.
pub(crate) fn cost_map(
    walls: &Terrain,
    ground: Option<&Arc<Ground>>,
    types: &[GroundType],
    species: Option<&Species>,
) -> Terrain {
    let paces = species.map_or_else(|| types.iter().map(|kind| kind.pace).collect(), |it| it.by_ground.clone());
    let costs = species.map_or(&[][..], |it| &it.ground_costs);
    ground.map_or_else(|| walls.clone(), |ground| walls.on(Arc::clone(ground), &paces, costs, None))
}
