mod canvas;
mod creature_store;
mod disk;
mod egui_bridge;
mod fonts;
mod keys;
mod shell;
#[cfg(windows)]
#[expect(unsafe_code, reason = "it calls Windows")]
mod win32;
mod window;
mod work_store;
mod worker;
#[cfg(target_os = "linux")]
mod x11;

pub(crate) use std::thread::spawn;

pub(crate) use creature_store::CreatureStore;
pub(crate) use disk::{FolderEntry, Stamp, entries, opening, peeking, save_screenshot, saving, stamp, whole_path};
pub(crate) use fonts::SystemFonts;
pub(crate) use window::Window;
pub(crate) use work_store::WorkStore;
pub(crate) use worker::{Worker, in_slices};

/// Only the web page publishes its tick and digest.
pub(crate) fn report_paused(_paused: Option<&crate::Simulation>) {}

/// Only a web page has an address.
pub(crate) fn report_opened(_origin: &crate::tooling::Origin) {}
