//! The quickest path over ground of uneven pace: Dijkstra from the goal on a lattice, then path smoothing.
//!
//! A *time* here is length divided by pace (ticks, for a walker of speed 1), times the ground's cost factor.
//! No cache changes an answer.

mod ground_costs;
mod lattice;
mod lattice_graph;
mod precision;
mod search;
mod straighten;

pub(super) use ground_costs::GroundCosts;
pub(super) use precision::Precision;
pub(super) use search::{Lattices, PathQuery};
pub(super) use straighten::{refined, straightened};
