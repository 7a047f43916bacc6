//! Hunger, healing, ageing and rot.

use hecs::With;

use super::deaths::Death;
use super::deferred::{Deferred, Growth, LifeChanges};
use crate::geometry::Square;
use crate::organism::{
    Body, Carcass, Energy, Handle, Identity, Layer, Life, Metabolism, Motion, Numbers, Slot, Species, Traits,
};
use crate::scenario::spec::Rules;
use crate::simulation::entities::Query;
use crate::simulation::observe::Cause;
use crate::simulation::parallel;

/// The radius at which a body's costs are as the scenario states them.
const STANDARD_RADIUS: f64 = 5.0;

type Living<'a> = (
    &'a Identity,
    &'a Slot,
    &'a Body,
    Option<&'a Motion>,
    &'a Traits,
    &'a mut Energy,
    &'a mut Metabolism,
    &'a mut Life,
);

pub(crate) fn burn_and_age(animals: Query<Living>, species: &[Species], rules: &Rules, deferred: &mut Deferred) {
    let changes = parallel::each_row(
        animals,
        |(identity, slot, &body, motion, traits, energy, Metabolism { health }, life), changes: &mut LifeChanges| {
            let numbers = &species[usize::from(identity.species)].numbers;
            let organism = Handle { id: identity.id, layer: Layer::Animals, slot: slot.0 };
            let radius = life.radius_for_age(traits.radius, numbers, rules.life_cycle);
            let cause = if !rules.life_cycle {
                None
            } else if *health <= 0.0 {
                Some(Cause::Killed)
            } else {
                energy.amount -= cost_of_living(body, motion.unwrap_or(&Motion::FIXED), traits, numbers);
                energy.amount -= heal(body, health, numbers) * numbers.healing_cost;
                life.age = life.age.saturating_add(1);
                natural_death(*energy, life, numbers)
            };
            if let Some(cause) = cause {
                changes.deaths.push(Death::new(organism, cause));
            } else if radius != body.radius {
                changes.growth.push(Growth { organism, square: Square { centre: body.position, radius } });
            }
        },
    );
    deferred.merge(changes);
}

#[inline]
fn cost_of_living(body: Body, motion: &Motion, traits: &Traits, numbers: &Numbers) -> f64 {
    let upkeep =
        numbers.metabolism + numbers.strength_cost * traits.strength + numbers.camouflage_cost * traits.camouflage;
    let legs = numbers.speed_cost * traits.speed + numbers.move_cost * motion.velocity().dot(motion.velocity());
    // Within a species, speed and sight cost less in a larger body. Without that, the smallest would always win.
    let smallness = numbers.radius / traits.radius;
    (upkeep + legs * smallness * smallness) * body.radius / STANDARD_RADIUS
        + numbers.sight_cost * traits.sight * smallness
}

/// Returns the points of health regained.
#[inline]
fn heal(body: Body, health: &mut f64, numbers: &Numbers) -> f64 {
    if *health >= 1.0 {
        return 0.0;
    }
    let full_health = body.full_health(numbers);
    let healed = numbers.healing.min((1.0 - *health) * full_health);
    *health = if healed < numbers.healing { 1.0 } else { *health + healed / full_health };
    healed
}

#[inline]
pub(super) fn natural_death(energy: Energy, life: &Life, numbers: &Numbers) -> Option<Cause> {
    if energy.amount <= 0.0 { Some(Cause::Starved) } else { life.is_too_old(numbers).then_some(Cause::OldAge) }
}

pub(crate) fn rot(
    mut carcasses: Query<With<(&Identity, &Slot, &mut Energy), &Carcass>>,
    species: &[Species],
    rules: &Rules,
    deferred: &mut Deferred,
) {
    for (identity, slot, energy) in carcasses.iter().take_while(|_| rules.life_cycle) {
        energy.amount -= energy.capacity / species[usize::from(identity.species)].numbers.rot;
        if energy.amount <= 0.0 {
            let organism = Handle { id: identity.id, layer: Layer::Carcasses, slot: slot.0 };
            deferred.changes.deaths.push(Death::new(organism, Cause::OldAge));
        }
    }
}
