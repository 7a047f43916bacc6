//! Who descends from whom, the lines that they form, and the story of those lines.

mod family_tree;
mod genome;
mod lines;
mod names;
mod record;
mod review;
mod story;

pub(crate) use family_tree::Ancestor;
pub(crate) use lines::{Line, LineId, Lines};
pub(crate) use record::{Birth, Evolution, StoredEvolution};
pub(crate) use review::REVIEW_INTERVAL;
