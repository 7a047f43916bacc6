//! Keeps the document and the editor's drafts as they change. It works from the last frame, so it never waits for a tick.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::platform::{Instant, KeptWork, Standing, WorkStore};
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
    /// Whether the world came back as work that had been saved.
    was_saved: bool,
    /// As it was last saved, which giving up later edits goes back to.
    saved: Option<Snapshot>,
    has_warned: bool,
}

impl Autosave {
    pub fn new(store: WorkStore, was_saved: bool) -> Self {
        let next_keeping = Instant::now();
        Self { store, newest: None, is_pending: false, next_keeping, was_saved, saved: None, has_warned: false }
    }

    pub fn is_pending(&self) -> bool {
        self.is_pending
    }

    /// Call on every frame. It fails only once for each time that keeping stops working.
    pub fn follow(&mut self, frame: &Frame, drafts: Drafts) -> Result<(), Error> {
        let standing = match frame.unsaved || !drafts.is_empty() {
            true => Standing::Unsaved,
            false if frame.has_been_saved || self.was_saved => Standing::Saved,
            false => Standing::Unchanged,
        };
        let now = Snapshot { document: frame.document.clone(), origin: frame.origin.name.clone(), drafts, standing };
        if !self.newest.as_ref().is_some_and(|newest| newest.is_same_as(&now)) {
            if standing == Standing::Saved {
                self.saved = Some(now.clone());
            }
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

    /// Call when the world is closed. The next takes the place of the kept item with the id `next`.
    pub fn close(&mut self, keeps_edits: bool, next: Option<&str>) {
        // A failure has been told, or leaves in the list what was there.
        match (keeps_edits, self.saved.take()) {
            (true, _) if self.is_pending => drop(self.flush()),
            (true, _) => {}
            (false, Some(saved)) => drop(saved.keep(&mut self.store)),
            (false, None) => self.store.forget(),
        }
        self.store.move_on(next);
        (self.newest, self.is_pending, self.was_saved) = (None, false, false);
    }
}
