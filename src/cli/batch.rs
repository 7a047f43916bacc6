//! Many runs on all threads, under one progress bar.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;

use super::console::{progress_bar, warn};
use super::reporter::Reporter;
use super::signals::is_stopped;
use super::strict::Strict;
use crate::sort::sort_by_key;
use crate::tooling::fault_identity;
use crate::{Error, Simulation};

/// The limit on distinct faults printed. The tables count them all.
const MAX_FAULTS: usize = 200;

pub(super) struct Batch {
    bar: ProgressBar,
    faults_shown: Mutex<HashSet<String>>,
}

impl Batch {
    /// Runs `work` on each of `runs`, until an error or a stop signal. `unit` labels the progress bar.
    pub fn run<Output: Send>(
        runs: &[usize],
        unit: &str,
        work: impl Fn(usize, &Self) -> Result<Output, Error> + Sync,
    ) -> Result<Vec<Output>, Error> {
        let batch = Self { bar: progress_bar(runs.len() as u64, unit), faults_shown: Mutex::default() };
        batch.bar.tick();
        let next = AtomicUsize::new(0);
        // One loop a thread, so that a thread waiting inside a tick never starts a second run on top
        // of its first. Threads left without a run help with the ticks of the others.
        let by_thread = rayon::broadcast(|_| {
            let mut outputs = Vec::new();
            while let Some(&run) = runs.get(next.fetch_add(1, Relaxed)).filter(|_| !is_stopped()) {
                outputs.push((run, work(run, &batch).inspect_err(|_| next.store(runs.len(), Relaxed))));
                batch.bar.inc(1);
            }
            outputs
        });
        batch.bar.finish_and_clear();
        let mut outputs: Vec<_> = by_thread.into_iter().flatten().collect();
        sort_by_key(&mut outputs, |&(run, _)| run);
        outputs.into_iter().map(|(_, output)| output).collect()
    }

    /// The per-tick callback that prints a run's faults and warnings. `locate` maps their file paths.
    pub fn listener(
        &self,
        name: String,
        strict: Strict,
        locate: impl Fn(&str) -> String,
    ) -> impl FnMut(&Simulation) -> Result<(), Error> {
        let mut reporter = Reporter::of_run(name);
        move |world| {
            strict.check(world).map_err(|error| error.reworded(|text| locate(&text)))?;
            reporter.on_tick(world).iter().for_each(|line| self.report(&locate(line)));
            Ok(())
        }
    }

    /// Shows a fault or a warning once, however many runs meet it.
    pub fn report(&self, fault: &str) {
        let mut shown = self.faults_shown.lock().unwrap_or_else(PoisonError::into_inner);
        if shown.len() <= MAX_FAULTS && shown.insert(fault_identity(fault)) {
            let rest = "There are more faults and warnings than can be shown; the tables count every fault.";
            self.bar.suspend(|| warn(if shown.len() > MAX_FAULTS { rest } else { fault }));
        }
    }
}
