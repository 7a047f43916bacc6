//! What a sweep asks, as its folder stores it. A key added here needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Axis;
use super::limits::{MOST_RUNS, MOST_SAMPLES};
use crate::scenario::Setting;
use crate::scenario::spec::Spec;
use crate::words::quoted;

/// The runs of a sweep. They are numbered from 0 here, and from 1 wherever users see them: the
/// seed changes fastest, and the first axis slowest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub set: Vec<Setting>,
    pub vary: Vec<Axis>,
    pub seeds: usize,
    pub ticks: u64,
    /// Ticks between the samples of a time series.
    pub series: Option<u64>,
}

impl Grid {
    pub(super) fn check_limits(&self) -> Result<(), String> {
        let runs = self.vary.iter().try_fold(self.seeds, |runs, axis| runs.checked_mul(axis.values.len()));
        if runs == Some(0) || self.series == Some(0) {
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
        self.vary.iter().map(|axis| axis.values.len()).product()
    }

    pub fn runs(&self) -> usize {
        self.combinations() * self.seeds
    }

    /// How many runs pass before this axis takes its next value.
    pub(super) fn stride(&self, axis: usize) -> usize {
        self.vary[axis + 1..].iter().map(|later| later.values.len()).product::<usize>() * self.seeds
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

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredOrigin {
    Scenario(serde_json::Value),
    /// A hash of the file.
    Save(String),
}

impl PartialEq for StoredOrigin {
    fn eq(&self, other: &Self) -> bool {
        // Reading a scenario fills in the keys that were added after it was stored.
        let read = |json| Spec::deserialize(json).ok();
        match (self, other) {
            (Self::Scenario(a), Self::Scenario(b)) => a == b || read(a).is_some_and(|a| Some(a) == read(b)),
            (Self::Save(a), Self::Save(b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Design {
    /// Marks this sweep's runs, so that one copied in from another sweep is not taken for them.
    pub(super) id: String,
    /// The Terrarium that began it.
    pub(super) release: String,
    pub name: String,
    pub grid: Grid,
    pub(super) first_seed: u64,
    pub(super) origin: StoredOrigin,
    /// A hash of each script and map, by name.
    pub(super) files: BTreeMap<String, String>,
}

impl Design {
    /// Every combination gets the same seeds, so that they start alike where they can.
    pub fn seed(&self, run: usize) -> u64 {
        self.first_seed.wrapping_add((run % self.grid.seeds) as u64)
    }

    /// What makes this another sweep than `other`, if anything does.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (&self.grid, &other.grid);
        let changed_file = self.files.iter().find(|&(name, hash)| other.files.get(name) != Some(hash));
        let differences = [
            (self.origin != other.origin).then(|| "its scenario differs".to_owned()),
            (ours.vary != theirs.vary).then(|| "its --vary differs".to_owned()),
            (ours.set != theirs.set).then(|| "its --set differs".to_owned()),
            (ours.seeds != theirs.seeds).then(|| format!("it has --seeds {}", ours.seeds)),
            (self.first_seed != other.first_seed).then(|| format!("it has --seed {}", self.first_seed)),
            (ours.ticks != theirs.ticks).then(|| format!("it has --ticks {}", ours.ticks)),
            (ours.series != theirs.series).then(|| {
                ours.series.map_or("it has no --series".to_owned(), |every| format!("it has --series {every}"))
            }),
            changed_file.map(|(name, _)| format!("its {} differs", quoted(name))),
        ];
        differences.into_iter().flatten().next()
    }
}

pub(super) fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}
