//! Sweeps, tournaments, plots and evolution, through the command line.
#![cfg(feature = "cli")]

mod bench;
mod evolution;
mod plots;
mod shards;
mod sweeps;
#[cfg(feature = "luau")]
mod tournaments;
