//! Opens a world that comes as a zip or as several files, and picks its main file.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipResult;

#[cfg(not(target_family = "wasm"))]
use super::disk::{is_file, read_bytes};
use super::failure::file_error;
use super::held::{HeldFiles, plain_path, with_files};
#[cfg(target_family = "wasm")]
use super::memory::{is_file, read_bytes};
use crate::Error;
use crate::sort::CollectTree;
use crate::words::quoted;

/// What `terrarium new` calls the scenario in its folder.
pub(crate) const STARTER_FILE: &str = "scenario.json";
/// The limit in bytes on all the zips given at once, unpacked. The web page has the same limit.
const MAX_UNZIPPED: u64 = 256 << 20;
/// Of several files, the one with the earliest of these extensions is opened.
const EXTENSIONS: [&str; 8] = ["json", "save", "map", "luau", "tif", "tiff", "asc", "png"];

pub(crate) fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip") && is_file(path)
}

/// Calls `open` with `path` or, for a zip, with its main file. During the call, this thread reads the zip as a folder.
pub(crate) fn through_zip<Opened>(
    path: &Path,
    open: impl FnOnce(&Path) -> Result<Opened, Error>,
) -> Result<Opened, Error> {
    if !is_zip(path) {
        return open(path);
    }
    let (files, main) = unpack(vec![(path.to_owned(), read_bytes(path, MAX_UNZIPPED)?)])
        .map_err(|error| if error.location().file.is_some() { error } else { file_error(path, error) })?;
    let inside = files.into_iter().map(|(name, bytes)| (plain_path(&path.join(name)), bytes));
    with_files(inside.collect_tree(), || open(&path.join(main))).0
}

/// The files that were `given`, with zips unpacked, and the one of them to open.
///
/// A loose file replaces one of the same name in a zip. A zip that lies in a folder with other files is left packed.
pub(crate) fn unpack(given: Vec<(PathBuf, Vec<u8>)>) -> Result<(HeldFiles, PathBuf), Error> {
    let (mut files, mut loose, mut bytes_left) = (HeldFiles::new(), HeldFiles::new(), MAX_UNZIPPED);
    let is_alone = given.len() == 1;
    for (path, bytes) in given {
        if has_extension(&path, "zip") && (is_alone || plain_path(&path).iter().count() == 1) {
            let unreadable = |cause| file_error(&path, format!("this zip cannot be read: {cause}"));
            files.extend(unzipped(&bytes, &mut bytes_left).map_err(unreadable)?);
        } else {
            loose.insert(plain_path(&path), bytes);
        }
    }
    files.extend(loose);
    main_file(&files).map(|main| (files, main))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn main_file(files: &HeldFiles) -> Result<PathBuf, Error> {
    let is_editor_file = |path: &Path| {
        path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."))
            || has_extension(&path.with_extension(""), "schema")
    };
    let rank = |path: &Path| {
        let extension =
            EXTENSIONS.iter().position(|extension| has_extension(path, extension)).unwrap_or(EXTENSIONS.len());
        let is_creature = path.to_string_lossy().to_lowercase().contains(".creature");
        (is_editor_file(path), extension, is_creature, path.iter().count(), !path.ends_with(STARTER_FILE))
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

/// Subtracts the unpacked size from `bytes_left`.
fn unzipped(bytes: &[u8], bytes_left: &mut u64) -> ZipResult<HeldFiles> {
    let (mut zip, mut files) = (ZipArchive::new(Cursor::new(bytes))?, HeldFiles::new());
    let too_large = || std::io::Error::other(format!("it unpacks to more than the limit of {} MB", MAX_UNZIPPED >> 20));
    for index in 0..zip.len() {
        let (entry, mut bytes) = (zip.by_index(index)?, Vec::new());
        let Some(path) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let size = entry.size();
        *bytes_left = bytes_left.checked_sub(size).ok_or_else(too_large)?;
        entry.take(size + 1).read_to_end(&mut bytes)?;
        files.insert(plain_path(&path), bytes);
    }
    Ok(files)
}
