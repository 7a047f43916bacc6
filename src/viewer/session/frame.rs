//! One moment of the world as plain data, and its way to the window.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::chronicle::Chronicle;
use super::readings::Readings;
use super::selected::Selected;
use super::timeline::Change;
use crate::Scenario;
use crate::picture::Scene;
use crate::scenario::spec::TrailsSpec;
use crate::simulation::{Origin, PHASES, Sample};
use crate::viewer::platform::Instant;

/// All that the window shows of one moment.
pub(crate) struct Frame {
    pub scene: Scene,
    pub scenario: Scenario,
    pub origin: Origin,
    /// Each link spells its ends as the nodes do.
    pub trails: Arc<TrailsSpec>,
    pub now: Sample,
    pub readings: Readings,
    pub chronicle: Chronicle,
    pub selected: Option<Selected>,
    /// The first tick and the furthest reached.
    pub span: [u64; 2],
    pub seeking: Option<u64>,
    pub changes: Vec<Change>,
    pub can_redo: bool,
    pub unsaved: bool,
    pub rewind_bytes: usize,
    /// Why files on disk could not be taken up.
    pub problems: Vec<String>,
    pub faults: Vec<String>,
    /// Why the next tick could not be run.
    pub failure: Option<String>,
    /// Whether the world's script has ended the run.
    pub has_stopped: bool,
    /// Recent means, in seconds.
    pub phase_times: [f64; PHASES.len()],
    /// Goes up whenever another world is opened.
    pub opening: u64,
    /// How many requests it reflects.
    pub(super) answered: u64,
    /// When the last tick ended, and how long until the next should.
    pub(super) ticked: Instant,
    pub(super) period: Duration,
}

impl Frame {
    /// How much of the last tick's movement to show by now, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.period.is_zero() { 1.0 } else { self.ticked.elapsed().div_duration_f64(self.period).min(1.0) }
    }
}

/// The newest frame that the window has not taken.
#[derive(Default)]
pub(super) struct Mailbox(Mutex<Option<Frame>>);

impl Mailbox {
    pub(super) fn lock(&self) -> MutexGuard<'_, Option<Frame>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
