//! Plants compete for light, regrow and seed. They are slow, so they take a turn only every few ticks.

use super::metabolism::radius_due;
use super::parallel::{self, CHUNK};
use super::pending::{Death, Growth, Pending};

use super::{Cause, Simulation};
use crate::geometry::{Point, Rect, SquareGrid};
use crate::navigation::Occupant;
use crate::organism::{Body, Layer, Life, Numbers};
use crate::random::Purpose;
use crate::scenario::TimedEvent;

/// Ticks from one of the plants' turns to the next.
const TURN: u64 = 10;
/// Shade is summed in whole numbers of this size, so that the order of neighbours cannot matter.
const SHADE_UNIT: f64 = 1.0 / 65_536.0;

/// The share of full light that reaches `at`. Each neighbour shades by its size and nearness.
pub(super) fn light(at: Point, numbers: &Numbers, plants: &SquareGrid<Occupant>) -> f64 {
    let mut shade: u64 = 0;
    let (range, per_radius) = (numbers.shade, 1.0 / numbers.radius);
    plants.near(Rect::around(at, range), |plant| {
        let distance_squared = at.distance_squared(plant.square.centre);
        if distance_squared > 0.0 && distance_squared < range * range {
            let size = (plant.square.radius * per_radius).min(2.0);
            shade += u64::from((size * (1.0 - distance_squared.sqrt() / range) / SHADE_UNIT) as u32);
        }
    });
    1.0 / (1.0 + shade as f64 * SHADE_UNIT)
}

impl Simulation {
    /// The factor on plants' growth this tick: the sunlight, less any drought.
    pub(crate) fn weather(&self) -> f64 {
        let begun = self.scenario.timed_events.iter().take_while(|&&(start, _)| start <= self.tick + 1);
        let droughts = begun.filter_map(|&(start, event)| match event {
            TimedEvent::Drought { ticks, growth } if self.tick + 1 - start < ticks => Some(growth),
            _ => None,
        });
        self.scenario.rules().sunlight * droughts.fold(1.0, f64::min)
    }

    pub(super) fn grow_plants(&mut self, pending: &mut Pending) {
        if !(self.tick + 1).is_multiple_of(TURN) {
            return;
        }
        let (mut bodies, mut lives) =
            (self.store.column_mut::<Body>(Layer::Plants), self.store.column_mut::<Life>(Layer::Plants));
        let (species, life_cycle, weather) =
            (&*self.scenario.species, self.scenario.rules().life_cycle, self.weather());
        let (grid, seeding) = (&self.store.grids[Layer::Plants as usize], self.key(Purpose::Seeding));
        let pieces = parallel::starts().zip(bodies.chunks_mut(CHUNK)).zip(lives.chunks_mut(CHUNK));
        pending.merge(parallel::each(pieces, |((start, bodies), lives), pending: &mut Pending| {
            for ((slot, body), life) in (start..).zip(bodies).zip(lives) {
                let numbers = &species[usize::from(body.species)].numbers;
                if let Some(cause) = life_cycle
                    .then(|| grow(body, life, numbers, light(body.position, numbers, grid), weather))
                    .flatten()
                {
                    pending.deaths.push(Death { layer: Layer::Plants, slot, cause });
                    continue;
                }
                let radius = radius_due(numbers.radius, life, numbers, life_cycle);
                if radius != body.radius {
                    pending.growth.push(Growth { layer: Layer::Plants, slot, radius });
                }
                let chance = weather.min(1.0) * body.energy / body.capacity * TURN as f64 / numbers.breed_interval;
                let can_seed = life_cycle && life.is_adult(numbers) && body.energy > numbers.breed_cost * body.capacity;
                if can_seed && seeding.of(body.id.get()).fraction() < chance {
                    pending.seeders.push(slot);
                }
            }
        }));
    }
}

/// One turn of a plant's life, and what it dies of, if anything.
fn grow(body: &mut Body, life: &mut Life, numbers: &Numbers, light: f64, weather: f64) -> Option<Cause> {
    if body.energy <= 0.0 {
        return Some(Cause::Killed);
    }
    let gain = if light < numbers.light_need / 2.0 { -1.0 } else { light * weather };
    body.energy = (body.energy + gain * numbers.growth * TURN as f64).min(body.capacity);
    life.age = life.age.saturating_add(TURN);
    if body.energy <= 0.0 { Some(Cause::Starved) } else { life.is_spent(numbers).then_some(Cause::OldAge) }
}
