//! One run of a world: its timeline, and each version of its document that undo can bring back.

use std::sync::Arc;

use super::log::RunLog;
use super::timeline::{Change, MEMORY_BOUND, Timeline};
use crate::tooling::{Document, Files, Start};
use crate::{Edit, Error};

const MAX_VERSIONS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct UndoStep {
    pub label: String,
    pub source: EditSource,
}

/// Where a step's scripts came from, which decides what undoing it does to their files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum EditSource {
    /// It wrote no file.
    #[default]
    Memory,
    /// The editor applied them, and wrote those that have files.
    Editor,
    Disk,
}

impl UndoStep {
    pub fn in_memory(label: String) -> Self {
        Self { label, source: EditSource::Memory }
    }
}

struct Version {
    step: UndoStep,
    serial: u64,
    document: Document,
    changes: Vec<Arc<Change>>,
}

pub(super) struct Run {
    pub timeline: Timeline,
    pub log: RunLog,
    /// Why the `setup` of the world's script failed. The world then stays at its start.
    pub failure: Option<Error>,
    /// The serial of the last saved edit, or 0. `None` if even the start is unsaved.
    pub saved: Option<u64>,
    /// Oldest first: the initial version, up to the current one.
    versions: Vec<Version>,
    undone: Vec<Version>,
    serials: u64,
}

impl Run {
    pub fn new(start: Start, step: UndoStep, is_in_a_file: bool) -> Self {
        Self {
            log: RunLog::new(&start.world, start.shortfall()),
            timeline: Timeline::new(start.world),
            failure: start.failure,
            saved: is_in_a_file.then_some(0),
            versions: vec![Version { step, serial: 0, document: start.document, changes: Vec::new() }],
            undone: Vec::new(),
            serials: 0,
        }
    }

    pub fn first_step(&self) -> &UndoStep {
        &self.versions[0].step
    }

    /// With every edit, even those made after the world's tick.
    pub fn document(&self) -> &Document {
        &self.versions[self.versions.len() - 1].document
    }

    /// With only the edits up to `tick`, unless that version has been dropped.
    pub fn document_at(&self, tick: u64) -> Option<&Document> {
        let serial = self.last_serial(tick);
        self.versions.iter().find(|version| version.serial == serial).map(|version| &version.document)
    }

    /// The serial of the last edit up to `tick`, or 0.
    pub fn last_serial(&self, tick: u64) -> u64 {
        self.timeline.changes_split_at(tick).0.iter().rev().find_map(|change| change.serial).unwrap_or(0)
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.last_serial(u64::MAX))
    }

    /// Applies `scripts` and then `edits` to the world and the document, atomically. Edits replace any after this tick.
    pub fn change(&mut self, step: UndoStep, scripts: Option<Files>, edits: Vec<Edit>) -> Result<(), Error> {
        let (mut world, serial) = (self.timeline.world().clone(), self.serials + 1);
        let (tick, label) = (world.tick(), step.label.clone());
        let (earlier, later) = self.timeline.changes_split_at(tick);
        let takes_scripts = scripts.is_some() || later.iter().any(|change| change.serial.is_none());
        let files = scripts.unwrap_or_else(|| self.document().scenario().files.clone());
        let base = if edits.is_empty() || later.is_empty() { Some(self.document()) } else { self.document_at(tick) };
        let base = base.ok_or_else(|| Error::refused("too many edits came after this tick; go to a later one"))?;

        let (mut document, mut changes) = (base.with_files(files.clone()), earlier.to_vec());
        if takes_scripts {
            let reload = Edit::reload(files.texts);
            world.apply(&reload)?;
            let label = if edits.is_empty() { label.clone() } else { "Took up the newest scripts".to_owned() };
            changes.push(Arc::new(Change { tick, label, serial: None, edits: vec![reload] }));
        }
        for edit in &edits {
            document = document.edited(&mut world, edit, self.timeline.start())?;
        }
        if edits.is_empty() {
            changes.extend(later.iter().filter(|change| change.serial.is_some()).cloned());
        } else {
            changes.push(Arc::new(Change { tick, label, serial: Some(serial), edits }));
        }

        self.timeline.branch(world, changes.clone());
        self.log.forget_after(tick);
        self.versions.push(Version { step, serial, document, changes });
        (self.serials, self.undone) = (serial, Vec::new());
        self.drop_early_versions();
        Ok(())
    }

    /// Merges the oldest steps, always keeping the initial version.
    fn drop_early_versions(&mut self) {
        while self.versions.len() > MAX_VERSIONS || (self.versions.len() > 3 && self.bytes() > MEMORY_BOUND / 2) {
            self.versions.remove(1);
            self.versions[1].step = UndoStep::in_memory("The earliest edits".to_owned());
        }
    }

    pub fn bytes(&self) -> usize {
        self.versions.iter().chain(&self.undone).map(|version| version.document.bytes()).sum()
    }

    pub fn can_undo(&self) -> bool {
        self.versions.len() > 1
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Returns the undone step, and the tick to seek to.
    pub fn undo(&mut self) -> Option<(UndoStep, u64)> {
        let undone = self.versions.pop_if(|version| version.serial > 0)?;
        let step = undone.step.clone();
        self.undone.push(undone);
        Some((step, self.follow_version()))
    }

    pub fn redo(&mut self) -> Option<(UndoStep, u64)> {
        let redone = self.undone.pop()?;
        let step = redone.step.clone();
        self.versions.push(redone);
        Some((step, self.follow_version()))
    }

    fn follow_version(&mut self) -> u64 {
        let tick = self.timeline.rewrite(self.versions[self.versions.len() - 1].changes.clone());
        self.log.forget_after(tick);
        tick
    }
}
