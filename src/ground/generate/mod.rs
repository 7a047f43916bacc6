//! A landscape from a seed: hills decide the sea, lakes and rock, then come woods, rivers and shores.

mod land;
mod rivers;
mod spec;
mod survey;

pub(crate) use land::generate;
pub(crate) use spec::LandSpec;
