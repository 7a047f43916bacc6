//! A snapshot of the world for the window.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::log::RunLog;
use super::selected::Selected;
use super::timeline::Change;
use crate::experiment::Histogram;
use crate::picture::Scene;
use crate::sort::CollectTree;
use crate::tooling::{Ancestor, Inherited, Lines, Origin, PHASES, Sample, TrailsSpec};
use crate::viewer::platform::Instant;
use crate::{Behaviours, Scenario, Simulation};

pub(crate) struct Frame {
    pub scene: Scene,
    /// As the world has it at this tick.
    pub scenario: Scenario,
    /// What a restart begins from, with each script's newest text.
    pub document: Scenario,
    pub origin: Origin,
    /// The scenario's file, if it has one.
    pub home: Option<PathBuf>,
    pub behaviours: Behaviours,
    /// With canonical node names.
    pub trails: Arc<TrailsSpec>,
    pub now: Arc<Sample>,
    /// By gene or trait name: those that the scenario's charts use, and the one that the window asked for.
    pub histograms: BTreeMap<String, (Inherited, Histogram)>,
    /// The family tree of the species that was asked for.
    pub ancestors: Vec<Ancestor>,
    pub log: RunLog,
    pub selected: Option<Selected>,
    /// The first tick and the furthest reached.
    pub span: [u64; 2],
    pub seeking: Option<u64>,
    pub changes: Vec<Arc<Change>>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether the scenario has changed on disk and has not been reloaded.
    pub is_outdated: bool,
    pub unsaved: bool,
    /// How often it has been saved since it was opened.
    pub saves: u64,
    pub rewind_bytes: usize,
    /// Errors from reloading files.
    pub problems: Vec<String>,
    /// Why the next tick could not be run.
    pub failure: Option<String>,
    /// Whether that is the `setup` of the world's script.
    pub has_failed_setup: bool,
    /// Whether the world's script has ended the run.
    pub has_stopped: bool,
    /// Recent means, in seconds.
    pub phase_times: [f64; PHASES.len()],
    /// Incremented when another world is opened.
    pub opening: u64,
    pub(super) own_lines: Arc<Lines>,
    /// The number of requests handled.
    pub(super) answered: u64,
    /// When the last tick ended, and how long until the next should.
    pub(super) ticked: Instant,
    pub(super) period: Duration,
}

impl Frame {
    /// The log's lines of descent, or the world's if those were cleared by an edit or are indexed by other species.
    pub fn lines(&self) -> &Lines {
        let are_unusable = self.log.lines.shares.is_empty() || self.log.lines_species != self.scenario.species.len();
        if are_unusable { &self.own_lines } else { &self.log.lines }
    }

    pub fn samples(&self) -> Vec<Arc<Sample>> {
        let mut samples = self.log.samples();
        match samples.binary_search_by_key(&self.now.tick, |sample| sample.tick) {
            Ok(at) => samples[at] = Arc::clone(&self.now),
            Err(at) => samples.insert(at, Arc::clone(&self.now)),
        }
        samples
    }

    /// How much of the last tick's movement to show by now, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.period.is_zero() { 1.0 } else { self.ticked.elapsed().div_duration_f64(self.period).min(1.0) }
    }
}

pub(super) fn histograms(world: &Simulation, asked_for: Option<&str>) -> BTreeMap<String, (Inherited, Histogram)> {
    let scenario = world.scenario();
    let names = scenario.spec.charts.values().filter_map(|chart| chart.histogram()).chain(asked_for);
    let histogram = |name: &str| {
        let of = Inherited::named(&scenario.species, name).ok()?;
        Some((name.to_owned(), (of, Histogram::of(world, of))))
    };
    names.filter_map(histogram).collect_tree()
}

/// The newest frame that the window has not taken.
#[derive(Default)]
pub(super) struct Mailbox(Mutex<Option<Frame>>);

impl Mailbox {
    pub(super) fn lock(&self) -> MutexGuard<'_, Option<Frame>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
