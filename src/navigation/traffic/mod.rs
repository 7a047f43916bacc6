//! Right of passage: what clears a jam. `docs/crowds.md` explains it.
//!
//! Walkers who are held up claim a short lane along their way, the longest waiting first. No one enters an earlier
//! claim, and whoever stands in one steps aside, with a claim of its own.

mod claims;
mod clearing;
mod congestion;
mod course;
mod crowd;
mod lanes;
mod refuge;
mod round;

pub(crate) use crowd::{Crowd, Member, Ruling, Verdict};
pub(crate) use lanes::settle;
