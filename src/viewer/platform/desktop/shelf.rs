//! Unsaved work, kept where the next window finds it if this one never closes.
//!
//! Each window locks a file beside its own. The system lets go of a lock when a process dies, so work that can be
//! locked has been abandoned.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::Error;
use crate::files::{create_numbered, make_folder, read_bytes, write_whole};
use crate::viewer::platform::unsaved::Unsaved;

const LARGEST: u64 = 1 << 30;

/// A file for unsaved work, which no other window touches while this exists.
#[derive(Debug)]
struct Place {
    path: PathBuf,
    _lock: File,
}

impl Place {
    fn locking(lock_path: &Path, lock: File) -> Option<Self> {
        lock.try_lock().ok().map(|()| Self { path: lock_path.with_extension("json"), _lock: lock })
    }

    fn clear(&self) {
        // What cannot be removed is only offered again.
        _ = fs::remove_file(&self.path);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// What a window left behind.
#[derive(Clone, Debug)]
pub(crate) struct Abandoned {
    pub work: Arc<Unsaved>,
    place: Arc<Place>,
}

impl Abandoned {
    pub fn throw_away(&self) {
        self.place.clear();
    }
}

/// Where one window keeps its unsaved work. The default keeps none.
#[derive(Default)]
pub(crate) struct Shelf {
    folder: Option<PathBuf>,
    own: Option<Arc<Place>>,
}

impl Shelf {
    /// Work is kept at most this often.
    pub const EVERY: Duration = Duration::from_secs(1);
    pub const KEEPS_SAVED_WORK: bool = false;

    pub fn usual() -> Self {
        let state = dirs::state_dir().or_else(dirs::data_local_dir);
        state.map(|state| Self::in_folder(state.join("terrarium").join("unsaved"))).unwrap_or_default()
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), own: None }
    }

    /// The newest that this release can read.
    pub fn abandoned(&self) -> Option<Abandoned> {
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        let mut paths = Vec::from_iter(entries.filter(|path| path.extension() == Some("json".as_ref())));
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|it| it.modified()).ok());
        paths.into_iter().rev().find_map(|path| {
            let lock_path = path.with_extension("lock");
            let place = Place::locking(&lock_path, File::create(&lock_path).ok()?)?;
            let work = Unsaved::read(&read_bytes(&path, LARGEST).ok()?)?;
            Some(Abandoned { work: work.into(), place: place.into() })
        })
    }

    pub fn keep(&mut self, work: &Unsaved, _is_unsaved: bool) -> Result<(), Error> {
        if let Some(folder) = self.folder.as_ref().filter(|_| self.own.is_none()) {
            make_folder(folder)?;
            let wanted = folder.join(format!("{}.lock", std::process::id()));
            let (lock_path, lock) = create_numbered(&wanted, |path| File::create_new(path))?;
            self.own = Place::locking(&lock_path, lock).map(Arc::new);
        }
        self.own.iter().try_for_each(|own| write_whole(&own.path, &work.bytes()))
    }

    /// The work is this window's from now on.
    pub fn take_over(&mut self, abandoned: Abandoned) {
        self.clear();
        self.own = Some(abandoned.place);
    }

    pub fn clear(&mut self) {
        self.own.take().into_iter().for_each(|own| own.clear());
    }
}
