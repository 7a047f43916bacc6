//! Which values each run of a sweep gets. It is stored, so a key added here needs a default.

use serde::{Deserialize, Serialize};

use super::Axis;
use super::limits::{MOST_RUNS, MOST_SAMPLES};
use crate::scenario::Setting;

/// The runs of a sweep. They are numbered from 0 here, and from 1 wherever users see them: the
/// seed changes fastest, and the first axis slowest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub set: Vec<Setting>,
    pub vary: Vec<Axis>,
    /// This many of the first axes take their values together, as the columns of a table do. The rest are crossed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub listed: usize,
    pub seeds: usize,
    pub ticks: u64,
    /// Ticks between the samples of a time series.
    pub series: Option<u64>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Grid {
    /// Those from `first` on that multiply the runs. Of the listed ones, the last stands for all.
    pub(super) fn crossed(&self, first: usize) -> impl Iterator<Item = (usize, &Axis)> {
        self.vary.iter().enumerate().skip(first.max(self.listed.saturating_sub(1)))
    }

    pub(super) fn check_limits(&self) -> Result<(), String> {
        let runs = self.crossed(0).try_fold(self.seeds, |runs, (_, axis)| runs.checked_mul(axis.values.len()));
        let listed = self.vary.get(..self.listed);
        if listed.is_none_or(|listed| listed.iter().any(|axis| axis.values.len() != listed[0].values.len())) {
            Err("the listed values do not make a table".to_owned())
        } else if runs == Some(0) || self.series == Some(0) {
            Err("there is nothing to run".to_owned())
        } else if runs.is_none_or(|runs| runs > MOST_RUNS) {
            Err(format!("the values times the seeds come to more than the limit of {MOST_RUNS} runs"))
        } else if self.series.is_some_and(|every| self.ticks / every > MOST_SAMPLES) {
            let least = self.ticks.div_ceil(MOST_SAMPLES);
            Err(format!("a time series may have at most {MOST_SAMPLES} samples; use --series {least} or more"))
        } else {
            Ok(())
        }
    }

    pub fn combinations(&self) -> usize {
        self.crossed(0).map(|(_, axis)| axis.values.len()).product()
    }

    pub fn runs(&self) -> usize {
        self.combinations() * self.seeds
    }

    /// How many runs pass before this axis takes its next value.
    pub(super) fn stride(&self, axis: usize) -> usize {
        self.crossed((axis + 1).max(self.listed)).map(|(_, later)| later.values.len()).product::<usize>() * self.seeds
    }

    /// Each axis's path, with its value in this run.
    pub fn values(&self, run: usize) -> impl Iterator<Item = (&str, &str)> {
        self.vary.iter().enumerate().map(move |(index, Axis { path, values })| {
            (path.as_str(), values[run / self.stride(index) % values.len()].as_str())
        })
    }

    /// What `--set` must be given to repeat this run.
    pub fn settings(&self, run: usize) -> Vec<Setting> {
        let varied = self.values(run).map(|(path, value)| (path.to_owned(), value.to_owned()));
        self.set.iter().cloned().chain(varied).collect()
    }
}
