//! Files that the page is given, and files that it hands over as downloads. Several go as one zip.

use std::cell::RefCell;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::messages::Outgoing;
use crate::Error;
use crate::files::{HeldFiles, file_error, plain_path, unpack, with_files};
use crate::picture::Image;

thread_local! {
    /// The last files picked or dropped, held until they are opened.
    static GIVEN: RefCell<HeldFiles> = const { RefCell::new(HeldFiles::new()) };
}

/// Files cannot change on the web.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stamp {}

pub(crate) fn stamp(_: &Path) -> Option<Stamp> {
    None
}

pub(crate) fn choose_files() {
    Outgoing::ChooseFiles.send();
}

/// Keeps these for the next [`opening`], and says which to open.
pub(super) fn receive(given: Vec<(String, Vec<u8>)>) -> Result<PathBuf, Error> {
    let (files, main) = unpack(given.into_iter().map(|(path, bytes)| (path.into(), bytes)).collect())?;
    GIVEN.set(files);
    Ok(main)
}

fn zipped(files: &HeldFiles) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file_from_path(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub(crate) fn opening<Opened>(open: impl FnOnce() -> Result<Opened, Error>) -> Result<Opened, Error> {
    with_files(GIVEN.take(), open).0
}

/// As [`opening`], but the files can still be opened afterwards.
pub(crate) fn peeking<Found>(read: impl FnOnce() -> Found) -> Found {
    let (found, files) = with_files(GIVEN.take(), read);
    // Others may have been given meanwhile.
    GIVEN.with_borrow_mut(|given| given.is_empty().then(|| *given = files));
    found
}

/// Downloads what `save` writes to `path`. With anything that it writes beside that, it is a zip of the same stem.
/// Gives the download's name too.
pub(crate) fn saving<Saved>(
    path: &Path,
    save: impl FnOnce() -> Result<Saved, Error>,
) -> Result<(Saved, PathBuf), Error> {
    let (saved, mut files) = with_files(HeldFiles::new(), save);
    let (saved, mut path) = (saved?, plain_path(path));
    let bytes = if files.len() == 1 {
        files.remove(&path).unwrap_or_default()
    } else {
        path.set_extension("zip");
        zipped(&files).map_err(|cause| file_error(&path, cause))?
    };
    Outgoing::Download { name: &path.file_name().unwrap_or_default().to_string_lossy() }.send_with(&bytes);
    Ok((saved, path))
}

pub(crate) fn save_screenshot(image: &Image, name: &str) -> Result<PathBuf, Error> {
    Outgoing::Download { name }.send_with(&image.to_png());
    Ok(name.into())
}
