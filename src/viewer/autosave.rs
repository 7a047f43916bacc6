//! Autosaves the document and the editor's drafts. It reads the last frame, so it never waits for a tick.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::platform::{Instant, KeptItem, KeptWork, SaveStatus, WorkStore};
use super::session::Frame;
use crate::{Error, Scenario};

/// Autosaving aims to take 1/n of the time.
const TIME_SHARE: u32 = 20;

/// The editor's text that has not been applied, by file.
pub(super) type Drafts = BTreeMap<String, String>;

#[derive(Clone)]
struct WorkState {
    document: Scenario,
    origin: PathBuf,
    drafts: Drafts,
    status: SaveStatus,
}

impl WorkState {
    fn is_same_as(&self, other: &Self) -> bool {
        self.document.is_clone_of(&other.document)
            && (&self.origin, &self.drafts, self.status) == (&other.origin, &other.drafts, other.status)
    }

    fn keep(&self, store: &mut WorkStore) -> Result<(), Error> {
        store.keep(|| KeptWork::of(&self.document, &self.origin, self.drafts.clone()), self.status)
    }
}

pub(super) struct Autosave {
    pub store: WorkStore,
    newest: Option<WorkState>,
    is_pending: bool,
    next_write: Instant,
    /// The number of saves seen, and the document at the last one.
    saves: u64,
    saved: Option<Scenario>,
    has_warned: bool,
}

impl Autosave {
    pub fn new(store: WorkStore) -> Self {
        let next_write = Instant::now();
        Self { store, newest: None, is_pending: false, next_write, saves: 0, saved: None, has_warned: false }
    }

    pub fn is_pending(&self) -> bool {
        self.is_pending
    }

    /// Call on every frame. A persistent failure is reported only once.
    pub fn follow(&mut self, frame: &Frame, drafts: Drafts) -> Result<(), Error> {
        let status = if frame.unsaved || !drafts.is_empty() { SaveStatus::Unsaved } else { SaveStatus::Unchanged };
        let now = WorkState { document: frame.document.clone(), origin: frame.origin.name.clone(), drafts, status };
        if std::mem::replace(&mut self.saves, frame.saves) < frame.saves
            && !self.saved.replace(now.document.clone()).is_some_and(|saved| saved.is_clone_of(&now.document))
        {
            // Stored as a separate item, so that discarding later edits cannot lose it.
            WorkState { status: SaveStatus::Saved, ..now.clone() }.keep(&mut self.store)?;
            self.store.move_on(None);
            (self.newest, self.next_write) = (None, Instant::now());
        }
        if !self.newest.as_ref().is_some_and(|newest| newest.is_same_as(&now)) {
            (self.newest, self.is_pending) = (Some(now), true);
        }
        if !self.is_pending || Instant::now() < self.next_write {
            return Ok(());
        }
        let outcome = self.flush();
        if std::mem::replace(&mut self.has_warned, outcome.is_err()) { Ok(()) } else { outcome }
    }

    /// Writes now, even if nothing has changed.
    pub fn flush(&mut self) -> Result<(), Error> {
        let started = Instant::now();
        let outcome = self.newest.iter().try_for_each(|newest| newest.keep(&mut self.store));
        self.is_pending = false;
        let [shortest, longest] = WorkStore::WAITS;
        self.next_write = Instant::now() + (TIME_SHARE * started.elapsed()).clamp(shortest, longest);
        outcome.map_err(|error| error.reworded(|cause| format!("Unsaved work cannot be kept, so save it: {cause}")))
    }

    /// Call when the world closes. If `next` is unsaved work from the list, later autosaves replace that item.
    pub fn close(&mut self, keeps_edits: bool, next: Option<&KeptItem>) {
        if !keeps_edits {
            self.store.forget();
        } else if self.is_pending {
            // On failure, the previous autosave remains.
            drop(self.flush());
        }
        self.store.move_on(next.filter(|item| item.status == SaveStatus::Unsaved));
        (self.newest, self.is_pending, self.saves, self.saved) = (None, false, 0, None);
    }
}
