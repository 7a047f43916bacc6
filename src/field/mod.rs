//! Fields: a number for each cell of the world, which spreads, fades and regrows.

mod cells;
mod grid;
mod openness;
mod raster;
mod rules;
mod slope;
mod spread;
#[cfg(test)]
mod tests;
mod walls;

pub use cells::Cell;
pub use grid::Field;
pub(crate) use grid::field_named;
pub(crate) use raster::Raster;
pub(crate) use rules::{FieldRules, MAX_CELLS, MAX_FIELDS, cells_across};
