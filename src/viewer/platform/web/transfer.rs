//! Files that the page is given, and files that it hands over as downloads. Several go as one zip.

use std::cell::RefCell;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::post::Outgoing;
use crate::Error;
use crate::files::{HeldFiles, among, file_error, plain_path};
use crate::picture::Image;
use crate::scenario::STARTER_FILE;
use crate::words::quoted;

/// In bytes, for all that the zips given at once hold. The page has the same limit for what it is given.
const MOST_UNZIPPED: u64 = 256 << 20;
/// Of several files, the one with the earliest of these endings is opened.
const ENDINGS: [&str; 4] = ["json", "save", "map", "luau"];

thread_local! {
    /// The last that were given. They wait here while the user is asked about unsaved work.
    static GIVEN: RefCell<HeldFiles> = const { RefCell::new(HeldFiles::new()) };
}

/// No file outlasts its opening, so none can change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stamp {}

pub(crate) fn stamp(_: &Path) -> Option<Stamp> {
    None
}

pub(crate) fn choose_files() {
    Outgoing::ChooseFiles.send();
}

/// Keeps these for the next [`opening`], and says which to open.
///
/// A loose file replaces its namesake in a zip. A zip that lies in a folder with other files is left packed.
pub(super) fn receive(given: Vec<(String, Vec<u8>)>) -> Result<PathBuf, Error> {
    let (mut files, mut loose, mut room) = (HeldFiles::new(), HeldFiles::new(), MOST_UNZIPPED);
    let is_alone = given.len() == 1;
    for (path, bytes) in given.into_iter().map(|(path, bytes)| (plain_path(path.as_ref()), bytes)) {
        if has_ending(&path, "zip") && (is_alone || path.iter().count() == 1) {
            let unreadable = |cause| file_error(&path, format!("this zip cannot be read: {cause}"));
            files.extend(unzipped(&bytes, &mut room).map_err(unreadable)?);
        } else {
            loose.insert(path, bytes);
        }
    }
    files.extend(loose);
    let main = main_file(&files)?;
    GIVEN.set(files);
    Ok(main)
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn main_file(files: &HeldFiles) -> Result<PathBuf, Error> {
    let is_an_editors = |path: &Path| {
        path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."))
            || has_ending(&path.with_extension(""), "schema")
    };
    let rank = |path: &Path| {
        let ending = ENDINGS.iter().position(|ending| has_ending(path, ending)).unwrap_or(ENDINGS.len());
        (is_an_editors(path), ending, path.iter().count(), !path.ends_with(STARTER_FILE))
    };
    let best = files.keys().map(|path| rank(path)).min();
    match Vec::from_iter(files.keys().filter(|path| Some(rank(path)) == best))[..] {
        [] => Err(Error::refused("there is no file in that")),
        [main] => Ok(main.clone()),
        [one, other, ..] => {
            let [one, other] = [one, other].map(|path| quoted(&path.to_string_lossy()));
            Err(Error::refused(format!(
                "both {one} and {other} could be meant; give one, with the files that it names"
            )))
        }
    }
}

/// What it holds is taken from `room`.
fn unzipped(bytes: &[u8], room: &mut u64) -> ZipResult<HeldFiles> {
    let (mut zip, mut files) = (ZipArchive::new(Cursor::new(bytes))?, HeldFiles::new());
    let too_large =
        || std::io::Error::other(format!("it unpacks to more than the limit of {} MB", MOST_UNZIPPED >> 20));
    for index in 0..zip.len() {
        let (entry, mut bytes) = (zip.by_index(index)?, Vec::new());
        let Some(path) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let size = entry.size();
        *room = room.checked_sub(size).ok_or_else(too_large)?;
        entry.take(size + 1).read_to_end(&mut bytes)?;
        files.insert(plain_path(&path), bytes);
    }
    Ok(files)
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
    among(GIVEN.take(), open).0
}

/// Downloads what `save` writes to `path`. With anything that it writes beside that, it is a zip of the same stem.
/// Gives the download's name too.
pub(crate) fn saving<Saved>(
    path: &Path,
    save: impl FnOnce() -> Result<Saved, Error>,
) -> Result<(Saved, PathBuf), Error> {
    let (saved, mut files) = among(HeldFiles::new(), save);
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
    let mut bytes = Vec::new();
    image.write_png(&mut bytes).map_err(|cause| file_error(name.as_ref(), cause))?;
    Outgoing::Download { name }.send_with(&bytes);
    Ok(name.into())
}
