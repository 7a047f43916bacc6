//! Files in a web page. They last for one opening or saving: see [`among`].

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use super::failure::{file_error, too_large};
use crate::Error;

/// By their paths, which have no `.` or `..`.
pub(crate) type HeldFiles = BTreeMap<PathBuf, Vec<u8>>;

thread_local! {
    static FILES: RefCell<HeldFiles> = const { RefCell::new(HeldFiles::new()) };
}

/// Runs `work` with these as the only files, and gives them back with any that it wrote.
pub(crate) fn among<Output>(files: HeldFiles, work: impl FnOnce() -> Output) -> (Output, HeldFiles) {
    let outer = FILES.replace(files);
    (work(), FILES.replace(outer))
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

pub(crate) fn is_folder(path: &Path) -> bool {
    names_in(path).next().is_some()
}

pub(crate) fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub(crate) use exists as is_taken;

pub(crate) fn followed(path: &Path) -> io::Result<PathBuf> {
    if exists(path) { Ok(plain_path(path)) } else { Err(io::ErrorKind::NotFound.into()) }
}

pub(crate) fn names_in(folder: &Path) -> impl Iterator<Item = OsString> {
    let folder = plain_path(folder);
    let name = |path: &PathBuf| Some(path.strip_prefix(&folder).ok()?.iter().next()?.to_owned());
    FILES.with_borrow(|files| Vec::from_iter(files.keys().filter_map(name))).into_iter()
}

pub(crate) fn first_bytes(path: &Path, count: u64) -> Option<Vec<u8>> {
    with_file(path, |bytes| bytes.iter().copied().take(count as usize).collect())
}

pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    const MISSING: &str = "this file was not given; choose or drop it together with the scenario, or drop their folder";
    let read = |bytes: &[u8]| if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes.to_vec()) };
    with_file(path, read).unwrap_or(Err(MISSING.to_owned())).map_err(|cause| file_error(path, cause))
}

/// A folder is there for as long as it holds a file.
pub(crate) fn make_folder(_: &Path) -> Result<(), Error> {
    Ok(())
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    OutputFile::create(path)?.finish_with(bytes)
}

/// A file that appears only when it is whole.
pub(crate) struct OutputFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self, Error> {
        Ok(Self { path: path.to_owned(), bytes: Vec::new() })
    }

    pub fn error(&self, cause: impl Display) -> Error {
        file_error(&self.path, format!("could not be written: {cause}"))
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_all(bytes).map_err(|cause| self.error(cause))?;
        self.finish()
    }

    pub fn finish(self) -> Result<(), Error> {
        let path = plain_path(&self.path);
        if path.file_name().is_none() {
            return Err(file_error(&self.path, "this is no name for a file"));
        }
        FILES.with_borrow_mut(|files| files.insert(path, self.bytes));
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
