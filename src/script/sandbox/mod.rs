//! Keeps a script isolated, deterministic and within its budget.

mod budget;
mod costs;
mod freeze;
mod library;
mod maths;
mod next;
mod order;

pub(super) use budget::{HeapShare, TOP_LEVEL, world_limits};
pub(super) use freeze::FrozenState;
#[cfg(test)]
pub(super) use library::WITHHELD;
pub(super) use library::{Host, compile, new_machine, open};
pub(super) use maths::random;
pub(super) use order::list;
