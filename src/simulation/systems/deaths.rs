//! Taking away the dead. An animal leaves a carcass, which is not solid.

use crate::organism::{Body, Carcass, Energy, Feedback, Handle, Identity, Layer, Life, Slot, Species};
use crate::simulation::entities::{Entities, STILL_THERE};
use crate::simulation::observe::{Cause, Journal};

pub(crate) struct Death {
    pub organism: Handle,
    pub cause: Cause,
}

/// In the order of ids.
pub(crate) fn bury(mut deaths: Vec<Death>, entities: &mut Entities, species: &[Species], journal: &mut Journal) {
    deaths.sort_unstable_by_key(|death| death.organism.id);
    for Death { organism, cause } in deaths {
        let entity = entities.snapshot.entity(organism);
        let (&identity, &body, &life, feedback) =
            entities.ecs.query_one_mut::<(&Identity, &Body, &Life, Option<&Feedback>)>(entity).expect(STILL_THERE);
        let killer = feedback.and_then(|feedback| feedback.attacker).filter(|_| cause == Cause::Killed);
        entities.despawn(organism);
        if organism.layer == Layer::Carcasses {
            continue;
        }
        journal.died(identity, species, body.position, cause, killer);

        let numbers = &species[usize::from(identity.species)].numbers;
        let size = body.radius / numbers.radius;
        let meat = numbers.meat * (size * size);
        if organism.layer == Layer::Animals && cause != Cause::Removed && meat > 0.0 {
            let energy = Energy { amount: meat, capacity: meat };
            entities.spawn(Layer::Carcasses, (Carcass, identity, body, energy, life, Slot::default()));
        }
    }
}
