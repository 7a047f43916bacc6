//! A sweep as its flags ask for it.

use std::path::PathBuf;

use super::{Axis, Grid, design_file, sample};
use crate::scenario::{Places, Setting};
use crate::words::{clipped, same_key};
use crate::{Error, Scenario};

pub(crate) struct Plan {
    pub set: Vec<Setting>,
    /// Each as `--vary` takes it.
    pub vary: Vec<String>,
    pub design: Option<PathBuf>,
    /// How many combinations to draw, in place of trying all.
    pub sample: Option<usize>,
    pub seeds: usize,
    pub ticks: u64,
    pub series: Option<u64>,
}

impl Plan {
    pub(super) fn grid(self, scenario: &Scenario) -> Result<Grid, Error> {
        // Settings that are valid only with the varied ones are checked with them, later.
        let scenario = scenario.with_all(&self.set).unwrap_or_else(|_| scenario.clone());
        let mut vary = self.design.map(|path| design_file::read(&path, &scenario)).transpose()?.unwrap_or_default();
        let listed = if self.sample.is_some() { self.vary.len() } else { vary.len() };
        let mut places = Places::of(&scenario);
        for (position, text) in self.vary.iter().enumerate() {
            let axis = match self.sample {
                Some(count) => sample::draw(text, position, count, scenario.seed(), &mut places),
                None => text.parse::<Axis>(),
            };
            vary.push(axis.map_err(|cause| Error::refused(format!("--vary {}: {cause}", clipped(text, 100))))?);
        }
        let columns = vary.len() - self.vary.len();
        let grid = Grid { set: self.set, vary, listed, seeds: self.seeds, ticks: self.ticks, series: self.series };
        grid.check_limits().map_err(Error::refused)?;
        check_paths(&grid, columns).map(|()| grid)
    }
}

/// Refuses an axis whose values another setting would undo. The first are the `columns` of a design.
fn check_paths(grid: &Grid, columns: usize) -> Result<(), Error> {
    for (index, Axis { path, .. }) in grid.vary.iter().enumerate() {
        let is_undone_by = |other: &str| {
            other.split('.').count() <= path.split('.').count()
                && path.split('.').zip(other.split('.')).all(|(a, b)| same_key(a, b))
        };
        let cause = if same_key(path, "seed") {
            "seeds are varied by --seeds N, counting up from --seed S"
        } else if grid.vary[index + 1..].iter().any(|later| is_undone_by(&later.path)) {
            if index < columns {
                "a later column or --vary replaces this key"
            } else {
                "a later --vary replaces this key"
            }
        } else if grid.set.iter().any(|(fixed, _)| same_key(fixed, path)) {
            "this key is also given to --set"
        } else {
            continue;
        };
        let source = if index < columns { "the design's column" } else { "--vary" };
        return Err(Error::refused(format!("{source} {}: {cause}", clipped(path, 100))));
    }
    Ok(())
}
