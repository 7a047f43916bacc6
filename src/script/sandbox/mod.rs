//! The rules that keep a script to itself, repeatable and within its budget.

mod budget;
mod costs;
mod library;
mod maths;
mod next;
mod order;
mod seal;

pub(super) use budget::{Portion, TOP_LEVEL, world_allowance};
#[cfg(test)]
pub(super) use library::WITHHELD;
pub(super) use library::{Host, compile, new_machine, open};
pub(super) use maths::random;
pub(super) use order::list;
pub(super) use seal::Seal;
