//! A sweep's folder: `sweep.json`, a file in `runs/` for each finished run, and a mark in `shards/`
//! for each shard that began.
//!
//! Every file appears whole or not at all, and no two runs share one. So a sweep may be killed at
//! any moment, and shards may share a folder with no lock.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Design, Shard};
use crate::Error;
use crate::experiment::RunOutcome;
use crate::files::{file_error, make_folder, read_bytes, write_whole};
use crate::words::{clipped, too_new};

const VERSION: u64 = 1;
const MANIFEST: &str = "sweep.json";
const RUNS: &str = "runs";
const SHARDS: &str = "shards";
pub(super) const OUTPUTS: [&str; 4] = ["results.csv", "plot.svg", "series.csv", "series.svg"];
const LARGEST_FILE: u64 = 4 << 30;

#[derive(Deserialize)]
struct Header {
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
    outcome: RunOutcome,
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
        let bytes = read_bytes(&manifest, LARGEST_FILE)?;
        let damaged = |cause: String| {
            file_error(&manifest, format!("this is damaged, or is not a sweep's record: {}", clipped(&cause, 200)))
        };
        let Header { terrarium_sweep: version } =
            serde_json::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))?;
        if version > VERSION {
            return Err(file_error(&manifest, too_new("sweep", version, VERSION)));
        }
        let design: Design = serde_json::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))?;
        design.grid.check_limits().map_err(damaged)?;
        Ok(Self { path: path.to_owned(), design })
    }

    /// The folder, if it holds this sweep already; `None` if it is free for it.
    pub fn find(path: &Path, design: &Design) -> Result<Option<Self>, Error> {
        let refuse = |cause: String| Err(file_error(path, format!("{cause}; choose another --out")));
        // Another shard may be starting. It writes the manifest first, so look for that last.
        let in_the_way = OUTPUTS.into_iter().chain([RUNS, SHARDS]).find(|name| path.join(name).exists());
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

    /// Opens the folder of this sweep, making it if need be.
    pub fn claim(path: &Path, design: &Design) -> Result<Self, Error> {
        if Self::find(path, design)?.is_none() {
            make_folder(path)?;
            let manifest = serde_json::to_string_pretty(&Manifest { terrarium_sweep: VERSION, design });
            write_whole(&path.join(MANIFEST), (manifest.expect("plain data always serialises") + "\n").as_bytes())?;
        }
        make_folder(&path.join(RUNS))?;
        Self::find(path, design)?.ok_or_else(|| file_error(path, "this folder has just been removed"))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn run_path(&self, run: usize) -> PathBuf {
        self.path.join(RUNS).join(format!("{}.json", run + 1))
    }

    /// A run whose file is damaged counts as not done, so that it is done again.
    pub fn outcome(&self, run: usize) -> Option<RunOutcome> {
        let stored: StoredRun = serde_json::from_slice(&read_bytes(&self.run_path(run), LARGEST_FILE).ok()?).ok()?;
        (stored.sweep == self.design.id && stored.run == run + 1).then_some(stored.outcome)
    }

    /// The finished runs in order, read one at a time.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (usize, RunOutcome)> {
        (0..self.design.grid.runs()).filter_map(|run| Some((run, self.outcome(run)?)))
    }

    pub fn store(&self, run: usize, outcome: RunOutcome) -> Result<(), Error> {
        let stored = serde_json::to_string(&StoredRun { sweep: self.design.id.clone(), run: run + 1, outcome });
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
