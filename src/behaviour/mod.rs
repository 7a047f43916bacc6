//! What animals sense and intend. The built-in behaviours and Luau are two users of this interface.

mod action;
mod brain_reading;
mod built_in;
pub(crate) mod chance;
mod drawing;
mod effect;
mod environment;
mod field_senses;
mod filter;
mod ground_senses;
mod inborn_senses;
mod intent;
mod intent_effects;
mod interface;
mod kept_intent;
mod niche;
mod owned_filter;
pub(crate) mod panics;
mod printed;
mod registry;
mod seen;
mod senses;
mod sight;
mod way_senses;
mod world;

pub(crate) use action::Action;
pub(crate) use brain_reading::BrainReading;
pub(crate) use built_in::{obey, perceive};
pub(crate) use drawing::{Drawing, Figure};
pub(crate) use effect::{Effect, Effects, checked_amount};
pub(crate) use environment::Environment;
pub use filter::Filter;
pub(crate) use intent::Fault;
pub use intent::Intent;
pub use interface::Behaviour;
pub(crate) use kept_intent::{Keeping, KeptIntent};
pub(crate) use niche::Niche;
pub(crate) use printed::Printed;
pub use registry::Behaviours;
pub use seen::Seen;
pub(crate) use senses::OwnState;
pub use senses::Senses;
pub use sight::Survey;
pub(crate) use world::WorldContext;
pub use world::{Spawn, WorldAccess, WorldResult, WorldScript};

/// The manual's Rust is compiled and run with the other examples.
#[cfg(doctest)]
#[doc = include_str!("../../docs/behaviours.md")]
struct Manual;
