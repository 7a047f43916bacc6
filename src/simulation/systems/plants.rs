//! Plants compete for light, regrow and seed. They are slow, so they take a turn only every few ticks.

use hecs::With;

use super::deaths::Death;
use super::deferred::{Deferred, Growth, LifeChanges};
use super::metabolism::natural_death;
use crate::geometry::{Point, Square};
use crate::organism::{Body, Energy, Handle, Identity, Layer, Life, Numbers, Plant, Slot, Snapshot, Species};
use crate::random::StreamKey;
use crate::scenario::spec::Rules;
use crate::simulation::entities::Query;
use crate::simulation::observe::Cause;
use crate::simulation::parallel::{self, CHUNK};
use crate::simulation::sunlight::Shade;

/// Ticks from one of the plants' turns to the next.
const TURN: u64 = 10;

pub(crate) fn is_plants_turn(ticks_completed: u64) -> bool {
    (ticks_completed + 1).is_multiple_of(TURN)
}

type Growing<'a> = With<(&'a Identity, &'a Slot, &'a Body, &'a mut Energy, &'a mut Life), &'a Plant>;

pub(crate) fn grow_plants(
    plants: Query<Growing>,
    snapshot: &mut Snapshot,
    species: &[Species],
    rules: &Rules,
    weather_and_fertility: impl Fn(&Species, Point) -> [f64; 2] + Sync,
    seeding: StreamKey,
    deferred: &mut Deferred,
) {
    let lights = rules.life_cycle.then(|| {
        snapshot.invalidate(Layer::Plants);
        lights_by_slot(snapshot, species)
    });
    let changes = parallel::each_row(plants, |(identity, slot, body, energy, life), changes: &mut LifeChanges| {
        let own = &species[usize::from(identity.species)];
        let (numbers, [weather, fertility]) = (&own.numbers, weather_and_fertility(own, body.position));
        let organism = Handle { id: identity.id, layer: Layer::Plants, slot: slot.0 };
        if let Some(cause) =
            lights.as_ref().and_then(|lights| grow(energy, life, numbers, lights[slot.0 as usize], weather * fertility))
        {
            return changes.deaths.push(Death::new(organism, cause));
        }
        let radius = life.radius_for_age(numbers.radius, numbers, rules.life_cycle);
        if radius != body.radius {
            changes.growth.push(Growth { organism, square: Square { centre: body.position, radius } });
        }
        let chance = weather.min(1.0) * energy.amount / energy.capacity * TURN as f64 / numbers.breed_interval;
        let can_seed =
            rules.life_cycle && life.is_adult(numbers) && energy.amount > numbers.breed_cost * energy.capacity;
        if can_seed && seeding.of(identity.id.get()).fraction() < chance {
            changes.seeders.push(organism);
        }
    });
    deferred.merge(changes);
}

/// In the grid's order, each plant's neighbours are still in the cache from the last one's.
fn lights_by_slot(snapshot: &Snapshot, species: &[Species]) -> Vec<f64> {
    let grid = snapshot.grid(Layer::Plants);
    let shade = Shade::new(grid, species, snapshot.topology());
    let mut lights = vec![0.0; grid.entries().len()];
    parallel::each(grid.entries().chunks(CHUNK).zip(lights.chunks_mut(CHUNK)), |(plants, lights), (): &mut ()| {
        for (plant, found) in plants.iter().zip(lights) {
            *found = shade.light_on(plant.square, usize::from(plant.tag.group));
        }
    });
    lights
}

/// One turn of a plant's life, and what it dies of, if anything.
fn grow(energy: &mut Energy, life: &mut Life, numbers: &Numbers, light: f64, vigour: f64) -> Option<Cause> {
    if energy.amount <= 0.0 {
        return Some(Cause::Killed);
    }
    let gain = if light < numbers.light_need / 2.0 { -1.0 } else { light * vigour };
    energy.amount = (energy.amount + gain * numbers.growth * TURN as f64).min(energy.capacity);
    life.age = life.age.saturating_add(TURN);
    natural_death(*energy, life, numbers)
}
