//! Linux, Windows and macOS.

mod disk;
mod fonts;
mod job;
mod shell;
mod work_store;
mod worker;
#[cfg(target_os = "linux")]
mod x11;

pub(crate) use disk::{Entry, Stamp, entries, opening, save_screenshot, saving, stamp, whole_path};
pub(crate) use fonts::SystemFonts;
pub(crate) use job::Job;
pub(crate) use shell::Shell;
pub(crate) use work_store::WorkStore;
pub(crate) use worker::{Worker, in_slices};

/// Only a web page shows others where its world stands.
pub(crate) fn tell_standing(_paused: Option<&crate::Simulation>) {}

/// Only a web page has an address.
pub(crate) fn tell_opened(_origin: &crate::simulation::Origin) {}
