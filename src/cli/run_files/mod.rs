mod counts;
mod events;
mod flags;
mod grid;
mod measures;
mod plot;
mod run_file;
mod save;
mod table;
mod trace;
mod trace_field;
mod tree;

pub(super) use flags::{FileFlags, RunFiles};
