//! Files in a web page, which has only those that are held.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::file_error;
use super::held::{self, FILES, plain_path};
pub(crate) use super::held::{first_bytes, is_file};
use crate::Error;

pub(crate) fn is_folder(path: &Path) -> bool {
    names_in(path).next().is_some()
}

pub(crate) fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub(crate) use exists as is_taken;

pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    if exists(path) { Ok(plain_path(path)) } else { Err(io::ErrorKind::NotFound.into()) }
}

pub(crate) fn names_in(folder: &Path) -> impl Iterator<Item = OsString> {
    let folder = plain_path(folder);
    let name = |path: &PathBuf| Some(path.strip_prefix(&folder).ok()?.iter().next()?.to_owned());
    FILES.with_borrow(|files| Vec::from_iter(files.keys().filter_map(name))).into_iter()
}

pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    const MISSING: &str = "this file was not given; choose or drop it together with the scenario, or drop their folder";
    held::read_bytes(path, limit).unwrap_or_else(|| Err(file_error(path, MISSING)))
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
