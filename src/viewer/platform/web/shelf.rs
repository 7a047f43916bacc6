//! The tab's world, kept in the browser so that a reload brings it back.

use std::sync::Arc;
use std::time::Duration;

use super::post::Outgoing;
use crate::Error;
use crate::viewer::platform::unsaved::Unsaved;

/// What another visit left behind.
#[derive(Clone, Debug)]
pub(crate) struct Abandoned {
    pub work: Arc<Unsaved>,
}

impl Abandoned {
    pub fn throw_away(&self) {
        Outgoing::ThrowAway.send();
    }
}

/// The default keeps nothing.
#[derive(Default)]
pub(crate) struct Shelf {
    is_in_use: bool,
    /// The world that the address gives, which need not be kept. It is the first that is offered.
    addressed: Option<Vec<u8>>,
}

impl Shelf {
    /// A reload gives no warning, and may come at any moment.
    pub const EVERY: Duration = Duration::ZERO;
    /// A page cannot open a file again by itself.
    pub const KEEPS_SAVED_WORK: bool = true;

    pub(super) fn empty() -> Self {
        Self { is_in_use: true, addressed: None }
    }

    pub(super) fn holding_work() -> Self {
        Self { is_in_use: true, addressed: Some(Vec::new()) }
    }

    pub fn keep(&mut self, work: &Unsaved, is_unsaved: bool) -> Result<(), Error> {
        let bytes = work.bytes();
        if !is_unsaved && *self.addressed.get_or_insert_with(|| bytes.clone()) == bytes {
            self.clear();
        } else if self.is_in_use {
            self.addressed.get_or_insert_default();
            Outgoing::Keep { is_unsaved }.send_with(&bytes);
        }
        Ok(())
    }

    pub fn take_over(&mut self, _: Abandoned) {
        Outgoing::TakeOver.send();
    }

    pub fn clear(&mut self) {
        if self.is_in_use {
            Outgoing::Forget.send();
        }
    }
}
