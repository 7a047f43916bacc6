//! A file being written beside the one that it will replace.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// Each draft's path, and its target's.
static UNFINISHED: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());

fn unfinished() -> MutexGuard<'static, BTreeMap<PathBuf, PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it removes it.
pub(super) struct Draft {
    path: TempPath,
    target: PathBuf,
    _listing: Listing,
}

struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        unfinished().remove(&self.0);
    }
}

impl Draft {
    /// It is in plain sight and named after its target, so that one left by a kill explains itself.
    pub fn create(folder: &Path, target: &Path) -> io::Result<(Self, File)> {
        let name: String = target.file_name().unwrap_or_default().to_string_lossy().chars().take(50).collect();
        let mut unfinished = unfinished();
        let (file, path) = tempfile::Builder::new()
            .prefix(&format!("{name}."))
            .suffix(".unfinished")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        unfinished.insert(path.to_path_buf(), target.to_owned());
        Ok((Self { _listing: Listing(path.to_path_buf()), path, target: target.to_owned() }, file))
    }

    pub fn replace_target(self) -> io::Result<()> {
        Ok(self.path.persist(self.target)?)
    }

    /// Fails if the target exists. Of several who try at once one succeeds, on NFS too, where it makes a hard link.
    pub fn become_target(self) -> io::Result<()> {
        Ok(self.path.persist_noclobber(self.target)?)
    }
}

/// For a process about to exit without unwinding: removes every draft, and gives their targets.
pub(crate) fn abandon_drafts() -> Vec<PathBuf> {
    let unfinished = unfinished();
    let removed = unfinished.iter().filter(|(draft, _)| std::fs::remove_file(draft).is_ok());
    let targets = removed.map(|(_, target)| target.clone()).collect();
    // Keeping the lock stops other threads from beginning another.
    std::mem::forget(unfinished);
    targets
}
