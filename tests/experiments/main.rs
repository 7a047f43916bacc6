//! Sweeps, tournaments, maps, outputs and signals, through the command line.
#![cfg(feature = "cli")]

mod bench;
#[cfg(feature = "luau")]
mod data;
#[cfg(feature = "luau")]
mod designs;
mod evolution;
mod maps;
mod outputs;
mod plots;
mod shards;
#[cfg(unix)]
mod stopping;
mod sweeps;
#[cfg(feature = "luau")]
mod tournaments;
