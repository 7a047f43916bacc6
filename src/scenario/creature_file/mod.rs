//! A creature as it is written: one species with its files, apart from any world.

mod format;
pub(super) mod from_key;
mod needs;
mod points;

pub(super) use format::{CreatureFile, MAX_CREATURE_BYTES, is_creature_text};
pub(crate) use needs::lacks;
pub(super) use needs::unmet_needs;
pub(crate) use points::{BUDGET, Build, DIETS, Declares, Price, declared_species};
