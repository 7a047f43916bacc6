//! Files on a disk, and those of a zip that is being opened.

mod output;
mod pending;
mod streams;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::failure::{file_error, too_large};
use super::held;
use crate::Error;
use crate::words::numbered;
pub(crate) use output::{OutputFile, real_path, write_if_absent, write_whole};
pub(crate) use pending::remove_pending_files;
pub(crate) use streams::Stdout;

pub(crate) fn exists(path: &Path) -> bool {
    held::is_file(path) || path.exists()
}

pub(crate) fn is_file(path: &Path) -> bool {
    held::is_file(path) || path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether anything is there, even a broken link.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Where `path` leads, through any links.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    if held::is_file(path) { Ok(path.to_owned()) } else { path.canonicalize() }
}

pub(crate) fn names_in(folder: &Path) -> impl Iterator<Item = OsString> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name())
}

/// At most `count` bytes, if it is a file that can be read.
pub(crate) fn first_bytes(path: &Path, count: u64) -> Option<Vec<u8>> {
    held::first_bytes(path, count).or_else(|| {
        let mut start = Vec::new();
        path.is_file().then(|| File::open(path)?.take(count).read_to_end(&mut start))?.ok().map(|_| start)
    })
}

/// The bytes of a file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    if let Some(held) = held::read_bytes(path, limit) {
        return held;
    }
    let read = || {
        let too_large = || io::Error::other(too_large(limit));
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
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => file_error(path, "there is no such file"),
        _ => file_error(path, cause),
    })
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
    fn a_taken_name_gets_a_number_before_its_extension() {
        let folder = tempfile::tempdir().unwrap();
        let made = ["v1.2.png", "v1.2.png", "matches", "matches", "matches"].map(|name| {
            let (path, ()) = create_numbered(&folder.path().join(name), |path| fs::create_dir(path)).unwrap();
            path.file_name().unwrap().to_owned()
        });
        assert_eq!(made, ["v1.2.png", "v1.2-2.png", "matches", "matches-2", "matches-3"]);
    }
}
