//! One layer of the snapshot, by species and id, for the world's script.

use std::collections::BTreeMap;

use hecs::Entity;

use super::{Id, Identity};

/// Organisms by species.
#[derive(Default)]
pub(crate) struct Members(BTreeMap<u16, Vec<(Id, Entity)>>);

impl Members {
    pub fn add(&mut self, Identity { id, species }: Identity, entity: Entity) {
        self.0.entry(species).or_default().push((id, entity));
    }

    /// Those of each species in turn, or of only one.
    pub fn of(&self, only: Option<u16>) -> impl Iterator<Item = &(Id, Entity)> {
        self.0.range(only.map_or(0..=u16::MAX, |only| only..=only)).flat_map(|(_, members)| members)
    }
}

#[derive(Default)]
pub(crate) struct Listing {
    /// Within each species, in order of id.
    pub members: Members,
    /// Slots by entity index. Asking hecs for a slot costs ten times as much.
    slots: Vec<u32>,
}

impl Listing {
    /// `bodies` are in order of slot.
    pub fn of(bodies: impl Iterator<Item = (Identity, Entity)>) -> Self {
        let mut listing = Self::default();
        for (slot, (identity, entity)) in (0..).zip(bodies) {
            let index = entity.id() as usize;
            listing.members.add(identity, entity);
            listing.slots.resize(listing.slots.len().max(index + 1), 0);
            listing.slots[index] = slot;
        }
        listing.members.0.values_mut().for_each(|list| list.sort_unstable_by_key(|&(id, _)| id));
        listing
    }

    /// The entity must be listed.
    pub fn slot_of(&self, entity: Entity) -> u32 {
        self.slots[entity.id() as usize]
    }
}
