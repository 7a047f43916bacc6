//! Attacks and bites. Attacks are simultaneous and food is shared, so that no one gains by going first.

use super::deaths::Killers;
use crate::organism::{Body, Energy, Feedback, Handle, Metabolism, Outcome, Snapshot, Species};
use crate::random::StreamKey;
use crate::simulation::entities::{Lookup, STILL_THERE};

/// An attack, a bite or a gift that was within reach on the snapshot.
pub(crate) struct Interaction {
    pub by: Handle,
    pub target: Handle,
    /// Damage for an attack, and otherwise energy.
    pub amount: f64,
}

/// The groups are independent. Each is in tie-break order, so sums repeat exactly.
pub(super) fn by_target(all: &mut [Interaction], tie_break: StreamKey) -> impl Iterator<Item = &[Interaction]> {
    let priority = |it: &Interaction| tie_break.of(it.by.id.get()).priority();
    let place = |it: &Interaction| (it.target.layer as u8, it.target.slot);
    all.sort_unstable_by(|a, b| place(a).cmp(&place(b)).then_with(|| priority(a).cmp(&priority(b))));
    all.chunk_by(|a, b| a.target == b.target)
}

pub(crate) fn resolve_attacks(
    mut victims: Lookup<(&Body, &mut Metabolism, &mut Feedback)>,
    snapshot: &Snapshot,
    species: &[Species],
    mut attacks: Vec<Interaction>,
    tie_break: StreamKey,
) -> Killers {
    let mut killers = Killers::default();
    for attacks in by_target(&mut attacks, tie_break) {
        let victim = attacks[0].target;
        let Some((body, Metabolism { health }, feedback)) = victims.get_mut(snapshot.entity(victim)) else { continue };
        let numbers = &species[snapshot.at(victim.layer, victim.slot).species()].numbers;
        let taken = if feedback.outcome == Outcome::Defended { 1.0 - numbers.defence } else { 1.0 };
        let damage = taken * attacks.iter().map(|attack| attack.amount).sum::<f64>();
        *health = (*health - damage / body.full_health(numbers)).max(0.0);
        let attacker = attacks[0].by;
        feedback.attacker = Some(attacker.id);
        if *health == 0.0 {
            killers.insert(victim.id, snapshot.at(attacker.layer, attacker.slot).identity());
        }
    }
    killers
}

pub(crate) fn share_food(
    mut energies: Lookup<&mut Energy>,
    snapshot: &mut Snapshot,
    species: &[Species],
    mut bites: Vec<Interaction>,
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
