//! Scripts and creatures that meet in a standard arena, over many seeds.

mod arena;
mod conditions;
#[cfg(feature = "cli")]
mod entrant_files;
mod entrants;
mod matches;
mod pairs;
#[cfg(feature = "cli")]
mod report;
mod rivals;
mod standings;

pub(crate) use conditions::Condition;
pub(crate) use entrants::{Entrants, MAX_ENTRANTS};
pub(crate) use matches::{MATCH_TICKS, MatchResult, Tournament};
pub(crate) use pairs::Pairing;
pub(crate) use rivals::{Rival, ladder};
pub(crate) use standings::Division;
#[cfg(feature = "cli")]
pub(crate) use {entrant_files::declared_by, report::ReportFolder};
