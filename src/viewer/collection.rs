//! The creatures that the user has kept.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::platform::{CreatureStore, StoredCreature};
use crate::words::file_stem;
use crate::{Creature, Error};

#[derive(Clone)]
pub(super) struct KeptCreature {
    pub stored: StoredCreature,
    pub creature: Result<Creature, Error>,
}

pub(super) struct Collection {
    store: CreatureStore,
    /// The store's list, from which `items` were read.
    listed: Arc<[StoredCreature]>,
    items: Vec<KeptCreature>,
}

impl Collection {
    pub fn new(store: CreatureStore) -> Self {
        Self { store, listed: Arc::default(), items: Vec::new() }
    }

    /// Newest first. Each file is parsed only once.
    pub fn items(&mut self) -> &[KeptCreature] {
        let listed = self.store.items();
        if !Arc::ptr_eq(&listed, &self.listed) {
            let read = |stored: &StoredCreature| {
                let known = self.items.iter().find(|known| known.stored.text == stored.text);
                let creature = known.map_or_else(|| Creature::from_json(&stored.text), |known| known.creature.clone());
                KeptCreature { stored: stored.clone(), creature }
            };
            (self.items, self.listed) = (listed.iter().map(read).collect(), listed);
        }
        &self.items
    }

    /// Rereads the store, which another window may have changed.
    pub fn refresh(&mut self) {
        self.store.refresh();
    }

    pub fn id_of(&mut self, creature: &Creature) -> Option<String> {
        self.items().iter().find(|item| item.creature.as_ref() == Ok(creature)).map(|item| item.stored.id.clone())
    }

    /// A creature that is already in the collection is not duplicated.
    pub fn keep(&mut self, creature: &Creature, replacing: Option<&Creature>) -> Result<(), Error> {
        let text = creature.to_json();
        let id = format!("{}-{:016x}.creature.json", file_stem(creature.name()), xxh3_64(text.as_bytes()));
        let id = self.id_of(creature).unwrap_or(id);
        let replacing = replacing.and_then(|earlier| self.id_of(earlier)).filter(|earlier| *earlier != id);
        self.store.keep(&StoredCreature { id, text: text.into() }, replacing.as_deref())
    }

    pub fn throw_away(&mut self, id: &str) -> Result<(), Error> {
        self.store.throw_away(id)
    }
}
