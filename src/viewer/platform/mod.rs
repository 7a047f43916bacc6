//! All that the window needs of the operating system: files, the clock, threads, fonts and the
//! window itself. Another kind of machine needs another version of this folder and of nothing else.

mod canvas;
mod egui_bridge;
pub(crate) mod files;
mod fonts;
mod job;
#[cfg(test)]
mod tests;
mod window;
mod worker;

pub(crate) use std::time::Instant;

pub(crate) use fonts::SystemFonts;
pub(crate) use job::Job;
pub(crate) use window::Window;
pub(crate) use worker::{Task, Worker};
