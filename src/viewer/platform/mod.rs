//! All that the window needs of the operating system: files, the clock, threads, fonts and the
//! window itself. Another kind of machine needs another version of this folder and of nothing else.

mod canvas;
mod egui_bridge;
pub(crate) mod files;
mod film;
mod fonts;
mod job;
mod keys;
mod recovery;
#[cfg(test)]
mod tests;
mod window;
mod worker;
#[cfg(target_os = "linux")]
mod x11;

pub(crate) use std::time::Instant;

pub(crate) use film::Shoot;
pub(crate) use fonts::SystemFonts;
pub(crate) use job::Job;
pub(crate) use recovery::{Abandoned, Shelf, Unsaved};
pub(crate) use window::Window;
pub(crate) use worker::{Task, Worker};
