//! One number that stands for everything that can affect the future.

use super::registry;
use crate::hash::StateHasher;
use crate::simulation::land::Land;
use crate::simulation::world::World;

/// The scenario's rules, the land, the clock and the organisms, in that order. It leaves out counts,
/// looks, notes and the names of files.
pub(crate) fn digest(world: &World) -> u64 {
    let World { setup, land: Land { terrain, trails, trails_spec: _ }, tick, entities, journal: _ } = world;
    let mut hasher = StateHasher::default();
    hasher.add(&setup.scenario);
    hasher.add((terrain.bounds(), terrain.obstacles(), &**trails));
    hasher.add((tick, entities.next_id, registry::hash(&entities.ecs)));
    hasher.finish()
}
