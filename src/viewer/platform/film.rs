//! Recording a GIF from a copy of the world, on threads of its own.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread;

use crate::files::OutputFile;
use crate::geometry::Rect;
use crate::picture::{Lens, Stage, Studio};
use crate::simulation::thread_pool;
use crate::{Error, Simulation};

#[derive(Clone, Debug)]
pub(crate) struct Shoot {
    pub path: PathBuf,
    pub area: Rect,
    /// The longer side, in pixels.
    pub size: usize,
    pub ticks: u64,
    pub progress: Arc<Progress>,
}

#[derive(Debug, Default)]
pub(crate) struct Progress {
    ticks: AtomicU64,
    is_stopped: AtomicBool,
    is_over: AtomicBool,
}

impl Progress {
    pub fn ticks(&self) -> u64 {
        self.ticks.load(SeqCst)
    }

    /// What has been recorded so far is kept.
    pub fn stop(&self) {
        self.is_stopped.store(true, SeqCst);
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(SeqCst)
    }
}

impl Shoot {
    /// Tells `when_done` where the film is.
    pub fn start(self, world: Simulation, lens: Lens, when_done: impl FnOnce(Result<PathBuf, Error>) + Send + 'static) {
        thread::spawn(move || {
            let record = || thread_pool(0)?.install(|| self.record(world, lens));
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(record));
            when_done(outcome.unwrap_or_else(|_| Err(Error::refused("the recording stopped on an internal error"))));
            self.progress.is_over.store(true, SeqCst);
        });
    }

    fn record(&self, mut world: Simulation, lens: Lens) -> Result<PathBuf, Error> {
        let mut studio = Studio { stage: Stage::through(lens), area: self.area, size: self.size, has_legend: true };
        let goes_on = |_: &Simulation| {
            self.progress.ticks.fetch_add(1, SeqCst);
            !self.progress.is_stopped.load(SeqCst)
        };
        let mut file = OutputFile::create(&self.path)?;
        studio.film(&mut world, self.ticks, goes_on, &mut file).map_err(|cause| file.error(cause))?;
        file.finish().map(|()| self.path.clone())
    }
}
