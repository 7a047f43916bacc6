//! All that the window needs of the machine: files, the clock, threads, fonts and the window itself.
//! `desktop` and `web` give the same names, and the rest is common to both.

#[cfg(not(target_family = "wasm"))]
mod desktop;
pub(crate) mod files;
mod job;
mod kept_work;
mod recording;
mod stored_creature;
mod system;
mod task;
#[cfg(test)]
mod tests;
mod texture;
#[cfg(target_family = "wasm")]
mod web;

pub(crate) use job::Job;
pub(crate) use kept_work::{Holder, KeptItem, KeptWork, SaveStatus};
pub(crate) use recording::Recording;
pub(crate) use stored_creature::StoredCreature;
pub(crate) use system::{
    CreatureStore, SystemFonts, Window, WorkStore, Worker, in_slices, report_opened, report_paused,
};
pub(crate) use task::Task;
pub(crate) use texture::upload;
#[cfg(target_family = "wasm")]
pub(crate) use web::{Address, choose_files, fail, report_panics, share, share_creature};

pub(crate) use crate::clock::Instant;

/// Whether files are picked and downloaded, and the window cannot be closed.
pub(crate) const IS_WEB: bool = cfg!(target_family = "wasm");
