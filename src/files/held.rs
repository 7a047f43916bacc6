//! Files that are held in memory for one opening or saving: those of a zip, or all that a web page has.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Component, Path, PathBuf};

use super::failure::{file_error, too_large};
use crate::Error;

/// Contents by path. The paths are normalised by [`plain_path`].
pub(crate) type HeldFiles = BTreeMap<PathBuf, Vec<u8>>;

thread_local! {
    pub(super) static FILES: RefCell<HeldFiles> = const { RefCell::new(HeldFiles::new()) };
}

/// Runs `work` with these files held, and gives them back with any that it added.
pub(crate) fn with_files<Output>(files: HeldFiles, work: impl FnOnce() -> Output) -> (Output, HeldFiles) {
    let outer = FILES.replace(files);
    // The thread may outlive a panic, as it does in Python.
    let output = catch_unwind(AssertUnwindSafe(work));
    let files = FILES.replace(outer);
    (output.unwrap_or_else(|panic| resume_unwind(panic)), files)
}

pub(crate) fn plain_path(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
        plain
    })
}

fn with_file<Output>(path: &Path, read: impl FnOnce(&[u8]) -> Output) -> Option<Output> {
    FILES.with_borrow(|files| files.get(&plain_path(path)).map(|bytes| read(bytes)))
}

pub(crate) fn is_file(path: &Path) -> bool {
    with_file(path, |_| ()).is_some()
}

pub(crate) fn first_bytes(path: &Path, count: u64) -> Option<Vec<u8>> {
    with_file(path, |bytes| bytes.iter().copied().take(count as usize).collect())
}

/// `None` if it is not held.
pub(super) fn read_bytes(path: &Path, limit: u64) -> Option<Result<Vec<u8>, Error>> {
    with_file(path, |bytes| {
        if bytes.len() as u64 > limit { Err(file_error(path, too_large(limit))) } else { Ok(bytes.to_vec()) }
    })
}
