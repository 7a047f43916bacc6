//! Many runs on all threads, under one progress bar.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;

use super::console::{progress_bar, warn};
use super::remarks::Remarks;
use super::signals::is_stopped;
use super::strict::Strict;
use crate::tooling::fault_identity;
use crate::{Error, Simulation};

/// The most different faults that a batch shows. The tables count them all.
const MAX_FAULTS: usize = 200;

pub(super) struct Batch {
    bar: ProgressBar,
    faults_shown: Mutex<HashSet<String>>,
}

impl Batch {
    /// Does `work` on each of `runs`, until one fails or the process is told to stop. `unit` is what the bar calls them.
    pub fn run<Answer: Send>(
        runs: &[usize],
        unit: &str,
        work: impl Fn(usize, &Self) -> Result<Answer, Error> + Sync,
    ) -> Result<Vec<Answer>, Error> {
        let batch = Self { bar: progress_bar(runs.len() as u64, unit), faults_shown: Mutex::default() };
        batch.bar.tick();
        let next = AtomicUsize::new(0);
        // One loop a thread, so that a thread waiting inside a tick never starts a second run on top
        // of its first. Threads left without a run help with the ticks of the others.
        let by_thread = rayon::broadcast(|_| {
            let mut answers = Vec::new();
            while let Some(&run) = runs.get(next.fetch_add(1, Relaxed)).filter(|_| !is_stopped()) {
                answers.push((run, work(run, &batch).inspect_err(|_| next.store(runs.len(), Relaxed))));
                batch.bar.inc(1);
            }
            answers
        });
        batch.bar.finish_and_clear();
        let mut answers: Vec<_> = by_thread.into_iter().flatten().collect();
        answers.sort_by_key(|&(run, _)| run);
        answers.into_iter().map(|(_, answer)| answer).collect()
    }

    /// What to call after each tick of the run of this `name`, to show its faults and warnings. `locate` rewords them.
    pub fn listener(
        &self,
        name: String,
        strict: Strict,
        locate: impl Fn(&str) -> String,
    ) -> impl FnMut(&Simulation) -> Result<(), Error> {
        let mut remarks = Remarks::of_run(name);
        move |world| {
            strict.check(world).map_err(|error| error.reworded(|text| locate(&text)))?;
            remarks.on_tick(world).iter().for_each(|line| self.report(&locate(line)));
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
