//! One layer of the snapshot, by species and id, for the world's script.

use std::collections::BTreeMap;

use hecs::Entity;

use super::{Id, Identity};

#[derive(Default)]
pub(crate) struct Listing {
    /// In order of id.
    by_species: BTreeMap<u16, Vec<(Id, Entity)>>,
    /// By the index of an entity. Asking hecs for one costs ten times as much.
    slots: Vec<u32>,
}

impl Listing {
    /// `bodies` are in order of slot.
    pub fn of(bodies: impl Iterator<Item = (Identity, Entity)>) -> Self {
        let mut listing = Self::default();
        for (slot, (Identity { id, species }, entity)) in (0..).zip(bodies) {
            let index = entity.id() as usize;
            listing.by_species.entry(species).or_default().push((id, entity));
            listing.slots.resize(listing.slots.len().max(index + 1), 0);
            listing.slots[index] = slot;
        }
        listing.by_species.values_mut().for_each(|list| list.sort_unstable_by_key(|&(id, _)| id));
        listing
    }

    /// Each species' members, or those of one species, in order of id.
    pub fn members(&self, only: Option<u16>) -> impl Iterator<Item = &(Id, Entity)> {
        self.by_species.range(only.map_or(0..=u16::MAX, |only| only..=only)).flat_map(|(_, members)| members)
    }

    /// The entity must be listed.
    pub fn slot_of(&self, entity: Entity) -> u32 {
        self.slots[entity.id() as usize]
    }
}
