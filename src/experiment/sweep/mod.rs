//! A scenario run with many combinations of values, on several seeds.

mod axis;
mod design;
mod design_file;
mod folder;
mod grid;
mod limits;
mod merge;
mod plan;
mod plots;
mod publish;
mod results;
mod run_rows;
mod runs;
mod sample;
mod script_tables;
mod shard;
mod tables;

use axis::Axis;
use design::Design;
pub(crate) use folder::SweepFolder;
use grid::Grid;
pub(crate) use limits::MAX_RUNS;
pub(crate) use merge::merge;
pub(crate) use plan::Plan;
pub(crate) use publish::publish;
pub(crate) use results::Results;
pub(crate) use runs::Sweep;
pub(crate) use shard::Shard;
