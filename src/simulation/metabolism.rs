//! Taking the step, and paying for it: hunger, healing, ageing and rot.

use super::parallel::{self, CHUNK};
use super::pending::{Death, Growth, Pending};

use super::components::Decision;
use super::{Cause, Simulation};
use crate::geometry::Point;
use crate::organism::{Animal, Body, Layer, Life, Numbers, Traits};

/// The radius at which a body's costs are as the scenario states them.
const STANDARD_RADIUS: f64 = 5.0;
/// A newborn's radius as a share of the adult's. It grows in a few stages, so that its plans and
/// the search for room are rarely redone.
pub(super) const NEWBORN_SIZE: f64 = 0.55;
const GROWTH_STAGES: f64 = 3.0;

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
    pub(super) fn move_and_burn(&mut self) -> Pending {
        let mut pending = Pending::default();
        pending.merge(self.live_in_parallel());
        if self.scenario.rules().life_cycle {
            self.rot(&mut pending);
        }
        self.store.touch(Layer::Animals);
        pending
    }

    fn live_in_parallel(&self) -> Vec<Pending> {
        let (mut bodies, mut lives) = (self.store.animals_mut::<Body>(), self.store.animals_mut::<Life>());
        let (animals, decisions) = (&*self.store.animals::<Animal>(), &*self.store.animals::<Decision>());
        let (species, life_cycle) = (&*self.scenario.species, self.scenario.rules().life_cycle);
        let pieces = parallel::starts().zip(bodies.chunks_mut(CHUNK)).zip(lives.chunks_mut(CHUNK));
        parallel::each(pieces, |((start, bodies), lives), pending: &mut Pending| {
            for ((slot, body), life) in (start..).zip(bodies).zip(lives) {
                let (decision, traits, numbers) =
                    (&decisions[slot], &animals[slot].traits, &species[usize::from(body.species)].numbers);
                (body.velocity, body.position) = (decision.to - body.position, decision.to);
                (body.stance, body.signal, body.concealment) =
                    (decision.stance, decision.signal, concealment(traits, body.velocity));
                pending.longest_step = pending.longest_step.max(body.velocity.max_norm());

                let radius = radius_due(traits.radius, life, numbers, life_cycle);
                if let Some(cause) = life_cycle.then(|| burn(body, life, traits, numbers)).flatten() {
                    pending.deaths.push(Death { layer: Layer::Animals, slot, cause });
                } else if radius != body.radius {
                    pending.growth.push(Growth { layer: Layer::Animals, slot, radius });
                }
            }
        })
    }

    fn rot(&self, pending: &mut Pending) {
        for (slot, carcass) in self.store.column_mut::<Body>(Layer::Carcasses).iter_mut().enumerate() {
            carcass.energy -= carcass.capacity / self.scenario.species[usize::from(carcass.species)].numbers.rot;
            if carcass.energy <= 0.0 {
                pending.deaths.push(Death { layer: Layer::Carcasses, slot, cause: Cause::OldAge });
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
