//! Atomic file writes, so that a failure loses nothing.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::pending::PendingFile;
use super::streams::{Stdout, is_open_as};
use crate::{Error, ErrorKind};

/// A file that replaces the one at its path only when it is whole. `-` is stdout.
///
/// Creating it proves that the path can be written, so do that before a long run.
pub(crate) struct OutputFile {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write + Send>>,
    /// A stream, device or pipe has none, and is written directly.
    pending: Option<(PendingFile, File)>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let cannot = |cause: &dyn Display| Error::in_file(ErrorKind::File, path, format!("cannot write here: {cause}"));
        let writing = |to, pending| Ok(Self { path: path.to_owned(), writer: BufWriter::new(to), pending });
        if Stdout::is_named_by(path) {
            return writing(Box::new(Stdout), None);
        } else if is_open_as(path, io::stderr()) {
            return writing(Box::new(io::stderr()), None);
        }
        let existing = fs::metadata(path).ok();
        if path.file_name().is_none()
            || path.to_string_lossy().ends_with(std::path::is_separator)
            || existing.as_ref().is_some_and(fs::Metadata::is_dir)
        {
            return Err(cannot(&"this is a folder, not a file"));
        }
        if existing.as_ref().map_or_else(|| is_windows_device(path), |existing| !existing.is_file())
            || is_descriptor(path)
        {
            let file = File::options().write(true).append(is_descriptor(path)).open(path);
            return writing(Box::new(file.map_err(|cause| cannot(&cause))?), None);
        }
        // Replacing a file needs permission only on its folder, so this must be checked here.
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(cannot(&"the file is read-only"));
        }
        let target = real_path(path);
        let folder = folder_of(&target);
        if !folder.is_dir() {
            return Err(cannot(&format!("there is no folder {}", folder.display())));
        }
        let (pending, file) = PendingFile::create(folder, &target).map_err(|cause| cannot(&cause.kind()))?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions()).map_err(|cause| cannot(&cause))?;
        }
        writing(Box::new(file.try_clone().map_err(|cause| cannot(&cause))?), Some((pending, file)))
    }

    /// Proves that `path` can be written later. A pipe is left alone, since closing it would end its reader.
    pub fn check(path: &Path) -> Result<(), Error> {
        if path.is_file() || path.is_dir() || !path.exists() { Self::create(path).map(drop) } else { Ok(()) }
    }

    /// Names this file in an error from writing to it.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::in_file(ErrorKind::File, &self.path, format!("could not be written: {cause}"))
    }

    /// Puts the file in place. Dropping it instead leaves the old one untouched.
    pub fn finish(self) -> Result<(), Error> {
        self.finish_by(PendingFile::replace_target)
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_all(bytes).map_err(|cause| self.error(cause))?;
        self.finish()
    }

    fn finish_by(mut self, place: impl FnOnce(PendingFile) -> io::Result<()>) -> Result<(), Error> {
        self.writer.flush().map_err(|cause| self.error(cause))?;
        let Some((pending, file)) = self.pending.take() else { return Ok(()) };
        file.sync_all().and_then(|()| place(pending)).map_err(|cause| self.error(cause))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Where writing to `path` leads, whether or not a file is there yet. Writing there keeps a link as a link.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| {
        let path = fs::read_link(path).map_or(path.to_owned(), |target| folder_of(path).join(target));
        let in_real_folder = fs::canonicalize(folder_of(&path)).ok().zip(path.file_name());
        in_real_folder.map(|(folder, name)| folder.join(name)).unwrap_or(path)
    })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether the path names a file descriptor. The shell has already truncated that if asked to, so it is appended to.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
}

/// Windows gives no metadata for `NUL` and other devices, but resolves their names to device paths.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
}

/// Replaces the file at `path`, or leaves it as it was.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    OutputFile::create(path)?.finish_with(bytes)
}

/// Writes the file at `path`, unless another process gets there first.
pub(crate) fn write_if_absent(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut file = OutputFile::create(path)?;
    file.write_all(bytes).map_err(|cause| file.error(cause))?;
    file.finish_by(|pending| match pending.create_target() {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        placed => placed,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_file_leaves_the_old_one_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.save");
        write_whole(&path, b"old").unwrap();
        let mut file = OutputFile::create(&path).unwrap();
        file.write_all(b"half of the new").unwrap();
        file.flush().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        drop(file);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn the_first_to_write_an_absent_file_keeps_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sweep.json");
        write_if_absent(&path, b"first").unwrap();
        write_if_absent(&path, b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_even_to_a_file_that_is_not_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("latest.csv");
        std::os::unix::fs::symlink("monday.csv", &link).unwrap();
        for text in ["new", "newer"] {
            write_whole(&link, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join("monday.csv")).unwrap(), text);
        }
    }
}
