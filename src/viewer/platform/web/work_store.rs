//! Work kept in the browser, for a reload and for later visits. `web/page/work-store.js` stores it.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use super::messages::{Listed, Outgoing};
use crate::Error;
use crate::viewer::platform::kept_work::{KeptItem, KeptWork, SaveStatus};

thread_local! {
    static ITEMS: RefCell<Arc<[KeptItem]>> = RefCell::default();
}

pub(super) fn receive(listed: Vec<Listed>) {
    let item = |it: Listed| KeptItem::new(it.id, it.work.into(), Duration::from_millis(it.age), it.status, it.holder);
    ITEMS.set(listed.into_iter().map(item).collect());
}

/// Mirrors the desktop's. An embedded page ignores its messages.
pub(crate) struct WorkStore {
    /// Whether the URL gives the open world, which then needs no autosave until it changes.
    pub(super) is_from_url: bool,
}

impl WorkStore {
    /// A reload gives no warning, and may come at any moment.
    pub const WAITS: [Duration; 2] = [Duration::ZERO, Duration::from_millis(300)];

    pub fn items(&self) -> Arc<[KeptItem]> {
        ITEMS.with_borrow(Arc::clone)
    }

    pub fn refresh(&mut self) {
        Outgoing::ListKept.send();
    }

    /// A page cannot open a file again by itself, so it keeps even a world that is unchanged.
    pub fn keep(&mut self, work: impl FnOnce() -> KeptWork, status: SaveStatus) -> Result<(), Error> {
        match status {
            SaveStatus::Unchanged if self.is_from_url => self.forget(),
            _ => Outgoing::Keep { status }.send_with(&work().bytes()),
        }
        Ok(())
    }

    pub fn forget(&mut self) {
        Outgoing::Forget.send();
    }

    pub fn move_on(&mut self, item: Option<&KeptItem>) {
        self.is_from_url = false;
        Outgoing::MoveOn { id: item.map(|item| item.id.as_str()) }.send_with(item.map_or(&[], |item| &item.bytes));
    }

    pub fn throw_away(&mut self, id: &str) {
        Outgoing::ThrowAway { id }.send();
        self.refresh();
    }
}
