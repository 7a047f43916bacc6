//! Recording a GIF from a copy of the world, beside the window.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use super::system::{in_slices, saving};
use crate::files::{OutputFile, file_error};
use crate::picture::{Film, Lens, Stage, Studio};
use crate::{Error, Rect, Simulation};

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
    pub fn start(
        self,
        mut world: Simulation,
        lens: Lens,
        when_done: impl FnOnce(Result<PathBuf, Error>) + Send + 'static,
    ) {
        let (progress, mut begun) = (Arc::clone(&self.progress), None);
        let mut studio = Studio { stage: Stage::through(lens), area: self.area, size: self.size, has_legend: true };
        in_slices(
            move || self.record_a_tick(&mut studio, &mut world, &mut begun),
            move |outcome| {
                when_done(outcome);
                progress.is_over.store(true, SeqCst);
            },
        );
    }

    fn record_a_tick(
        &self,
        studio: &mut Studio,
        world: &mut Simulation,
        begun: &mut Option<(OutputFile, Film<Vec<u8>>)>,
    ) -> Result<Option<PathBuf>, Error> {
        let failed = |cause| file_error(&self.path, cause);
        let (file, mut film) = match begun.take() {
            Some(begun) => begun,
            None => {
                (OutputFile::create(&self.path)?, Film::begin(studio, world, self.ticks, Vec::new()).map_err(failed)?)
            }
        };
        if film.is_over() {
            let bytes = film.finish().map_err(failed)?;
            return saving(&self.path, || file.finish_with(&bytes)).map(|((), path)| Some(path));
        }
        film.add_a_tick(studio, world, |_| !self.progress.is_stopped.load(SeqCst)).map_err(failed)?;
        self.progress.ticks.fetch_add(1, SeqCst);
        *begun = Some((file, film));
        Ok(None)
    }
}
