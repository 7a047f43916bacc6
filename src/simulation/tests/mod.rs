//! Tests that need the simulation's insides: edits, saves as bytes, and the invariants.

mod edits;
mod many_changes;
mod optional;
mod saves;
mod soak;
mod solid;

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

pub(super) use optional::Badge;

use super::entities::Entities;
use super::persist::{from_bytes, registry, write_save};
use crate::organism::{BodyRef, Layer};
use crate::{Behaviours, Id, Kind, Organism, Point, Scenario, Simulation};

const ROUNDING: f64 = 1e-6;

fn world(scenario: &Value) -> Simulation {
    Simulation::new(&Scenario::from_json(&scenario.to_string()).unwrap(), &Behaviours::new()).unwrap()
}

fn meadow() -> Simulation {
    Simulation::new(&Scenario::built_in("meadow").unwrap(), &Behaviours::new()).unwrap()
}

fn saved(world: &Simulation) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_save(&world.world, Default::default(), &mut bytes).unwrap();
    bytes
}

fn resumed(world: &Simulation) -> Simulation {
    Simulation::loaded(from_bytes(&saved(world), Path::new("test.save"), &world.world.setup.registry).unwrap())
}

/// No body overlaps a wall, the edge or another, and the counts add up. It uses no grid of bodies.
fn assert_valid(world: &Simulation) {
    let mut living: Vec<Organism> = world.organisms().collect();
    living.sort_by(|a, b| a.position().x.total_cmp(&b.position().x));
    let widest = living.iter().map(Organism::radius).fold(0.0, f64::max);
    for (index, one) in living.iter().enumerate() {
        let footprint = one.own_species.footprint(one.body.square());
        assert!(
            world.terrain_for(one.species()).unwrap().fits(one.position(), (footprint.radius - ROUNDING).max(0.0))
                && one.own_species.by_ground[world.world.land.kind_at(one.position())] > 0.0,
            "tick {}: in a wall or on barred ground: {:?}",
            world.tick(),
            one
        );
        assert!((0.0..=1.0).contains(&one.energy()) && (0.0..=1.0).contains(&one.health()), "{:?}", one);
        for other in
            living[index + 1..].iter().take_while(|other| other.position().x - one.position().x < one.radius() + widest)
        {
            assert!(
                one.body.square().gap(other.body.square()) > -ROUNDING
                    || !(one.own_species.is_solid && other.own_species.is_solid),
                "tick {}: {:?} overlaps {:?}",
                world.tick(),
                one,
                other
            );
        }
    }
    for (name, census) in world.censuses() {
        assert_eq!(
            census.population(),
            living.iter().filter(|organism| organism.species() == name).count() as u64,
            "{name}"
        );
    }
}

/// The snapshot and the index by id, which are kept up to date piecemeal, say what new ones would.
fn assert_snapshot_is_current(world: &Simulation) {
    let Entities { ecs, snapshot, next_id, .. } = &world.world.entities;
    let fresh = Entities::new(registry::copy(ecs), *next_id, world.scenario()).snapshot;
    let facts = |body: BodyRef| {
        (body.id(), body.square(), body.energy(), body.velocity(), body.health(), body.concealment(), body.signal())
    };
    for layer in Layer::ALL {
        let [kept, fresh] = [snapshot, &fresh].map(|snapshot| {
            let mut all: Vec<_> =
                (0..snapshot.count(layer) as u32).map(|slot| facts(snapshot.at(layer, slot))).collect();
            all.sort_unstable_by_key(|facts| facts.0);
            all
        });
        assert!(kept == fresh, "tick {}: {layer:?}", world.tick());
        let found = |id| world.world.entities.handle(id).map(|handle| handle.layer);
        assert!(kept.iter().all(|facts| found(facts.0) == Some(layer)), "tick {}: the index", world.tick());
    }
}

fn animal_places(world: &Simulation) -> HashMap<Id, Point> {
    world
        .organisms()
        .filter(|organism| organism.kind() != Kind::Plant)
        .map(|animal| (animal.id(), animal.position()))
        .collect()
}
