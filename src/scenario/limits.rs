//! Limits on a scenario's size.

use crate::navigation::MAX_SIDE;

/// The maximum number of living organisms.
pub(crate) const MAX_ORGANISMS: u64 = 10_000_000;
/// The maximum at the start. A web page has 2 GB for the world, its copies and its picture.
pub(crate) const MAX_FOUNDERS: u64 = if cfg!(target_family = "wasm") { 500_000 } else { MAX_ORGANISMS };
/// The maximum that a scenario may list one by one.
pub(crate) const MAX_LISTED: usize = 1_000_000;
/// The maximum number of rectangles in the terrain.
pub(crate) const MAX_OBSTACLES: usize = 1_000_000;
pub(crate) const MAX_SPECIES: usize = 1000;
/// In characters.
pub(crate) const MAX_NAME_LENGTH: usize = 100;
/// No coordinate is further than this from the origin.
pub(crate) const MAX_COORDINATE: f64 = 10.0 * MAX_SIDE;
/// The largest amount of a field or of energy, and the largest measure.
pub(crate) const MAX_AMOUNT: f64 = 1e18;
/// The greatest age that an organism can be placed at.
pub(crate) const MAX_AGE: u64 = 1_000_000_000_000_000;
/// The maximum size of the world script's memory, in bytes.
pub(crate) const WORLD_MEMORY_LIMIT: u32 = 16 << 20;
/// The maximum size of a script or a module, and of a script with all its modules.
pub(crate) const MAX_SCRIPT_BYTES: usize = 1 << 20;
pub(super) const MAX_BUNDLE_BYTES: usize = 4 << 20;
/// For one script, counting indirect modules.
pub(super) const MAX_MODULES: usize = 100;
/// The highest cost of a link.
pub(crate) const MAX_LINK_COST: f64 = 1e12;
/// The maximum number of lines in one chart.
pub(crate) const MAX_LINES: usize = 12;
/// The maximum number of patches in one field, and of points in one patch.
pub(crate) const MAX_PATCHES: usize = 10_000;
/// Enough for the most cells that fields may have, in any format.
pub(super) const MAX_RASTER_BYTES: u64 = 256 << 20;
pub(super) const MAX_TABLES: usize = 100;
/// In all of a scenario's tables together.
pub(super) const MAX_TABLE_CELLS: usize = 2_000_000;
