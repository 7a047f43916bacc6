//! Taking the step, and paying for it: hunger, healing, ageing and rot.

use super::deaths::Death;
use super::parallel::{self, CHUNK};
use super::room::Growth;
use super::store::Step;
use super::{Cause, Simulation};
use crate::behaviour::{Animal, Body, Layer, Life, Traits};
use crate::geometry::Point;
use crate::scenario::Numbers;

/// The radius at which a body's costs are as the scenario states them.
const STANDARD_RADIUS: f64 = 5.0;
/// A newborn's radius as a share of the adult's. It grows in a few stages, so that its plans and
/// the search for room are rarely redone.
pub(super) const NEWBORN_SIZE: f64 = 0.55;
const GROWTH_STAGES: f64 = 3.0;

/// What the phases of a tick find should happen at its end.
#[derive(Default)]
pub(super) struct Changes {
    pub deaths: Vec<Death>,
    pub growth: Vec<Growth>,
    /// The slots of plants that drop a seed.
    pub seeders: Vec<usize>,
    /// How far an animal may now be from where the grid has it.
    pub longest_step: f64,
}

impl Changes {
    pub fn merge(&mut self, pieces: Vec<Self>) {
        for mut piece in pieces {
            self.deaths.append(&mut piece.deaths);
            self.growth.append(&mut piece.growth);
            self.seeders.append(&mut piece.seeders);
            self.longest_step = self.longest_step.max(piece.longest_step);
        }
    }
}

/// The radius that an organism should have by now.
#[inline]
pub(super) fn radius_due(adult_radius: f64, life: &Life, numbers: &Numbers, life_cycle: bool) -> f64 {
    if !life_cycle || life.is_adult(numbers) {
        return adult_radius;
    }
    let stage = (GROWTH_STAGES * life.age as f64 / numbers.maturity) as u32;
    adult_radius * (NEWBORN_SIZE + (1.0 - NEWBORN_SIZE) * f64::from(stage) / GROWTH_STAGES)
}

/// Camouflage works fully on a body at rest, and by half on a moving one.
#[inline]
pub(super) fn concealment(traits: &Traits, velocity: Point) -> f32 {
    (traits.camouflage * if velocity == Point::ZERO { 1.0 } else { 0.5 }) as f32
}

impl Simulation {
    pub(super) fn move_and_burn(&mut self) -> Changes {
        let mut changes = Changes::default();
        changes.merge(self.live_in_parallel());
        if self.scenario.rules().life_cycle {
            self.rot(&mut changes);
        }
        self.store.touch(Layer::Animals);
        changes
    }

    fn live_in_parallel(&self) -> Vec<Changes> {
        let (mut bodies, mut lives) = (self.store.animals_mut::<Body>(), self.store.animals_mut::<Life>());
        let (animals, steps) =
            (&*self.store.column::<Animal>(Layer::Animals), &*self.store.column::<Step>(Layer::Animals));
        let (species, life_cycle) = (&*self.scenario.species, self.scenario.rules().life_cycle);
        let pieces = parallel::starts().zip(bodies.chunks_mut(CHUNK)).zip(lives.chunks_mut(CHUNK));
        parallel::each(pieces, |((start, bodies), lives), changes: &mut Changes| {
            for ((slot, body), life) in (start..).zip(bodies).zip(lives) {
                let (step, traits, numbers) =
                    (&steps[slot], &animals[slot].traits, &species[usize::from(body.species)].numbers);
                (body.velocity, body.position) = (step.to - body.position, step.to);
                (body.stance, body.signal, body.concealment) =
                    (step.stance, step.signal, concealment(traits, body.velocity));
                changes.longest_step = changes.longest_step.max(body.velocity.max_norm());

                let radius = radius_due(traits.radius, life, numbers, life_cycle);
                if let Some(cause) = life_cycle.then(|| burn(body, life, traits, numbers)).flatten() {
                    changes.deaths.push(Death { layer: Layer::Animals, slot, cause });
                } else if radius != body.radius {
                    changes.growth.push(Growth { layer: Layer::Animals, slot, radius });
                }
            }
        })
    }

    fn rot(&self, changes: &mut Changes) {
        for (slot, carcass) in self.store.column_mut::<Body>(Layer::Carcasses).iter_mut().enumerate() {
            carcass.energy -= carcass.capacity / self.scenario.species[usize::from(carcass.species)].numbers.rot;
            if carcass.energy <= 0.0 {
                changes.deaths.push(Death { layer: Layer::Carcasses, slot, cause: Cause::OldAge });
            }
        }
    }
}

/// One tick of an animal's life, and what it dies of, if anything.
#[inline]
fn burn(body: &mut Body, life: &mut Life, traits: &Traits, numbers: &Numbers) -> Option<Cause> {
    if body.health <= 0.0 {
        return Some(Cause::Killed);
    }
    let upkeep = numbers.metabolism
        + numbers.speed_cost * traits.speed
        + numbers.strength_cost * traits.strength
        + numbers.camouflage_cost * traits.camouflage;
    let effort = numbers.move_cost * body.velocity.dot(body.velocity);
    body.energy -= (upkeep + effort) * body.radius / STANDARD_RADIUS + numbers.sight_cost * traits.sight;
    if body.health < 1.0 {
        let full_health = body.full_health(numbers);
        let healed = numbers.healing.min((1.0 - body.health) * full_health);
        body.health = if healed < numbers.healing { 1.0 } else { body.health + healed / full_health };
        body.energy -= healed * numbers.healing_cost;
    }
    life.age = life.age.saturating_add(1);
    if body.energy <= 0.0 { Some(Cause::Starved) } else { life.is_spent(numbers).then_some(Cause::OldAge) }
}
