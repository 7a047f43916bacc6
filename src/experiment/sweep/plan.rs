use std::path::PathBuf;

use super::design_file::DesignFile;
use super::{Axis, Grid, design_file, sample};
use crate::tooling::{PathLookup, Setting};
use crate::words::{clipped, same_key};
use crate::{Error, Scenario};

pub(crate) struct Plan {
    pub set: Vec<Setting>,
    pub vary: Vec<String>,
    pub design: Option<PathBuf>,
    /// How many combinations to draw, in place of trying all.
    pub sample: Option<usize>,
    pub seeds: usize,
    pub ticks: u64,
    pub series: Option<u64>,
}

impl Plan {
    pub fn grid(self, scenario: &Scenario) -> Result<Grid, Error> {
        // Settings that are valid only with the varied ones are checked with them, later.
        let scenario = scenario.with_all(&self.set).unwrap_or_else(|_| scenario.clone());
        let design =
            self.design.as_ref().map(|path| design_file::read(path, &scenario)).transpose()?.unwrap_or_default();
        let DesignFile { axes: mut vary, seeds: row_seeds, notes } = design;
        if !row_seeds.is_empty() && self.set.iter().any(|(path, _)| same_key(path, "seed")) {
            return Err(Error::refused("the design has a column of seeds, so leave out --seed"));
        }
        let columns = vary.len();
        let listed = if self.sample.is_some() { self.vary.len() } else { columns };
        let mut lookup = PathLookup::of(&scenario);
        for (position, text) in self.vary.iter().enumerate() {
            let axis = match self.sample {
                Some(count) => sample::draw(text, position, count, scenario.seed(), &mut lookup),
                None => text.parse::<Axis>(),
            };
            vary.push(axis.map_err(|cause| Error::refused(format!("--vary {}: {cause}", clipped(text, 100))))?);
        }
        let Self { set, seeds, ticks, series, .. } = self;
        let grid = Grid { set, vary, listed, row_seeds, notes, seeds, ticks, series };
        grid.check_limits().map_err(Error::refused)?;
        check_axes(&grid, columns, &mut lookup).map(|()| grid)
    }
}

/// Rejects an axis that another setting overrides, or whose values differ in type. The first `columns` come from a
/// design file.
fn check_axes(grid: &Grid, columns: usize, lookup: &mut PathLookup) -> Result<(), Error> {
    for (index, Axis { path, values }) in grid.vary.iter().enumerate() {
        let is_undone_by = |other: &str| {
            other.split('.').count() <= path.split('.').count()
                && path.split('.').zip(other.split('.')).all(|(a, b)| same_key(a, b))
        };
        let types = lookup.check_one_type(path, values);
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
        } else if let Err(cause) = &types {
            cause
        } else {
            continue;
        };
        let source = if index < columns { "the design's column" } else { "--vary" };
        return Err(Error::refused(format!("{source} {}: {cause}", clipped(path, 100))));
    }
    Ok(())
}
