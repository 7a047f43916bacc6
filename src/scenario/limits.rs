//! How much a scenario may ask for.

use crate::navigation::MAX_SIDE;

/// The most organisms that may be alive at once.
pub(crate) const MAX_ORGANISMS: u64 = 10_000_000;
/// The most that a world may start with. A web page has 2 GB for the world, its copies and its picture.
pub(crate) const MAX_FOUNDERS: u64 = if cfg!(target_family = "wasm") { 500_000 } else { MAX_ORGANISMS };
/// The most organisms that a scenario may place one by one.
pub(crate) const MAX_LISTED: usize = 1_000_000;
/// The most rectangles that the terrain may have.
pub(crate) const MAX_OBSTACLES: usize = 1_000_000;
pub(crate) const MAX_SPECIES: usize = 1000;
/// The most characters in a name.
pub(crate) const MAX_NAME_LENGTH: usize = 100;
/// No coordinate is further than this from the origin.
pub(crate) const MAX_COORDINATE: f64 = 10.0 * MAX_SIDE;
/// The largest amount of a field or of energy, and the largest measure.
pub(crate) const MAX_AMOUNT: f64 = 1e18;
/// The greatest age that an organism can be placed at.
pub(crate) const MAX_AGE: u64 = 1_000_000_000_000_000;
/// The most that the world's script may remember, in bytes.
pub(crate) const WORLD_MEMORY_LIMIT: u32 = 16 << 20;
/// The most bytes in a script or a module, and in a script with all its modules.
pub(crate) const MAX_SCRIPT_BYTES: usize = 1 << 20;
pub(super) const MAX_BUNDLE_BYTES: usize = 4 << 20;
/// The most modules that one script may have, with those that they require.
pub(super) const MAX_MODULES: usize = 100;
/// The highest cost of a link.
pub(crate) const MAX_LINK_COST: f64 = 1e12;
/// In one chart.
pub(crate) const MAX_LINES: usize = 12;
/// In one field, and the points of each.
pub(crate) const MAX_PATCHES: usize = 10_000;
