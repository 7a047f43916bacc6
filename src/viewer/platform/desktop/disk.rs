use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::Error;
use crate::files::{create_numbered, file_error};
use crate::picture::Image;

/// Changes whenever a file is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(SystemTime, u64);

pub(crate) struct FolderEntry {
    pub name: String,
    pub is_folder: bool,
}

pub(crate) fn opening<Opened>(open: impl FnOnce() -> Result<Opened, Error>) -> Result<Opened, Error> {
    open()
}

pub(crate) fn peeking<Found>(read: impl FnOnce() -> Found) -> Found {
    read()
}

pub(crate) fn saving<Saved>(
    path: &Path,
    save: impl FnOnce() -> Result<Saved, Error>,
) -> Result<(Saved, PathBuf), Error> {
    Ok((save()?, path.to_owned()))
}

/// Writes to the working folder, as `name` or under a numbered name that is free, and says where.
pub(crate) fn save_screenshot(image: &Image, name: &str) -> Result<PathBuf, Error> {
    let (path, file) = create_numbered(Path::new(name), |path| File::create_new(path))?;
    let mut file = BufWriter::new(file);
    image.write_png(&mut file).and_then(|()| file.flush()).map_err(|cause| file_error(&path, cause))?;
    Ok(whole_path(&path))
}

/// `None` while the file is missing.
pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp(metadata.modified().ok()?, metadata.len()))
}

pub(crate) fn entries(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let entry = |found: fs::DirEntry| {
        Some(FolderEntry { name: found.file_name().into_string().ok()?, is_folder: found.path().is_dir() })
    };
    Ok(fs::read_dir(folder)?.flatten().filter_map(entry).collect())
}

pub(crate) fn whole_path(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
