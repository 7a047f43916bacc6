//! The collection, in the browser. `web/page/creature-store.js` stores it, and tells the user if that fails.

use std::cell::RefCell;
use std::sync::Arc;

use super::messages::Outgoing;
use crate::Error;
use crate::viewer::platform::stored_creature::StoredCreature;

thread_local! {
    static ITEMS: RefCell<Arc<[StoredCreature]>> = RefCell::default();
}

pub(super) fn receive(items: Vec<StoredCreature>) {
    ITEMS.set(items.into());
}

/// Mirrors the desktop's. The page answers each message with the whole list.
pub(crate) struct CreatureStore;

impl CreatureStore {
    pub fn usual() -> Self {
        Self
    }

    pub fn items(&self) -> Arc<[StoredCreature]> {
        ITEMS.with_borrow(Arc::clone)
    }

    pub fn refresh(&mut self) {
        Outgoing::ListCreatures.send();
    }

    pub fn keep(&mut self, StoredCreature { id, text }: &StoredCreature, replacing: Option<&str>) -> Result<(), Error> {
        Outgoing::KeepCreature { id, replacing }.send_with(text.as_bytes());
        Ok(())
    }

    pub fn throw_away(&mut self, id: &str) -> Result<(), Error> {
        Outgoing::ThrowAwayCreature { id }.send();
        Ok(())
    }
}
