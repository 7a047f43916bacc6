//! A temporary file beside the one that it will replace.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// Each pending file's path, and its target's.
static UNFINISHED: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());

fn unfinished() -> MutexGuard<'static, BTreeMap<PathBuf, PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it removes it.
pub(super) struct PendingFile {
    path: TempPath,
    target: PathBuf,
    _guard: ListGuard,
}

struct ListGuard(PathBuf);

impl Drop for ListGuard {
    fn drop(&mut self) {
        unfinished().remove(&self.0);
    }
}

impl PendingFile {
    /// It is not hidden and is named after its target, so that one left by a killed process is easy to recognise.
    pub fn create(folder: &Path, target: &Path) -> io::Result<(Self, File)> {
        let name: String = target.file_name().unwrap_or_default().to_string_lossy().chars().take(50).collect();
        let mut unfinished = unfinished();
        let (file, path) = tempfile::Builder::new()
            .prefix(&format!("{name}."))
            .suffix(".unfinished")
            .make_in(folder, |pending| File::create_new(pending))?
            .into_parts();
        unfinished.insert(path.to_path_buf(), target.to_owned());
        Ok((Self { _guard: ListGuard(path.to_path_buf()), path, target: target.to_owned() }, file))
    }

    pub fn replace_target(self) -> io::Result<()> {
        Ok(self.path.persist(self.target)?)
    }

    /// Fails if the target exists. It is atomic even on NFS, where it makes a hard link.
    pub fn create_target(self) -> io::Result<()> {
        Ok(self.path.persist_noclobber(self.target)?)
    }
}

/// For a process about to exit without unwinding: removes every pending file, and gives their targets.
pub(crate) fn remove_pending_files() -> Vec<PathBuf> {
    let unfinished = unfinished();
    let removed = unfinished.iter().filter(|(pending, _)| std::fs::remove_file(pending).is_ok());
    let targets = removed.map(|(_, target)| target.clone()).collect();
    // Keeping the lock stops other threads from beginning another.
    std::mem::forget(unfinished);
    targets
}
