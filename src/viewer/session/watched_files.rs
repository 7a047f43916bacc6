//! Notices when the scenario's file, its map, its scripts or their modules change on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Scenario;
use crate::sort::CollectTree;
use crate::tooling::{NewNames, is_script_name};
use crate::viewer::platform::files::{self, Stamp, read_text, stamp};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum FileRole {
    /// Decides how the world starts.
    Start,
    /// The script or module that the scenario calls by this name.
    Script(String),
}

struct Watched {
    role: FileRole,
    /// As last acted on, and as last seen.
    known: Option<Stamp>,
    seen: Option<Stamp>,
}

#[derive(Default)]
pub(super) struct WatchedFiles(BTreeMap<PathBuf, Watched>);

/// Whether it is a scenario's file, or a save.
pub(super) fn is_a_world(name: &Path) -> bool {
    files::is_file(name) && !is_script_name(&name.to_string_lossy())
}

impl WatchedFiles {
    /// A scenario that has just been written to `path`, and its scripts.
    pub fn of_written(path: &Path, names: NewNames) -> Self {
        let known = stamp(path);
        let mut watched = Self([(path.to_owned(), Watched { role: FileRole::Start, known, seen: known })].into());
        for (name, written) in names.into_iter().filter(|(name, _)| is_script_name(name)) {
            watched.add_module(name, path.with_file_name(written));
        }
        watched
    }

    pub fn file_of(&self, script: &str) -> Option<PathBuf> {
        let mut paths =
            self.0.iter().filter(|(_, file)| matches!(&file.role, FileRole::Script(name) if name == script));
        paths.find(|(path, _)| files::is_file(path)).map(|(path, _)| path.clone())
    }

    /// The files behind `scenario`, which was opened as `name`. Of those beside a save, only scripts count.
    pub fn of(name: &Path, scenario: &Scenario) -> Self {
        let named = scenario.files.texts.keys().filter_map(|file| {
            Some((
                scenario.files.path(file)?,
                if is_script_name(file) { FileRole::Script(file.clone()) } else { FileRole::Start },
            ))
        });
        let (own, is_a_save) =
            (is_a_world(name).then(|| (name.to_owned(), FileRole::Start)), files::holds_a_save(name));
        let watched =
            named.chain(own).filter(|(_, role)| !(is_a_save && *role == FileRole::Start)).map(|(path, role)| {
                let known = stamp(&path);
                (path, Watched { role, known, seen: known })
            });
        Self(watched.collect_tree())
    }

    /// Watches a script or a module too, which need not exist yet. Returns whether it is new.
    pub fn add_module(&mut self, name: String, path: PathBuf) -> bool {
        let (known, is_new) = (stamp(&path), !self.0.contains_key(&path));
        self.0.entry(path).or_insert(Watched { role: FileRole::Script(name), known, seen: known });
        is_new
    }

    /// A script that reads differently on disk from the copy that `scenario` holds, as a save's may.
    pub fn outdated_script(&self, scenario: &Scenario) -> Option<&str> {
        self.0.iter().find_map(|(path, file)| {
            let FileRole::Script(name) = &file.role else { return None };
            (read_text(path).ok()? != **scenario.files.texts.get(name)?).then_some(name.as_str())
        })
    }

    /// Files that changed and then held still for one poll, so that half-written ones are skipped.
    pub fn changed(&mut self) -> Vec<(PathBuf, FileRole)> {
        let settled = self.0.iter_mut().filter_map(|(path, file)| {
            let now = stamp(path);
            let is_settled = std::mem::replace(&mut file.seen, now) == now;
            (is_settled && std::mem::replace(&mut file.known, now) != now).then(|| (path.clone(), file.role.clone()))
        });
        settled.collect()
    }

    /// Ignores the window's own write to a file.
    pub fn accept(&mut self, written: &Path) {
        for (path, file) in self.0.iter_mut().filter(|(path, _)| files::are_same(path, written)) {
            file.known = stamp(path);
        }
    }
}
