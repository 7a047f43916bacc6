//! The collection, as a folder of creature files.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Error;
use crate::files::{file_error, has_extension, make_folder, read_text, write_whole};
use crate::sort::sort_by_key;
use crate::viewer::platform::stored_creature::StoredCreature;

pub(crate) struct CreatureStore {
    folder: Option<PathBuf>,
    items: Arc<[StoredCreature]>,
}

impl CreatureStore {
    pub fn usual() -> Self {
        Self::in_folder(dirs::data_dir().map(|data| data.join("terrarium").join("creatures")))
    }

    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder, items: Arc::default() }
    }

    /// Newest first, as they were at the last [`Self::refresh`].
    pub fn items(&self) -> Arc<[StoredCreature]> {
        Arc::clone(&self.items)
    }

    pub fn refresh(&mut self) {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let mut paths = Vec::from_iter(entries.filter(|path| has_extension(path, "json")));
        sort_by_key(&mut paths, |path| Reverse(fs::metadata(path).and_then(|it| it.modified()).ok()));
        let item = |path: &PathBuf| {
            Some(StoredCreature { id: path.file_name()?.to_str()?.to_owned(), text: read_text(path).ok()?.into() })
        };
        self.items = paths.iter().filter_map(item).collect();
    }

    /// The file that it is `replacing` is deleted only after the new one has been written.
    pub fn keep(&mut self, StoredCreature { id, text }: &StoredCreature, replacing: Option<&str>) -> Result<(), Error> {
        make_folder(self.folder()?)?;
        write_whole(&self.folder()?.join(id), text.as_bytes())?;
        self.refresh();
        replacing.map_or(Ok(()), |id| self.throw_away(id))
    }

    pub fn throw_away(&mut self, id: &str) -> Result<(), Error> {
        let path = self.folder()?.join(id);
        let removed = fs::remove_file(&path).map_err(|cause| file_error(&path, cause));
        self.refresh();
        removed
    }

    fn folder(&self) -> Result<&Path, Error> {
        self.folder.as_deref().ok_or_else(|| Error::refused("this user has no home folder to keep creatures in"))
    }
}
