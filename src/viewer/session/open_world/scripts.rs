//! Scripts from the editor. One that has a file is written to it, and any other is held until the world is saved.

use std::path::PathBuf;
use std::sync::Arc;

use super::OpenWorld;
use crate::tooling::is_script_name;
use crate::viewer::platform::files;
use crate::viewer::session::messages::{Applied, Notice};
use crate::viewer::session::run::{EditSource, UndoStep};
use crate::{Edit, Error};

impl OpenWorld {
    pub(super) fn apply_script(&mut self, name: String, text: Arc<str>, base: &str) -> Result<(), Error> {
        let on_disk = self.watched.file_of(&name).as_deref().map(files::read_text).transpose()?;
        let mut scenario = self.document();
        // A rename changes a script here, and its file only when the world is saved.
        let stored =
            self.stored_scripts.get(&name).filter(|_| scenario.files.texts.get(&name).is_some_and(|it| **it == *base));
        let is_known = |held: &str| held == base || held == &*text || stored.is_some_and(|stored| held == &**stored);
        if let Some(theirs) = on_disk.as_deref().filter(|held| !is_known(held)) {
            self.notify(Notice::Script(name, Applied::Conflict(theirs.into())));
            return Ok(());
        }
        let modules = scenario.replace_script(&name, &text);
        let step = UndoStep { label: format!("Applied {name}"), source: EditSource::Editor };
        if let Err(error) = self.change(step, Some(scenario.files.clone()), Vec::new()) {
            self.notify(Notice::Script(name, Applied::Rejected(error)));
            return Ok(());
        }
        for (module, path) in modules.into_iter().filter_map(|it| Some((it.clone(), scenario.files.path(&it)?))) {
            self.watch_module(module, path);
        }
        self.notify(Notice::Script(name.clone(), Applied::Taken(Arc::clone(&text))));
        self.stored_scripts.extend(on_disk.map(|held| (name.clone(), held.into())));
        self.replace_file(&name, &text)
    }

    pub(super) fn new_script(&mut self, species: Option<&str>, text: &Arc<str>) -> Result<(), Error> {
        let mut held = self.document().files;
        let name = held.add_script(species.unwrap_or("world"), Arc::clone(text))?;
        let path = held.path(&name).filter(|_| self.home.is_some());
        let key = species.map_or("script".to_owned(), |species| format!("species.{species}.behaviour"));
        let step = UndoStep::in_memory(format!("Gave {} the script {name}", species.unwrap_or("the world")));
        self.change(step, Some(held), vec![Edit::set(&key, serde_json::json!(name))])?;
        self.notify(Notice::OpenScript(name.clone(), 1));
        if let Some(path) = path {
            files::save_bytes(text.as_bytes(), &path)?;
            self.watch_module(name, path);
        }
        Ok(())
    }

    pub(super) fn watch_module(&mut self, name: String, path: PathBuf) {
        if self.watched.add_module(name.clone(), path) {
            self.note_file(&name);
        }
    }

    /// Scripts that differ from their files.
    pub(super) fn unstored_scripts(&self) -> impl Iterator<Item = (&String, &Arc<str>)> {
        let all = self.run.document().scenario().files.texts.iter();
        all.filter(|&(name, text)| is_script_name(name) && self.stored_scripts.get(name) != Some(text))
    }

    /// Marks a script as stored only if its file matches the document.
    pub(super) fn note_file(&mut self, name: &str) {
        let on_disk = self.watched.file_of(name).and_then(|path| files::read_text(&path).ok());
        let text = self.run.document().scenario().files.texts.get(name);
        match text.filter(|text| on_disk.as_deref() == Some(text)) {
            Some(text) => self.stored_scripts.insert(name.to_owned(), Arc::clone(text)),
            None => self.stored_scripts.remove(name),
        };
    }

    /// Writes a script to its file, if it has one that nothing else has changed.
    pub(super) fn replace_file(&mut self, name: &str, text: &Arc<str>) -> Result<(), Error> {
        let stored = self.stored_scripts.get(name).map(|stored| &**stored);
        let file = self.watched.file_of(name);
        let Some(path) = file.filter(|path| files::read_text(path).is_ok_and(|held| Some(&*held) == stored)) else {
            return Ok(());
        };
        files::save_bytes(text.as_bytes(), &path)?;
        self.stored_scripts.insert(name.to_owned(), Arc::clone(text));
        self.watched.accept(&path);
        self.stale_scripts.remove(&path);
        self.problems.remove(&path);
        Ok(())
    }
}
