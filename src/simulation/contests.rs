//! Attacks and bites. Blows land together and food is shared, so that no one gains by going first.

use super::Simulation;
use crate::behaviour::Target;
use crate::organism::{Animal, Body, Id, Layer, Outcome};
use crate::random::Purpose;

/// A blow or a bite that was within reach on the snapshot.
pub(super) struct Claim {
    pub by: Id,
    pub slot: usize,
    pub target: Target,
    /// Health for a blow, energy for a bite.
    pub amount: f64,
}

impl Simulation {
    /// Groups claims by target. Within a group the order is a lottery, so sums repeat exactly.
    fn by_target<'a>(&self, claims: &'a mut [Claim]) -> impl Iterator<Item = &'a [Claim]> + use<'a> {
        let lottery = self.key(Purpose::Contest);
        claims.sort_unstable_by(|a, b| {
            let (place, ticket) = (
                |claim: &Claim| (claim.target.layer as u8, claim.target.slot),
                |claim: &Claim| lottery.of(claim.by.get()).ticket(),
            );
            place(a).cmp(&place(b)).then_with(|| ticket(a).cmp(&ticket(b)))
        });
        claims.chunk_by(|a, b| a.target == b.target)
    }

    pub(super) fn land_blows(&mut self, mut blows: Vec<Claim>) {
        let (mut bodies, mut animals) = (self.store.animals_mut::<Body>(), self.store.animals_mut::<Animal>());
        for blows in self.by_target(&mut blows) {
            let slot = blows[0].target.slot as usize;
            let (victim, feedback) = (&mut bodies[slot], &mut animals[slot].feedback);
            let numbers = &self.scenario.species[usize::from(victim.species)].numbers;
            let taken = if feedback.outcome == Outcome::Defended { 1.0 - numbers.defence } else { 1.0 };
            let damage = taken * blows.iter().map(|blow| blow.amount).sum::<f64>();
            victim.health = (victim.health - damage / victim.full_health(numbers)).max(0.0);
            feedback.attacker = Some(blows[0].by);
        }
    }

    pub(super) fn share_food(&mut self, mut bites: Vec<Claim>) {
        let mut eaters = self.store.animals_mut::<Body>();
        let (mut plants, mut carcasses) =
            (self.store.column_mut::<Body>(Layer::Plants), self.store.column_mut::<Body>(Layer::Carcasses));
        for bites in self.by_target(&mut bites) {
            let Target { layer, slot, .. } = bites[0].target;
            let food = if layer == Layer::Plants { &mut plants[slot as usize] } else { &mut carcasses[slot as usize] };
            let wanted: f64 = bites.iter().map(|bite| bite.amount).sum();
            let eaten = wanted.min(food.edible(&self.scenario.species[usize::from(food.species)]));
            food.energy -= eaten;
            for bite in bites.iter().filter(|bite| bite.amount > 0.0) {
                eaters[bite.slot].energy += bite.amount * (eaten / wanted);
            }
        }
    }
}
