//! The quickest way over ground of uneven pace: Dijkstra from the goal on a lattice, and then straightened.
//!
//! A *time* here is a length over a pace, which is ticks for a walker of speed 1. Everything kept is a cache.

mod care;
mod going;
mod lattice;
mod links;
mod search;
mod straighten;

pub(super) use care::Care;
pub(super) use going::Going;
pub(super) use search::{Lattices, Trip};
pub(super) use straighten::{polished, straightened};
