//! Sweeps, tournaments, maps, outputs and signals, through the command line.
#![cfg(feature = "cli")]

mod bench;
#[cfg(feature = "luau")]
mod data;
#[cfg(feature = "luau")]
mod designs;
mod evolution;
mod maps;
#[cfg(feature = "luau")]
mod numbers;
mod outputs;
mod plots;
#[cfg(feature = "luau")]
mod settings;
mod shards;
#[cfg(unix)]
mod stopping;
mod sweeps;
#[cfg(feature = "luau")]
mod tournaments;
#[cfg(feature = "luau")]
mod zips;
