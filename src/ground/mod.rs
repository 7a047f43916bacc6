//! The types of ground, which of them is where, and land made from a seed.

mod axis;
mod generate;
mod grid;
mod noise;
mod patch;
mod stored;
mod types;

pub(crate) use generate::{LandSpec, generate};
pub(crate) use grid::{Ground, MAX_CELLS, cells_over};
pub(crate) use noise::NOISE;
pub(crate) use patch::Patch;
pub(crate) use stored::StoredGround;
pub(crate) use types::{Cover, GroundType, MAX_TYPES, type_named};
