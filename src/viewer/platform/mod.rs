//! All that the window needs of the machine: files, the clock, threads, fonts and the window itself.
//! `desktop` and `web` give the same names, and the rest is common to both.

#[cfg(not(target_family = "wasm"))]
mod desktop;
pub(crate) mod files;
mod film;
mod kept_work;
mod system;
mod task;
#[cfg(test)]
mod tests;
#[cfg(target_family = "wasm")]
mod web;

pub(crate) use film::Shoot;
pub(crate) use kept_work::{Holder, KeptItem, KeptWork, Standing};
pub(crate) use system::{Job, SystemFonts, Window, WorkStore, Worker, tell_opened, tell_standing};
pub(crate) use task::Task;
#[cfg(target_family = "wasm")]
pub(crate) use web::{Address, choose_files, fail, share};

pub(crate) use crate::clock::Instant;

/// Whether files are picked and downloaded, and the window cannot be closed.
pub(crate) const IS_IN_A_PAGE: bool = cfg!(target_family = "wasm");
