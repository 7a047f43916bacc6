//! A sweep's folder: `sweep.json`, a file in `runs/` for each finished run, and a marker in `shards/` for each started
//! shard.
//!
//! Writes are atomic and runs share no file, so a sweep can be killed safely and shards need no lock. The first
//! `sweep.json` is never replaced.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::design::hash;
use super::{Design, Shard};
use crate::Error;
use crate::experiment::RunOutcome;
use crate::files::{OutputFile, file_error, make_folder, read_bytes, write_if_absent, write_whole};
use crate::words::{clipped, too_new};

/// Version 2 can list combinations, which a reader of version 1 would cross. Version 3 can list their seeds too.
const VERSION: u64 = 3;
const MANIFEST: &str = "sweep.json";
const DESCRIPTION: &str = "sweep.txt";
/// A copy of the save that it starts from.
const START: &str = "start.save";
const RUNS: &str = "runs";
const TABLES: &str = "tables";
const SHARDS: &str = "shards";
pub(super) const OUTPUTS: [&str; 5] = ["results.csv", "summary.csv", "plot.svg", "series.csv", "series.svg"];
const MAX_FILE_BYTES: u64 = 4 << 30;

#[derive(Deserialize)]
struct VersionHeader {
    terrarium_sweep: u64,
}

#[derive(Serialize)]
struct Manifest<'a> {
    terrarium_sweep: u64,
    #[serde(flatten)]
    design: &'a Design,
}

#[derive(Serialize, Deserialize)]
struct StoredRun {
    sweep: String,
    /// From 1.
    run: usize,
    outcome: Box<RawValue>,
    /// Of the outcome's text. The first release wrote none.
    checksum: Option<String>,
}

pub(crate) struct SweepFolder {
    path: PathBuf,
    pub design: Design,
}

impl SweepFolder {
    pub fn exists(path: &Path) -> bool {
        path.join(MANIFEST).exists()
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let manifest = path.join(MANIFEST);
        let bytes = read_bytes(&manifest, MAX_FILE_BYTES)?;
        let damaged = |cause: String| {
            file_error(&manifest, format!("this is damaged, or is not a sweep's record: {}", clipped(&cause, 200)))
        };
        let VersionHeader { terrarium_sweep: version } =
            serde_json::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))?;
        if version > VERSION {
            return Err(file_error(&manifest, too_new("sweep", version, VERSION)));
        }
        let design: Design = serde_json::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))?;
        design.grid.check_limits().map_err(damaged)?;
        Ok(Self { path: path.to_owned(), design })
    }

    /// `None` if the folder is unused, and an error if it holds anything but this sweep.
    pub fn find(path: &Path, design: &Design) -> Result<Option<Self>, Error> {
        let refuse = |cause: String| Err(file_error(path, format!("{cause}; choose another --out")));
        // Another shard may be starting. It writes the manifest first, so look for that last.
        let in_the_way = OUTPUTS.into_iter().chain([RUNS, SHARDS, TABLES]).find(|name| path.join(name).exists());
        if Self::exists(path) {
            let folder = Self::open(path)?;
            match folder.design.difference(design) {
                Some(difference) => refuse(format!("this folder holds a different sweep: {difference}")),
                None => Ok(Some(folder)),
            }
        } else if let Some(name) = in_the_way {
            refuse(format!("this folder has no {MANIFEST}, and a sweep would replace its {name}"))
        } else if path.is_file() {
            refuse("this is a file, not a folder".to_owned())
        } else {
            Ok(None)
        }
    }

    /// Opens or creates this sweep's folder. `start` is the save that it starts from.
    pub fn claim(path: &Path, design: &Design, start: Option<&Path>) -> Result<Self, Error> {
        if Self::find(path, design)?.is_none() {
            make_folder(path)?;
            let manifest = serde_json::to_string_pretty(&Manifest { terrarium_sweep: VERSION, design });
            write_if_absent(&path.join(MANIFEST), (manifest.expect("plain data always serialises") + "\n").as_bytes())?;
        }
        let folder = Self::find(path, design)?.ok_or_else(|| file_error(path, "this folder has just been removed"))?;
        folder.outputs().try_for_each(|output| OutputFile::check(&output))?;
        make_folder(&path.join(RUNS))?;
        write_if_absent(&path.join(DESCRIPTION), folder.design.description().as_bytes())?;
        if let Some(start) = start.filter(|_| folder.start().is_none()) {
            write_if_absent(&path.join(START), &read_bytes(start, u64::MAX - 1)?)?;
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn start(&self) -> Option<PathBuf> {
        Some(self.path.join(START)).filter(|path| path.is_file())
    }

    pub fn outputs(&self) -> impl Iterator<Item = PathBuf> {
        let count = if self.design.grid.series.is_some() { 5 } else { 3 };
        OUTPUTS.into_iter().take(count).map(|name| self.path.join(name))
    }

    pub(super) fn table_path(&self, name: &str) -> PathBuf {
        // The name comes from a run's file, which may have been altered.
        self.path.join(TABLES).join(format!("{}.csv", name.replace(['/', '\\', ':'], "_")))
    }

    fn run_path(&self, run: usize) -> PathBuf {
        self.path.join(RUNS).join(format!("{}.json", run + 1))
    }

    /// `None` if the run has no file, and an error if its file cannot be trusted.
    pub fn read_run(&self, run: usize) -> Result<Option<RunOutcome>, Error> {
        let path = self.run_path(run);
        if !path.exists() {
            return Ok(None);
        }
        let damaged = |cause: &str| file_error(&path, format!("this file is damaged: {}", clipped(cause, 200)));
        let stored: StoredRun =
            serde_json::from_slice(&read_bytes(&path, MAX_FILE_BYTES)?).map_err(|cause| damaged(&cause.to_string()))?;
        if stored.checksum.is_some_and(|checksum| checksum != hash(stored.outcome.get().as_bytes())) {
            Err(damaged("its checksum does not match"))
        } else if stored.sweep != self.design.id || stored.run != run + 1 {
            Err(file_error(&path, "this file is from another run or another sweep"))
        } else {
            serde_json::from_str(stored.outcome.get()).map(Some).map_err(|cause| damaged(&cause.to_string()))
        }
    }

    /// A damaged file counts as not done.
    pub(super) fn outcome(&self, run: usize) -> Option<RunOutcome> {
        self.read_run(run).ok().flatten()
    }

    pub(super) fn outcomes(&self) -> impl Iterator<Item = (usize, RunOutcome)> {
        (0..self.design.grid.runs()).filter_map(|run| Some((run, self.outcome(run)?)))
    }

    pub fn store(&self, run: usize, outcome: RunOutcome) -> Result<(), Error> {
        let outcome = to_raw_value(&outcome).expect("plain data always serialises");
        let checksum = Some(hash(outcome.get().as_bytes()));
        let stored =
            serde_json::to_string(&StoredRun { sweep: self.design.id.clone(), run: run + 1, outcome, checksum });
        write_whole(&self.run_path(run), (stored.expect("plain data always serialises") + "\n").as_bytes())
    }

    /// Notes how the sweep was split, so that a merge can name the shards that are missing.
    pub fn mark(&self, shard: Shard) -> Result<(), Error> {
        make_folder(&self.path.join(SHARDS))?;
        write_whole(&self.path.join(SHARDS).join(format!("{}-of-{}", shard.number, shard.count)), b"")
    }

    pub(super) fn shards(&self) -> impl Iterator<Item = Shard> {
        let marks = fs::read_dir(self.path.join(SHARDS)).into_iter().flatten().flatten();
        marks.filter_map(|mark| mark.file_name().to_str()?.replace("-of-", "/").parse().ok())
    }
}
