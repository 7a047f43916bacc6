//! Autosaved work, in a folder.
//!
//! Each window locks a file beside its own. Locks end with their process, so work that can be locked is not open
//! anywhere.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::Error;
use crate::files::{create_numbered, make_folder, read_bytes, write_whole};
use crate::sort::sort_by_key;
use crate::viewer::platform::kept_work::{Holder, KeptItem, KeptWork, SaveStatus};

const LARGEST: u64 = 1 << 30;

/// A file for unsaved work, which no other window touches while this exists.
struct LockedFile {
    path: PathBuf,
    _lock: File,
}

impl LockedFile {
    fn claim(path: PathBuf) -> Option<Self> {
        let lock = File::create(path.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { path, _lock: lock })
    }

    fn clear(self) {
        // Errors are ignored: a file that cannot be removed is just offered again.
        _ = fs::remove_file(&self.path);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

pub(crate) struct WorkStore {
    folder: Option<PathBuf>,
    own: Option<LockedFile>,
    items: Arc<[KeptItem]>,
}

impl WorkStore {
    /// The minimum and maximum time between autosaves.
    pub const WAITS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

    pub fn usual() -> Self {
        let state = dirs::state_dir().or_else(dirs::data_local_dir);
        Self::in_folder(state.map(|state| state.join("terrarium").join("unsaved")))
    }

    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder, own: None, items: Arc::default() }
    }

    /// Newest first, as they were at the last [`Self::refresh`].
    pub fn items(&self) -> Arc<[KeptItem]> {
        Arc::clone(&self.items)
    }

    pub fn refresh(&mut self) {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let paths = entries.filter(|path| path.extension() == Some("json".as_ref()));
        let mut items = Vec::from_iter(paths.filter_map(|path| self.item(&path)));
        sort_by_key(&mut items, |item| item.age);
        self.items = items.into();
    }

    fn item(&self, path: &Path) -> Option<KeptItem> {
        let age = fs::metadata(path).ok()?.modified().ok()?.elapsed().unwrap_or_default();
        let holder = match &self.own {
            Some(own) if own.path == path => Holder::This,
            _ => LockedFile::claim(path.to_owned()).map_or(Holder::Another, |_| Holder::Nobody),
        };
        let (id, bytes) = (path.file_name()?.to_str()?.to_owned(), read_bytes(path, LARGEST).ok()?);
        Some(KeptItem::new(id, bytes, age, SaveStatus::Unsaved, holder))
    }

    /// Replaces this window's autosave, or removes it if nothing is unsaved.
    pub fn keep(&mut self, work: impl FnOnce() -> KeptWork, status: SaveStatus) -> Result<(), Error> {
        if status != SaveStatus::Unsaved {
            self.forget();
            return Ok(());
        }
        let own = match self.own.take() {
            Some(own) => own,
            None => self.new_file()?,
        };
        let path = &self.own.insert(own).path;
        make_folder(path.parent().unwrap_or(path))?;
        write_whole(path, &work().bytes())
    }

    fn new_file(&self) -> Result<LockedFile, Error> {
        let folder = self.folder.as_ref().ok_or_else(|| Error::refused("this user has no home folder"))?;
        make_folder(folder)?;
        let wanted = folder.join(format!("{}.lock", std::process::id()));
        let (lock, _) = create_numbered(&wanted, |path| File::create_new(path))?;
        LockedFile::claim(lock.with_extension("json")).ok_or_else(|| Error::refused("its folder allows no locks"))
    }

    pub fn forget(&mut self) {
        self.own.take().into_iter().for_each(LockedFile::clear);
    }

    /// Releases this window's autosave. The next replaces `item`, unless another window has locked or changed it.
    pub fn move_on(&mut self, item: Option<&KeptItem>) {
        let is_as_listed =
            |file: &LockedFile, item: &KeptItem| read_bytes(&file.path, LARGEST).is_ok_and(|it| it == *item.bytes);
        self.own = item.and_then(|item| self.claim(&item.id).filter(|file| is_as_listed(file, item)));
    }

    pub fn throw_away(&mut self, id: &str) {
        self.claim(id).into_iter().for_each(LockedFile::clear);
        self.refresh();
    }

    fn claim(&self, id: &str) -> Option<LockedFile> {
        LockedFile::claim(self.folder.as_ref()?.join(id))
    }
}
