//! The scenario that is being edited, which is what a restart begins from.
//!
//! An edit changes a running world and its document together. What the world's script or a timed event does is never
//! in the document, since it will happen again.

mod edited;
mod fit;
mod founders;
mod start;

pub(crate) use edited::Document;
pub(crate) use start::Start;
