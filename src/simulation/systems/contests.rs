//! Attacks and bites. Blows land together and food is shared, so that no one gains by going first.

use super::deaths::Killers;
use crate::organism::{Body, Energy, Feedback, Handle, Metabolism, Outcome, Snapshot, Species};
use crate::random::StreamKey;
use crate::simulation::entities::{Lookup, STILL_THERE};

/// A blow, a bite or a gift that was within reach on the snapshot.
pub(crate) struct Claim {
    pub by: Handle,
    pub target: Handle,
    /// Health for a blow, and otherwise energy.
    pub amount: f64,
}

/// Groups claims by target; no group affects another. Within a group the order is by tie-break, so sums repeat exactly.
pub(super) fn by_target(claims: &mut [Claim], tie_break: StreamKey) -> impl Iterator<Item = &[Claim]> {
    let priority = |claim: &Claim| tie_break.of(claim.by.id.get()).priority();
    let place = |claim: &Claim| (claim.target.layer as u8, claim.target.slot);
    claims.sort_unstable_by(|a, b| place(a).cmp(&place(b)).then_with(|| priority(a).cmp(&priority(b))));
    claims.chunk_by(|a, b| a.target == b.target)
}

pub(crate) fn land_blows(
    mut victims: Lookup<(&Body, &mut Metabolism, &mut Feedback)>,
    snapshot: &Snapshot,
    species: &[Species],
    mut blows: Vec<Claim>,
    tie_break: StreamKey,
) -> Killers {
    let mut killers = Killers::default();
    for blows in by_target(&mut blows, tie_break) {
        let victim = blows[0].target;
        let Some((body, Metabolism { health }, feedback)) = victims.get_mut(snapshot.entity(victim)) else { continue };
        let numbers = &species[snapshot.at(victim.layer, victim.slot).species()].numbers;
        let taken = if feedback.outcome == Outcome::Defended { 1.0 - numbers.defence } else { 1.0 };
        let damage = taken * blows.iter().map(|blow| blow.amount).sum::<f64>();
        *health = (*health - damage / body.full_health(numbers)).max(0.0);
        let striker = blows[0].by;
        feedback.attacker = Some(striker.id);
        if *health == 0.0 {
            killers.insert(victim.id, snapshot.at(striker.layer, striker.slot).identity());
        }
    }
    killers
}

pub(crate) fn share_food(
    mut energies: Lookup<&mut Energy>,
    snapshot: &mut Snapshot,
    species: &[Species],
    mut bites: Vec<Claim>,
    tie_break: StreamKey,
) {
    for bites in by_target(&mut bites, tie_break) {
        let food = bites[0].target;
        let energy = energies.get_mut(snapshot.entity(food)).expect(STILL_THERE);
        let wanted: f64 = bites.iter().map(|bite| bite.amount).sum();
        let eaten = wanted.min(energy.edible(&species[snapshot.at(food.layer, food.slot).species()]));
        energy.amount -= eaten;
        snapshot.update_energy(food, *energy);
        for bite in bites.iter().filter(|bite| bite.amount > 0.0) {
            energies.get_mut(snapshot.entity(bite.by)).expect(STILL_THERE).amount += bite.amount * (eaten / wanted);
        }
    }
}
