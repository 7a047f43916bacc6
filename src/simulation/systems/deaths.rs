//! Taking away the dead. An animal leaves a carcass, which is not solid.

use hecs::EntityBuilder;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::organism::{Ancestry, Body, Carcass, Energy, Handle, Id, Identity, Layer, Life, Slot};
use crate::scenario::Scenario;
use crate::simulation::entities::{Entities, STILL_THERE};
use crate::simulation::observe::{Cause, Journal};

/// Who made the fatal attack, by the victim's id.
pub(crate) type Killers = FxHashMap<Id, Identity>;

pub(crate) struct Death {
    pub organism: Handle,
    pub cause: Cause,
    /// The cause given to `Intent::die`.
    pub chosen: Option<SmolStr>,
}

impl Death {
    pub fn new(organism: Handle, cause: Cause) -> Self {
        Self { organism, cause, chosen: None }
    }
}

/// In order of id. A chosen death overrides any other of the same animal.
pub(crate) fn remove_dead(
    mut deaths: Vec<Death>,
    killers: &Killers,
    entities: &mut Entities,
    scenario: &Scenario,
    journal: &mut Journal,
) {
    let species = &*scenario.species;
    deaths.sort_unstable_by_key(|death| (death.organism.id, death.chosen.is_none()));
    deaths.dedup_by_key(|death| death.organism.id);
    for Death { organism, cause, chosen } in deaths {
        let entity = entities.snapshot.entity(organism);
        let (&identity, &body, &life, ancestry) =
            entities.ecs.query_one_mut::<(&Identity, &Body, &Life, Option<&Ancestry>)>(entity).expect(STILL_THERE);
        let ancestry = ancestry.copied();
        let killer = killers.get(&organism.id).copied().filter(|_| cause == Cause::Killed);
        entities.despawn(organism.id, (entity, organism.layer));
        if organism.layer == Layer::Carcasses {
            continue;
        }
        match chosen {
            Some(cause) => journal.died_of(identity, species, body.position, &cause),
            None => journal.died(identity, species, body.position, cause, killer),
        }

        let numbers = &species[usize::from(identity.species)].numbers;
        let size = body.radius / numbers.radius;
        let meat = numbers.meat * (size * size);
        if organism.layer == Layer::Animals && cause != Cause::Removed && meat > 0.0 && scenario.rules().life_cycle {
            let energy = Energy { amount: meat, capacity: meat };
            let mut parts = EntityBuilder::new();
            parts.add_bundle((Carcass, identity, body, energy, life, Slot::default()));
            ancestry.into_iter().for_each(|ancestry| _ = parts.add(ancestry));
            entities.spawn(organism.id, Layer::Carcasses, parts.build());
        }
    }
}
