//! Writing the world: when the user asks, and unasked in case of a crash.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::OpenWorld;
use crate::scenario::Folder;
use crate::simulation::Origin;
use crate::viewer::platform::{Abandoned, Instant, Shelf, Shoot, Unsaved, files};
use crate::viewer::session::messages::Notice;
use crate::viewer::session::watched_files::WatchedFiles;
use crate::{Error, Simulation};

/// Keeping unsaved work takes at most one part in so many of the time.
const KEEPING_SHARE: u32 = 20;

impl OpenWorld {
    pub(super) fn save_world(&mut self, path: PathBuf) -> Result<(), Error> {
        files::save_world(self.world(), &path)?;
        self.mark_saved(&path, self.world().tick());
        self.tell(Notice::Done(format!("Saved tick {} to {}", self.world().tick(), path.display())));
        self.tell(Notice::Saved(path));
        Ok(())
    }

    /// The world lives in that file from now on, and its scripts in those beside it, unless they were downloads.
    pub(super) fn save_blueprint(&mut self, path: PathBuf) -> Result<(), Error> {
        let names = files::save_scenario(&self.blueprint()?, &path)?;
        if !self.home.as_ref().is_some_and(|home| files::are_same(home, &path)) || names.iter().any(|(a, b)| a != b) {
            (self.watched, self.folder) = (WatchedFiles::of_written(&path, names), Folder::beside(&path));
            self.problems.clear();
            self.stale_scripts.clear();
        } else {
            names.into_keys().for_each(|name| self.watch_script(name));
        }
        self.mark_saved(&path, u64::MAX);
        self.tell(Notice::Done(format!("Saved {}", path.display())));
        (self.home, self.origin, self.is_outdated) = (
            Some(path.clone()).filter(|path| files::is_file(path)),
            Origin { name: path, settings: Vec::new() },
            false,
        );
        Ok(())
    }

    fn watch_script(&mut self, name: String) {
        if let Some(path) = self.latest_files().path(&name).filter(|_| crate::organism::is_script_name(&name)) {
            self.watched.add_module(name, path);
        }
    }

    pub(super) fn save_everyone(&mut self, path: &Path) -> Result<(), Error> {
        let (scenario, left_out) = self.world().to_scenario()?;
        files::save_scenario(&scenario, path)?;
        self.mark_saved(path, self.world().tick());
        let saved = format!("Saved tick {} to {}", self.world().tick(), path.display());
        self.tell(match left_out.join(" and ") {
            nothing if nothing.is_empty() => Notice::Done(saved),
            left_out => Notice::Refused(format!("{saved}, without {left_out}; a save keeps everything")),
        });
        Ok(())
    }

    /// The file at `path` holds the changes up to `tick`.
    fn mark_saved(&mut self, path: &Path, tick: u64) {
        self.run.saved = Some(self.run.last_serial(tick));
        self.other_runs.mark_unsaved();
        self.watched.accept(path);
    }

    pub(super) fn film(&self, shoot: Shoot) {
        let notices = self.notices.clone();
        shoot.start(self.world().clone(), self.stage.lens.clone(), move |outcome| {
            _ = notices.send(match outcome {
                Ok(path) => Notice::Done(format!("Saved {}", path.display())),
                Err(error) => Notice::Refused(error.to_string()),
            });
        });
    }

    /// Brings the shelf up to date if that is due. Says whether there is something to tell.
    pub fn keep_unsaved(&mut self) -> bool {
        let (started, is_unsaved) = (Instant::now(), self.has_work_to_lose());
        if !is_unsaved && !Shelf::KEEPS_SAVED_WORK {
            self.shelf.clear();
        } else if started >= self.next_keeping && std::mem::take(&mut self.is_shelf_stale) {
            let work = self.blueprint().map(|it| Unsaved::of(&it, &self.origin.name, self.drafts.clone()));
            let outcome = work.and_then(|work| self.shelf.keep(&work, is_unsaved));
            self.next_keeping = Instant::now() + Shelf::EVERY.max(KEEPING_SHARE * started.elapsed());
            if let Err(error) = outcome
                && !std::mem::replace(&mut self.has_warned_of_shelf, true)
            {
                self.tell(Notice::Refused(format!("Unsaved work cannot be kept in case of a crash: {error}")));
                return true;
            }
        }
        false
    }

    pub(super) fn recover(&mut self, abandoned: Abandoned) -> Result<(), Error> {
        let (scenario, origin) = abandoned.work.restored()?;
        self.begin(Simulation::new(&scenario, self.world().registry())?, origin, true);
        self.resume(abandoned.work.drafts.clone());
        self.shelf.take_over(abandoned);
        Ok(())
    }

    /// Takes the world for work that no file holds, with these `drafts` in the editor.
    pub fn resume(&mut self, drafts: BTreeMap<String, String>) {
        self.run.saved = None;
        for (name, text) in &drafts {
            self.tell(Notice::OpenScript(name.clone(), Some(text.clone())));
        }
        self.drafts = drafts;
    }
}
