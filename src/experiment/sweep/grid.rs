//! A sweep's parameter grid. It is stored, so new keys need defaults.

use serde::{Deserialize, Serialize};

use super::Axis;
use super::limits::{MAX_RUNS, MAX_SAMPLES};
use crate::tooling::Setting;

/// Runs are numbered from 0 here and from 1 for users. The seed varies fastest, and the first axis slowest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub set: Vec<Setting>,
    pub vary: Vec<Axis>,
    /// The first so many axes are zipped, as a table's columns. The rest are crossed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub listed: usize,
    /// The first seed of each row of that table, if it gives them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub row_seeds: Vec<u64>,
    /// Columns of that table that set nothing, and are copied into the results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Axis>,
    pub seeds: usize,
    pub ticks: u64,
    /// Ticks between the samples of a time series.
    pub series: Option<u64>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Grid {
    /// The table's row count, or 1 with no table.
    fn rows(&self) -> usize {
        self.vary[..self.listed].first().map_or(self.row_seeds.len().max(1), |axis| axis.values.len())
    }

    fn crossed(&self, first: usize) -> impl Iterator<Item = usize> {
        self.vary.iter().skip(first.max(self.listed)).map(|axis| axis.values.len())
    }

    pub(super) fn check_limits(&self) -> Result<(), String> {
        let is_a_table = self.vary.get(..self.listed).is_some_and(|listed| {
            let lengths = listed.iter().chain(&self.notes).map(|axis| axis.values.len());
            lengths.chain(Some(self.row_seeds.len()).filter(|&count| count > 0)).all(|count| count == self.rows())
        });
        if !is_a_table {
            return Err("the listed values do not make a table".to_owned());
        }
        let runs = self.crossed(0).chain([self.rows()]).try_fold(self.seeds, usize::checked_mul);
        if runs == Some(0) || self.series == Some(0) {
            Err("there is nothing to run".to_owned())
        } else if runs.is_none_or(|runs| runs > MAX_RUNS) {
            Err(format!("the values times the seeds come to more than the limit of {MAX_RUNS} runs"))
        } else if self.series.is_some_and(|every| self.ticks / every > MAX_SAMPLES) {
            let min = self.ticks.div_ceil(MAX_SAMPLES);
            Err(format!("a time series may have at most {MAX_SAMPLES} samples; use --series {min} or more"))
        } else {
            Ok(())
        }
    }

    pub fn runs(&self) -> usize {
        self.rows() * self.stride_from(0)
    }

    /// How many runs it takes to go through the crossed axes from the `first` on.
    fn stride_from(&self, first: usize) -> usize {
        self.crossed(first).product::<usize>() * self.seeds
    }

    pub(super) fn row(&self, run: usize) -> usize {
        run / self.stride_from(0)
    }

    /// A run for each row, and for each value of each crossed axis.
    pub(super) fn runs_with_each_value(&self) -> impl Iterator<Item = usize> {
        let crossed = (self.listed..self.vary.len()).map(|axis| (self.vary[axis].values.len(), axis + 1));
        [(self.rows(), 0)].into_iter().chain(crossed).flat_map(|(count, next)| {
            let stride = self.stride_from(next);
            (0..count).map(move |value| value * stride)
        })
    }

    pub fn values(&self, run: usize) -> impl Iterator<Item = (&str, &str)> {
        self.vary.iter().enumerate().map(move |(index, Axis { path, values })| {
            (path.as_str(), values[run / self.stride_from(index + 1) % values.len()].as_str())
        })
    }

    pub fn settings(&self, run: usize) -> Vec<Setting> {
        let varied = self.values(run).map(|(path, value)| (path.to_owned(), value.to_owned()));
        self.set.iter().cloned().chain(varied).collect()
    }
}
