//! Records a GIF in the background, from a copy of the world.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use super::system::{in_slices, saving};
use crate::files::{OutputFile, file_error};
use crate::picture::{GifRecorder, OffscreenRenderer, SceneBuilder, ViewOptions};
use crate::{Error, Rect, Simulation};

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub path: PathBuf,
    pub area: Rect,
    /// The longer side, in pixels.
    pub size: usize,
    pub ticks: u64,
    pub progress: Arc<RecordingProgress>,
}

#[derive(Debug, Default)]
pub(crate) struct RecordingProgress {
    ticks: AtomicU64,
    is_stopped: AtomicBool,
    is_over: AtomicBool,
}

impl RecordingProgress {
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

impl Recording {
    /// Calls `when_done` with the GIF's path.
    pub fn start(
        self,
        mut world: Simulation,
        options: ViewOptions,
        when_done: impl FnOnce(Result<PathBuf, Error>) + Send + 'static,
    ) {
        let (progress, mut begun) = (Arc::clone(&self.progress), None);
        let mut renderer = OffscreenRenderer {
            scenes: SceneBuilder::new(options),
            area: self.area,
            size: self.size,
            has_legend: true,
        };
        in_slices(
            move || self.record_a_tick(&mut renderer, &mut world, &mut begun),
            move |outcome| {
                when_done(outcome);
                progress.is_over.store(true, SeqCst);
            },
        );
    }

    fn record_a_tick(
        &self,
        renderer: &mut OffscreenRenderer,
        world: &mut Simulation,
        begun: &mut Option<(OutputFile, GifRecorder<Vec<u8>>)>,
    ) -> Result<Option<PathBuf>, Error> {
        let failed = |cause| file_error(&self.path, cause);
        let (file, mut recorder) = match begun.take() {
            Some(begun) => begun,
            None => (
                OutputFile::create(&self.path)?,
                GifRecorder::begin(renderer, world, self.ticks, Vec::new()).map_err(failed)?,
            ),
        };
        if recorder.is_over() {
            let bytes = recorder.finish().map_err(failed)?;
            return saving(&self.path, || file.finish_with(&bytes)).map(|((), path)| Some(path));
        }
        recorder.advance(renderer, world, |_| !self.progress.is_stopped.load(SeqCst)).map_err(failed)?;
        self.progress.ticks.fetch_add(1, SeqCst);
        *begun = Some((file, recorder));
        Ok(None)
    }
}
