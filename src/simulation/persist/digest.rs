//! One number that stands for everything that can affect the future.

use super::registry;
use crate::hash::StateHasher;
use crate::simulation::land::Land;
use crate::simulation::world::{ScriptState, World};

/// The scenario's rules, the land, the clock, the organisms, the fields and what scripts keep, in that order. It leaves
/// out counts, looks, notes and the names of files.
pub(crate) fn digest(world: &World) -> u64 {
    let World {
        setup,
        land: Land { terrain, ground, cost_maps: _, trails, trails_spec: _, link_ends: _ },
        tick,
        entities,
        fields,
        measures,
        script,
        journal,
    } = world;
    let mut hasher = StateHasher::default();
    hasher.add(&setup.scenario);
    hasher.add((terrain.bounds(), terrain.obstacles(), &**trails));
    hasher.add((tick, entities.next_id, registry::hash(&entities.ecs)));
    // A feature that a world does not use adds nothing to the hash.
    ground.iter().for_each(|ground| hasher.add(("ground", &**ground)));
    fields.iter().for_each(|field| hasher.add(field));
    hasher.add(measures);
    for (species, census) in
        setup.scenario.species.iter().zip(&journal.censuses).filter(|it| it.0.individuals.len() > 1)
    {
        hasher.add(("turn", census.placed() % species.individuals.len() as u64));
    }
    let ScriptState { memory, has_stopped } = script;
    if *has_stopped || !memory.is_empty() {
        hasher.add(("script", memory, has_stopped));
    }
    hasher.finish()
}
