//! The maps, pictures, data and scripts that a scenario names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::built_in;
use crate::field::Raster;
use crate::files::{
    MAX_TEXT_BYTES, exists, file_error, has_extension, read_bytes, read_text_up_to, with_plain_line_ends,
};
use crate::organism::Art;
use crate::words::quoted;
use crate::{Error, ErrorKind};

/// In bytes.
const MAX_PICTURE_BYTES: u64 = 32 << 20;

pub(super) fn is_picture_name(name: &str) -> bool {
    has_extension(Path::new(name), "png")
}

pub(super) fn is_binary_name(name: &str) -> bool {
    ["png", "tif", "tiff"].iter().any(|extension| has_extension(Path::new(name), extension))
}

/// Where a scenario's files are looked for.
#[derive(Clone, Debug)]
pub(crate) enum Folder {
    Disk(PathBuf),
    /// Among the built-in files, then in the working folder.
    BuiltIn,
    /// Nowhere: the files came with the scenario, as in a save or a link.
    Embedded,
    /// Nowhere: a script is changing the scenario, and may not read files.
    Forbidden,
}

impl Folder {
    pub fn beside(file: &Path) -> Self {
        Self::Disk(file.parent().unwrap_or(Path::new("")).to_owned())
    }
}

/// The files read so far, by the name that the scenario uses. Each is read once.
#[derive(Clone, Debug)]
pub(crate) struct Files {
    pub folder: Folder,
    /// A PNG or a TIFF is held in base64, so that saves and sweeps keep it as they keep a script.
    pub texts: BTreeMap<String, Arc<str>>,
    /// The pictures that species use, so that each is decoded once.
    pub(super) arts: BTreeMap<String, Arc<Art>>,
    /// The rasters that fields use, so that each is decoded once.
    pub(super) rasters: BTreeMap<String, Arc<Raster>>,
}

impl Files {
    pub fn new(folder: Folder) -> Self {
        Self::holding(folder, BTreeMap::new())
    }

    pub fn holding(folder: Folder, texts: BTreeMap<String, Arc<str>>) -> Self {
        Self { folder, texts, arts: BTreeMap::new(), rasters: BTreeMap::new() }
    }

    /// Where the file of this name is on disk, if it is.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        // A scenario written on Windows should open anywhere.
        let portable = name.replace('\\', "/");
        match &self.folder {
            Folder::Disk(folder) => Some(folder.join(portable)),
            Folder::BuiltIn => built_in::file(name).is_none().then(|| Path::new(&portable).to_owned()),
            Folder::Embedded | Folder::Forbidden => None,
        }
    }

    /// Adds a script under an unused name made from `title`, and returns that name.
    pub fn add_script(&mut self, title: &str, text: Arc<str>) -> Result<String, Error> {
        use crate::words::{file_stem, numbered};

        let is_free = |name: &String| {
            !self.texts.keys().any(|taken| taken.eq_ignore_ascii_case(name))
                && self.path(name).map_or(built_in::file(name).is_none(), |path| !exists(&path))
        };
        let name = numbered(&file_stem(title), '-').take(1000).map(|stem| format!("{stem}.luau")).find(is_free);
        let name = name.ok_or_else(|| Error::refused("there is no free name for a script; save the scenario first"))?;
        self.texts.insert(name.clone(), text);
        Ok(name)
    }

    /// Adds a file, unless one of this name is already held. That one may have been edited.
    pub(super) fn hold(&mut self, name: &str, text: &Arc<str>) {
        self.texts.entry(name.to_owned()).or_insert_with(|| Arc::clone(text));
    }

    pub(super) fn text(&mut self, name: &str) -> Result<Arc<str>, Error> {
        self.text_up_to(name, MAX_TEXT_BYTES)
    }

    pub(super) fn text_up_to(&mut self, name: &str, limit: u64) -> Result<Arc<str>, Error> {
        self.cached_or_read(name, |path| read_text_up_to(path, limit))
    }

    pub(super) fn picture(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        if !is_picture_name(name) {
            return Err(Error::in_file(ErrorKind::File, name, "a picture must be a .png file; save it as one"));
        }
        self.bytes(name, MAX_PICTURE_BYTES)
    }

    pub(super) fn bytes(&mut self, name: &str, limit: u64) -> Result<Vec<u8>, Error> {
        let text = self.cached_or_read(name, |path| Ok(BASE64_STANDARD.encode(read_bytes(path, limit)?)))?;
        let damaged = |_| Error::in_file(ErrorKind::Damaged, name, "the copy of this is damaged");
        BASE64_STANDARD.decode(&*text).map_err(damaged)
    }

    fn cached_or_read(&mut self, name: &str, read: impl Fn(&Path) -> Result<String, Error>) -> Result<Arc<str>, Error> {
        if let Some(text) = self.texts.get(name) {
            return Ok(Arc::clone(text));
        }
        let text: Arc<str> = match (self.path(name), &self.folder) {
            (Some(path), _) if !exists(&path) && exists(Path::new(name)) => {
                return Err(file_error(&path, "there is no such file; give its path from the scenario's folder"));
            }
            (Some(path), _) => read(&path)?.into(),
            (None, Folder::BuiltIn) => with_plain_line_ends(built_in::file(name).unwrap_or_default()).into(),
            (None, Folder::Forbidden) => {
                let cause = "a script can set only a .luau or .lua file that it names whole, in quotes, and that was there at the start";
                return Err(Error::refused(format!("{} has not been read; {cause}", quoted(name))));
            }
            (None, _) => {
                let cause = format!("the file {} is not among those that came with this world", quoted(name));
                return Err(Error::new(ErrorKind::Damaged, cause));
            }
        };
        self.texts.insert(name.to_owned(), Arc::clone(&text));
        Ok(text)
    }
}
