//! A scenario run with every combination of some values, on several seeds.

mod axis;
mod design;
mod folder;
mod limits;
mod merge;
mod plots;
mod publish;
mod results;
mod runs;
mod shard;

pub(crate) use axis::Axis;
use design::Design;
pub(crate) use design::Grid;
pub(crate) use folder::SweepFolder;
pub(crate) use limits::MOST_RUNS;
pub(crate) use merge::merge;
pub(crate) use publish::publish;
pub(crate) use results::Results;
pub(crate) use runs::Sweep;
pub(crate) use shard::Shard;
