//! Reading text as editors save it, and writing files so that a failure loses nothing.

mod draft;
mod output;
mod streams;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
#[cfg(any(feature = "viewer", all(feature = "cli", feature = "luau")))]
use std::path::PathBuf;

#[cfg(any(feature = "viewer", all(feature = "cli", feature = "luau")))]
use crate::words::numbered;
use crate::{Error, ErrorKind};
pub(crate) use output::OutputFile;
#[cfg(feature = "_program")]
pub(crate) use output::write_whole;
#[cfg(feature = "cli")]
pub(crate) use {
    draft::abandon_drafts,
    output::{real_path, write_if_absent},
    streams::Stdout,
};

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

/// Makes the folder at `path`, and those above it, unless it is there already.
#[cfg(feature = "_program")]
pub(crate) fn make_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(|cause| file_error(path, format!("cannot make this folder: {cause}")))
}

/// Makes a new file or folder with `create`, at `path` or else under the first numbered name that is free.
#[cfg(any(feature = "viewer", all(feature = "cli", feature = "luau")))]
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
    #[cfg(any(feature = "viewer", all(feature = "cli", feature = "luau")))]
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
