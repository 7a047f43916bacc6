//! Energy that is burnt on purpose, or handed over. Gifts are simultaneous, so none is passed on in the same tick.

use super::contests::{Interaction, by_target};
use crate::organism::{Energy, Handle, Snapshot};
use crate::random::StreamKey;
use crate::simulation::entities::{Lookup, STILL_THERE};

pub(crate) fn spend_and_give(
    mut energies: Lookup<&mut Energy>,
    snapshot: &Snapshot,
    spending: Vec<(Handle, f64)>,
    mut gifts: Vec<Interaction>,
    tie_break: StreamKey,
) {
    for (animal, amount) in spending {
        let energy = energy_of(animal, &mut energies, snapshot);
        energy.amount -= amount.min(energy.amount.max(0.0));
    }
    for gift in &mut gifts {
        gift.amount = gift.amount.min(energy_of(gift.by, &mut energies, snapshot).amount.max(0.0));
    }
    let (mut given, mut received) = (Vec::new(), Vec::new());
    for gifts in by_target(&mut gifts, tie_break) {
        let Energy { amount, capacity } = *energy_of(gifts[0].target, &mut energies, snapshot);
        let offered: f64 = gifts.iter().map(|gift| gift.amount).sum();
        let accepted = offered.min(capacity - amount);
        if accepted > 0.0 {
            given.extend(gifts.iter().map(|gift| (gift.by, -gift.amount * (accepted / offered))));
            received.push((gifts[0].target, accepted));
        }
    }
    for (animal, change) in given.into_iter().chain(received) {
        energy_of(animal, &mut energies, snapshot).amount += change;
    }
}

fn energy_of<'a>(animal: Handle, energies: &'a mut Lookup<&mut Energy>, snapshot: &Snapshot) -> &'a mut Energy {
    energies.get_mut(snapshot.entity(animal)).expect(STILL_THERE)
}
