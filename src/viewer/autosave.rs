//! Keeps the document and the editor's drafts as they change. It works from the last frame, so it never waits for a tick.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::platform::{Instant, KeptItem, KeptWork, Standing, WorkStore};
use super::session::Frame;
use crate::{Error, Scenario};

/// Keeping aims to take one part in so many of the time.
const KEEPING_SHARE: u32 = 20;

/// The editor's text that has not been applied, by file.
pub(super) type Drafts = BTreeMap<String, String>;

#[derive(Clone)]
struct Snapshot {
    document: Scenario,
    origin: PathBuf,
    drafts: Drafts,
    standing: Standing,
}

impl Snapshot {
    fn is_same_as(&self, other: &Self) -> bool {
        self.document.is_clone_of(&other.document)
            && (&self.origin, &self.drafts, self.standing) == (&other.origin, &other.drafts, other.standing)
    }

    fn keep(&self, store: &mut WorkStore) -> Result<(), Error> {
        store.keep(|| KeptWork::of(&self.document, &self.origin, self.drafts.clone()), self.standing)
    }
}

pub(super) struct Autosave {
    pub store: WorkStore,
    newest: Option<Snapshot>,
    is_pending: bool,
    next_keeping: Instant,
    /// How many of the world's saves it has seen, and the document at the last.
    saves: u64,
    saved: Option<Scenario>,
    has_warned: bool,
}

impl Autosave {
    pub fn new(store: WorkStore) -> Self {
        let next_keeping = Instant::now();
        Self { store, newest: None, is_pending: false, next_keeping, saves: 0, saved: None, has_warned: false }
    }

    pub fn is_pending(&self) -> bool {
        self.is_pending
    }

    /// Call on every frame. It fails only once for each time that keeping stops working.
    pub fn follow(&mut self, frame: &Frame, drafts: Drafts) -> Result<(), Error> {
        let standing = if frame.unsaved || !drafts.is_empty() { Standing::Unsaved } else { Standing::Unchanged };
        let now = Snapshot { document: frame.document.clone(), origin: frame.origin.name.clone(), drafts, standing };
        if std::mem::replace(&mut self.saves, frame.saves) < frame.saves
            && !self.saved.replace(now.document.clone()).is_some_and(|saved| saved.is_clone_of(&now.document))
        {
            // It is an item of its own, so that giving up later edits never costs it.
            Snapshot { standing: Standing::Saved, ..now.clone() }.keep(&mut self.store)?;
            self.store.move_on(None);
            (self.newest, self.next_keeping) = (None, Instant::now());
        }
        if !self.newest.as_ref().is_some_and(|newest| newest.is_same_as(&now)) {
            (self.newest, self.is_pending) = (Some(now), true);
        }
        if !self.is_pending || Instant::now() < self.next_keeping {
            return Ok(());
        }
        let outcome = self.flush();
        if std::mem::replace(&mut self.has_warned, outcome.is_err()) { Ok(()) } else { outcome }
    }

    /// Keeps the newest work now, even if it has been kept before.
    pub fn flush(&mut self) -> Result<(), Error> {
        let started = Instant::now();
        let outcome = self.newest.iter().try_for_each(|newest| newest.keep(&mut self.store));
        self.is_pending = false;
        let [shortest, longest] = WorkStore::WAITS;
        self.next_keeping = Instant::now() + (KEEPING_SHARE * started.elapsed()).clamp(shortest, longest);
        outcome.map_err(|error| error.reworded(|cause| format!("Unsaved work cannot be kept, so save it: {cause}")))
    }

    /// Call when the world is closed. If the `next` is unsaved work from the list, it goes on in that item's place.
    pub fn close(&mut self, keeps_edits: bool, next: Option<&KeptItem>) {
        if !keeps_edits {
            self.store.forget();
        } else if self.is_pending {
            // A failure has been told, or leaves in the list what was there.
            drop(self.flush());
        }
        self.store.move_on(next.filter(|item| item.standing == Standing::Unsaved));
        (self.newest, self.is_pending, self.saves, self.saved) = (None, false, 0, None);
    }
}
