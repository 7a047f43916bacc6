//! Reading text as editors save it, and writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::words::numbered;
use crate::{Error, ErrorKind};

/// The largest scenario, map, script or query file, in bytes.
pub(crate) const LARGEST_TEXT: u64 = 64 << 20;

/// Names a file and what went wrong with it.
pub(crate) fn file_error(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::in_file(ErrorKind::File, path, cause)
}

/// The bytes of a file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let read = || {
        let too_large = || io::Error::other(format!("the file is larger than the limit of {} MB", limit >> 20));
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            return Err(io::Error::other("this is a folder, not a file"));
        } else if metadata.len() > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
    };
    read().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => file_error(path, "there is no such file"),
        _ => file_error(path, cause),
    })
}

/// The text of a UTF-8 or UTF-16 file, with `\n` line ends.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    decode(&read_bytes(path, LARGEST_TEXT)?, path)
}

fn decode(bytes: &[u8], path: &Path) -> Result<String, Error> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) =
        text.find(|character| character == '\0' || (malformed && character == char::REPLACEMENT_CHARACTER))
    {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Error::on_line(ErrorKind::File, path, line, "this is not UTF-8 text; save the file as UTF-8"));
    }
    Ok(with_plain_line_ends(&text))
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// A file that replaces the one at its path only when it is whole.
///
/// Creating it proves that the path can be written, so do that before a long run.
pub(crate) struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The draft and what it will replace. A device or pipe has none, and is written directly.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let cannot = |cause: &dyn std::fmt::Display| file_error(path, format!("cannot write here: {cause}"));
        let existing = fs::metadata(path).ok();
        if path.file_name().is_none()
            || path.to_string_lossy().ends_with(std::path::is_separator)
            || existing.as_ref().is_some_and(fs::Metadata::is_dir)
        {
            return Err(cannot(&"this is a folder, not a file"));
        }
        if existing.as_ref().map_or_else(|| is_windows_device(path), |existing| !existing.is_file()) {
            let file = File::options().write(true).open(path).map_err(|cause| cannot(&cause))?;
            return Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft: None });
        }
        // Resolving links keeps them as links.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(cannot(&format!("there is no folder {}", folder.display())));
        }
        let draft = tempfile::Builder::new().prefix(".terrarium-").make_in(folder, |draft| File::create_new(draft));
        let (file, draft) = draft.map_err(|cause| cannot(&cause.kind()))?.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions()).map_err(|cause| cannot(&cause))?;
        }
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft: Some((draft, target)) })
    }

    /// Names this file in an error from writing to it.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        file_error(&self.path, format!("could not be written: {cause}"))
    }

    /// Puts the file in place. Dropping it instead leaves the old one untouched.
    pub fn finish(mut self) -> Result<(), Error> {
        self.writer.flush().map_err(|cause| self.error(cause))?;
        let Some((draft, target)) = self.draft.take() else { return Ok(()) };
        self.writer.get_ref().sync_all().map_err(|cause| self.error(cause))?;
        draft.persist(target).map_err(|cause| self.error(cause.error))
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_all(bytes).map_err(|cause| self.error(cause))?;
        self.finish()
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

/// Windows gives no metadata for `NUL` and its kin, but resolves their names to a place of their own.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
}

/// Replaces the file at `path`, or leaves it as it was.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    OutputFile::create(path)?.finish_with(bytes)
}

/// Makes the folder at `path`, and those above it, unless it is there already.
pub(crate) fn make_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(|cause| file_error(path, format!("cannot make this folder: {cause}")))
}

/// Makes a new file or folder with `create`, at `path` or else under the first numbered name that is free.
pub(crate) fn create_numbered<Made>(
    path: &Path,
    create: impl Fn(&Path) -> io::Result<Made>,
) -> Result<(PathBuf, Made), Error> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default();
    let mut paths = numbered(&stem, '-').map(|stem| path.with_file_name(stem).with_added_extension(extension));
    let made = paths.find_map(|path| match create(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => None,
        Err(cause) => Some(Err(file_error(&path, format!("cannot write here: {cause}")))),
        Ok(made) => Some(Ok((path, made))),
    });
    made.expect("the numbers never run out")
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
    fn a_taken_name_gets_a_number_before_its_extension() {
        let folder = tempfile::tempdir().unwrap();
        let made = ["v1.2.png", "v1.2.png", "matches", "matches", "matches"].map(|name| {
            let (path, ()) = create_numbered(&folder.path().join(name), |path| fs::create_dir(path)).unwrap();
            path.file_name().unwrap().to_owned()
        });
        assert_eq!(made, ["v1.2.png", "v1.2-2.png", "matches", "matches-2", "matches-3"]);
    }

    #[test]
    fn text_in_a_legacy_encoding_is_refused_with_its_line() {
        let error = decode(b"{\n\"caf\xe9\"", Path::new("a.json")).unwrap_err();
        assert!(error.to_string().starts_with("a.json:2: this is not UTF-8"), "{error}");
    }
}
