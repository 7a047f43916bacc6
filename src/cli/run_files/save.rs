//! `--save`, with a history for the window's charts.

use std::path::Path;

use super::run_file::RunFile;
use crate::experiment::{Recorder, Retention};
use crate::files::OutputFile;
use crate::tooling::Attachments;
use crate::{Error, Simulation};

/// Keeps sampling cheap.
const MIN_STRIDE: u64 = 10;
const MAX_SAMPLES: usize = 400;

pub(super) struct SaveFile {
    file: OutputFile,
    recorder: Recorder,
}

impl SaveFile {
    pub fn create(path: &Path, simulation: &Simulation) -> Result<Self, Error> {
        let recorder = Recorder::new(simulation, MIN_STRIDE, Retention::Thinned(MAX_SAMPLES));
        Ok(Self { file: OutputFile::create(path)?, recorder })
    }
}

impl RunFile for SaveFile {
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        self.recorder.record(simulation);
        Ok(())
    }

    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<(), Error> {
        let samples = [&simulation.saved_history(), self.recorder.samples()].concat();
        simulation
            .save_to(self.file, Attachments::default().with_history(&samples, simulation.tick(), simulation.scenario()))
    }
}
