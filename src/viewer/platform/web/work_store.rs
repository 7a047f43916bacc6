//! Work kept in the browser, for a reload and for later visits. `web/page/work-store.js` stores it.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use super::post::{Listed, Outgoing};
use crate::Error;
use crate::viewer::platform::kept_work::{KeptItem, KeptWork, Standing};

thread_local! {
    static ITEMS: RefCell<Arc<[KeptItem]>> = RefCell::default();
}

/// Takes the page's answer to [`WorkStore::refresh`].
pub(super) fn receive(listed: Vec<Listed>) {
    let item = |it: Listed| KeptItem::new(it.id, it.work.into(), Duration::from_millis(it.age), it.standing, it.holder);
    ITEMS.set(listed.into_iter().map(item).collect());
}

/// Its methods are those of the desktop's. An embedded page ignores its letters.
pub(crate) struct WorkStore {
    /// Whether the address gives the world that is open, which then needs no keeping until it changes.
    pub(super) is_addressed: bool,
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
    pub fn keep(&mut self, work: impl FnOnce() -> KeptWork, standing: Standing) -> Result<(), Error> {
        match standing {
            Standing::Unchanged if self.is_addressed => self.forget(),
            _ => Outgoing::Keep { standing }.send_with(&work().bytes()),
        }
        Ok(())
    }

    pub fn forget(&mut self) {
        Outgoing::Forget.send();
    }

    pub fn move_on(&mut self, item: Option<&KeptItem>) {
        self.is_addressed = false;
        Outgoing::MoveOn { id: item.map(|item| item.id.as_str()) }.send_with(item.map_or(&[], |item| &item.bytes));
    }

    pub fn throw_away(&mut self, id: &str) {
        Outgoing::ThrowAway { id }.send();
        self.refresh();
    }
}
