use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::OpenWorld;
use crate::Error;
use crate::tooling::{Document, Folder, Origin, Start, is_script_name};
use crate::viewer::platform::{KeptWork, Recording, files};
use crate::viewer::session::messages::Notice;
use crate::viewer::session::watched_files::WatchedFiles;

impl OpenWorld {
    pub(super) fn save_world(&mut self, path: PathBuf) -> Result<(), Error> {
        if self.run.failure.is_some() {
            return Err(Error::refused("this world's setup failed, so it can be saved only as a scenario"));
        }
        let tick = self.world().tick();
        let attachments = self.run.document_at(tick).map(Document::attachments).unwrap_or_default();
        files::save_world(
            self.world(),
            attachments.with_history(&self.run.log.samples(), tick, self.world().scenario()),
            &path,
        )?;
        self.mark_tick_saved(&path);
        let text = format!("{}, at tick {tick}", files::saved_as(&path));
        self.notify(Notice::Saved { text, caveat: None, save: Some(path) });
        Ok(())
    }

    /// That file becomes the world's home, except on the web.
    pub(super) fn save_document(&mut self, path: PathBuf) -> Result<(), Error> {
        let start = Start::new(&self.document(), self.world().behaviours())?;
        let is_home = self.home.as_ref().is_some_and(|home| files::are_same(home, &path));
        if is_home {
            let unstored = Vec::from_iter(self.unstored_scripts().map(|(name, text)| (name.clone(), Arc::clone(text))));
            unstored.iter().try_for_each(|(name, text)| self.replace_file(name, text))?;
        }
        let (names, written) = files::save_scenario(&start.scenario, &path)?;
        let moved = names.iter().find(|(name, written)| name != written).filter(|_| is_home);
        let moved = moved.map(|(name, written)| format!("{name} holds other text, so it names {written} instead"));
        if is_home && moved.is_none() {
            for name in names.into_keys().filter(|name| is_script_name(name)) {
                start.scenario.files.path(&name).map(|path| self.watched.add_module(name, path));
            }
        } else {
            (self.watched, self.folder) = (WatchedFiles::of_written(&path, names), Folder::beside(&path));
            self.problems.clear();
            self.stale_scripts.clear();
        }
        (self.stored_scripts, self.copied_scripts) = (start.scenario.files.texts.clone(), Default::default());
        self.mark_saved(&path, u64::MAX);
        let failure = start.failure.as_ref().map(|_| "It will not run until its script's setup is mended".to_owned());
        self.notify(Notice::Saved {
            text: files::saved_as(&written),
            caveat: failure.or(start.shortfall()).or(moved),
            save: None,
        });
        (self.home, self.origin, self.is_outdated) = (
            Some(path.clone()).filter(|path| files::is_file(path)),
            Origin { name: path, settings: Vec::new() },
            false,
        );
        Ok(())
    }

    pub(super) fn save_everyone(&mut self, path: &Path) -> Result<(), Error> {
        let (scenario, left_out) = self.world().to_scenario()?;
        let (_, written) = files::save_scenario(&scenario, path)?;
        self.mark_tick_saved(path);
        let text = format!("{}, at tick {}", files::saved_as(&written), self.world().tick());
        let caveat =
            (!left_out.is_empty()).then(|| format!("It lacks {}; a save keeps everything", left_out.join(" and ")));
        self.notify(Notice::Saved { text, caveat, save: None });
        Ok(())
    }

    /// The file at `path` holds the world as it is at this tick.
    fn mark_tick_saved(&mut self, path: &Path) {
        self.copied_scripts = self.world().scenario().files.texts.clone();
        self.mark_saved(path, self.world().tick());
    }

    /// The file at `path` holds the edits up to `tick`.
    fn mark_saved(&mut self, path: &Path, tick: u64) {
        (self.run.saved, self.saves) = (Some(self.run.last_serial(tick)), self.saves + 1);
        self.restarts.mark_unsaved();
        self.watched.accept(path);
    }

    /// Work that this release cannot read is written just as it is stored.
    pub(super) fn save_kept(&self, bytes: &[u8], path: &Path) -> Result<(), Error> {
        let Ok((scenario, drafts)) = KeptWork::read(bytes).and_then(|work| Ok((work.restored()?.0, work.drafts)))
        else {
            return files::save_bytes(bytes, path).map(|()| self.notify(Notice::Done(files::saved_as(path))));
        };
        let start = Start::before_setup(&scenario, self.world().behaviours()).ok();
        let written = files::save_with_drafts(start.as_ref().map_or(&scenario, |it| &it.scenario), &drafts, path)?;
        self.notify(match start.and_then(|start| start.shortfall()) {
            Some(shortfall) => Notice::Refused(format!("{}. {shortfall}.", files::saved_as(&written))),
            None => Notice::Done(files::saved_as(&written)),
        });
        Ok(())
    }

    /// A world that has been edited but not yet run is restarted, so that it has the link's history.
    #[cfg(any(test, target_family = "wasm"))]
    pub(super) fn share(&mut self) -> Result<(), Error> {
        let start = Start::new(&self.document(), self.world().behaviours())?;
        if let Some(failure) = &start.failure {
            return Err(Error::refused(format!("this world cannot be shared until its setup is mended:\n{failure}")));
        }
        let mut notes = Vec::from_iter(start.shortfall());
        let is_unedited = self.run.timeline.changes().is_empty() && self.run.timeline.span()[0] == 0;
        if !is_unedited && self.run.timeline.span()[1] == 0 {
            self.restart(&crate::tooling::ScenarioChange::Set(Vec::new()))?;
            notes.push("The world has been restarted with your edits, so that it runs as the link will".to_owned());
        } else if !is_unedited {
            notes
                .push("The link starts afresh, so its history differs from this run's. Restart to watch it".to_owned());
        }
        self.notify(Notice::Shared(Box::new(start.scenario), notes));
        Ok(())
    }

    pub(super) fn record(&self, recording: Recording) {
        let notices = self.notices.clone();
        recording.start(self.world().clone(), self.scenes.options.clone(), move |outcome| {
            _ = notices.send(match outcome {
                Ok(path) => Notice::Done(files::saved_as(&path)),
                Err(error) => Notice::Refused(error.to_string()),
            });
        });
    }
}
