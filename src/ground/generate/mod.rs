//! A landscape from a seed: hills decide the sea, lakes and rock, then come woods, rivers and shores.

mod land;
mod land_grid;
mod rivers;
mod spec;

pub(crate) use land::generate;
pub(crate) use spec::LandSpec;
