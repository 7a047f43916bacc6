//! Plants, herbivores and carnivores in a 2D world: exactly repeatable, and yours to program.
//!
//! | To | Start at |
//! |---|---|
//! | Run, save and resume a world | [`Scenario`] and [`Simulation`] |
//! | Write an animal | [`Behaviour`], [`Senses`] and [`Intent`]; register it in [`Behaviours`] |
//! | Program the world itself | [`WorldScript`] and [`WorldAccess`] |
//! | Read its state | [`Organism`], [`Columns`] and [`Field`] |
//! | Steer its animals from outside | [`Simulation::step_with`] and [`Simulation::step_with_actions`] |
//! | Change a running world, and follow what happens in it | [`Edit`] and [`Event`] |
//! | Take a species from one world to another | [`Creature`] and [`Edit::release`] |
//! | Use the corner rule and the planner on your own rectangles | [`Terrain`] |
//! | Put the window and command line round your behaviours | `main`, with the `cli` or `viewer` feature |
//!
//! The default features are `cli` (the command line), `viewer` (the window) and `luau` (scripts).
//! Everything else works without them. Where a type implements serde's traits, its form is the one in
//! a save.

#![warn(missing_docs, missing_debug_implementations)]
#![deny(unsafe_code)]
// The engine is the same in every build, so only one with every front end uses all of it.
#![cfg_attr(not(all(feature = "cli", feature = "luau", feature = "viewer")), allow(dead_code, unused_imports))]

#[cfg(all(feature = "luau", panic = "abort"))]
compile_error!(
    "Terrarium's `luau` feature needs `panic = \"unwind\"`: a script's error unwinds through Rust, and would end the \
     process. Remove `panic = \"abort\"` from the profile, or leave out the feature."
);

mod behaviour;
#[cfg(feature = "cli")]
mod cli;
mod clock;
mod error;
#[cfg(feature = "_program")]
mod experiment;
mod field;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod geometry;
mod ground;
mod hash;
mod measure;
mod navigation;
mod organism;
#[cfg(feature = "_program")]
mod picture;
mod prefetch;
mod random;
mod scenario;
#[cfg_attr(not(feature = "luau"), path = "script/absent.rs")]
mod script;
mod sheet;
mod simulation;
mod sort;
mod tooling;
#[cfg(feature = "viewer")]
mod viewer;
#[cfg(all(feature = "viewer", target_family = "wasm"))]
mod web_page;
#[cfg(all(feature = "viewer", not(feature = "cli"), not(target_family = "wasm")))]
mod window_only;
mod words;

pub use behaviour::{
    Behaviour, Behaviours, Filter, Intent, Seen, Senses, Spawn, Survey, WorldAccess, WorldResult, WorldScript,
};
#[cfg(feature = "cli")]
pub use cli::{main, main_with_args};
pub use error::{Error, ErrorKind, Location};
pub use field::{Cell, Field};
pub use geometry::{Point, Rect};
pub use navigation::{Route, Terrain, Trails};
pub use organism::{ACTIONS, Blocker, Columns, Id, Kind, MoveStatus, Organism, Outcome, Refusal, SENSES, Table, Value};
#[cfg(feature = "_program")]
pub use picture::Image;
pub use scenario::{Creature, Scenario};
pub use simulation::{Cause, Census, Edit, Event, Simulation};
#[cfg(all(feature = "viewer", target_family = "wasm"))]
pub use web_page::main;
#[cfg(all(feature = "viewer", not(feature = "cli"), not(target_family = "wasm")))]
pub use window_only::main;
