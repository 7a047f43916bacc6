//! The world on a thread of its own, so that a slow tick never holds up the window.
//!
//! The window sends [`Request`]s and takes [`Frame`]s of plain data. It holds no simulation, so
//! watching cannot change a history.

mod chronicle;
mod host;
mod runner;
mod subject;
#[cfg(test)]
mod tests;
mod timeline;
mod watched;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub(super) use chronicle::Chronicle;
pub(super) use subject::Subject;
pub(super) use timeline::{Change, MEMORY_BOUND};

use crate::organism::Id;
use crate::picture::Scene;
use crate::scenario::Setting;
use crate::scenario::spec::TrailsSpec;
use crate::simulation::{Edit, Origin, PHASES, Sample, thread_pool};
use crate::{Error, Scenario, Simulation};

#[derive(Clone, Debug)]
pub(super) enum Request {
    /// Ticks a second, or `None` to pause.
    Pace(Option<f64>),
    Seek(u64),
    /// Seeks this many ticks on, or back.
    Skip(i64),
    Select(Option<Id>),
    /// One undoable step, and a few words for it.
    Change(String, Vec<Edit>),
    Undo,
    Redo,
    /// Starts the scenario again, with the settings made so far and these.
    Restart(Vec<Setting>),
    Open(Origin),
    Save(PathBuf),
    SaveScenario(PathBuf),
}

/// Something to tell the user once.
#[derive(Debug)]
pub(super) enum Notice {
    Done(String),
    Refused(String),
    /// The world was saved here.
    Saved(PathBuf),
    /// Another world has taken the place of the last, or the same has started again.
    Begun,
    /// The scenario has changed on disk, but reloading it would lose edits.
    Outdated,
}

/// All that the window shows of one moment.
pub(super) struct Frame {
    pub scene: Scene,
    pub scenario: Scenario,
    pub origin: Origin,
    pub trails: TrailsSpec,
    pub now: Sample,
    pub chronicle: Chronicle,
    pub subject: Option<Subject>,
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
    /// Recent means, in seconds.
    pub phase_times: [f64; PHASES.len()],
    /// Goes up whenever another world is opened.
    pub opening: u64,
    /// How many requests it reflects.
    answered: u64,
    /// When the last tick ended, and how long until the next should.
    ticked: Instant,
    period: Duration,
}

impl Frame {
    /// How much of the last tick's movement to show by now, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.period.is_zero() { 1.0 } else { self.ticked.elapsed().div_duration_f64(self.period).min(1.0) }
    }
}

/// The newest frame that the window has not taken.
#[derive(Default)]
struct Mailbox(Mutex<Option<Frame>>);

impl Mailbox {
    fn lock(&self) -> std::sync::MutexGuard<'_, Option<Frame>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Session {
    pub frame: Arc<Frame>,
    pub notices: Receiver<Notice>,
    requests: Sender<Request>,
    asked: u64,
    mailbox: Arc<Mailbox>,
    thread: JoinHandle<()>,
}

impl Session {
    /// The world starts paused.
    pub fn start(world: Simulation, origin: Origin) -> Result<Self, Error> {
        let ((requests, inbox), (outbox, notices)) = (mpsc::channel(), mpsc::channel());
        let mut host = host::Host::new(world, origin, outbox);
        host.warn_of_outdated_script();
        let (frame, mailbox) = (Arc::new(host.frame()), Arc::<Mailbox>::default());
        let runner = runner::Runner::new(host, inbox, Arc::clone(&mailbox));
        // A pool of its own, so that the panels' pictures never queue behind a tick.
        let pool = thread_pool(0)?;
        let thread = std::thread::spawn(move || pool.install(|| runner.run()));
        Ok(Self { frame, notices, requests, asked: 0, mailbox, thread })
    }

    pub fn ask(&mut self, request: Request) {
        self.asked += u64::from(self.requests.send(request).is_ok());
    }

    /// Takes the newest frame, and says whether there was one.
    pub fn refresh(&mut self) -> bool {
        let newest = self.mailbox.lock().take();
        newest.map(|frame| self.frame = Arc::new(frame)).is_some()
    }

    /// Whether the frame is still behind something that was asked for.
    pub fn is_busy(&self) -> bool {
        self.is_answering() || self.frame.seeking.is_some()
    }

    pub fn is_answering(&self) -> bool {
        self.frame.answered < self.asked
    }

    pub fn has_crashed(&self) -> bool {
        self.thread.is_finished()
    }
}
