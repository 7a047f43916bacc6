//! Scripts that meet in a standard arena, over many seeds.

mod arena;
mod conditions;
mod entrants;
mod matches;
mod pairs;
mod report;
mod standings;

pub(crate) use conditions::Condition;
pub(crate) use entrants::{Entrants, declared_by};
pub(crate) use matches::{Played, Tournament};
pub(crate) use pairs::Pairing;
pub(crate) use report::Report;
pub(crate) use standings::Division;
