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
pub(crate) use matches::{MatchResult, Tournament};
pub(crate) use pairs::Pairing;
pub(crate) use report::ReportFolder;
pub(crate) use standings::Division;
