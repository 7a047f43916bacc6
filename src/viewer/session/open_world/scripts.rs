//! Scripts that come from the editor. One that has a file is written to it, and any other is held until the world is saved.

use std::sync::Arc;

use super::OpenWorld;
use crate::Error;
use crate::scenario::Files;
use crate::simulation::Edit;
use crate::viewer::platform::files;
use crate::viewer::session::messages::{Applied, Notice};
use crate::words::{file_stem, numbered};

impl OpenWorld {
    pub(super) fn apply_script(&mut self, name: String, text: Arc<str>, base: &str) -> Result<(), Error> {
        let file = self.watched.file_of(&name);
        let on_disk = file.as_deref().map(files::read_text).transpose()?;
        if let Some(theirs) = on_disk.filter(|theirs| theirs != base && **theirs != *text) {
            self.tell(Notice::Script(name, Applied::Conflict(theirs.into())));
            return Ok(());
        }
        let mut scenario = self.latest_scenario();
        let modules = scenario.replace_script(&name, &text);
        if let Err(mistake) = self.take_scripts(format!("Applied {name}"), scenario.files.clone()) {
            self.tell(Notice::Script(name, Applied::Mistake(mistake)));
            return Ok(());
        }
        for (module, path) in modules.into_iter().filter_map(|it| Some((it.clone(), scenario.files.path(&it)?))) {
            self.watched.add_module(module, path);
        }
        let written = file.map(|path| files::save_script(&text, &path).map(|()| path)).transpose();
        if let Ok(Some(path)) = &written {
            self.watched.accept(path);
            self.stale_scripts.remove(path);
            self.problems.remove(path);
        } else {
            self.run.saved = None;
        }
        self.tell(Notice::Script(name, Applied::Taken(text)));
        written.map(drop)
    }

    pub(super) fn new_script(&mut self, species: &str, text: &Arc<str>) -> Result<(), Error> {
        let mut held = self.latest_files();
        let stem = file_stem(species);
        let is_free = |name: &String| {
            !held.texts.keys().any(|taken| taken.eq_ignore_ascii_case(name))
                && held.path(name).is_some_and(|path| !files::exists(&path))
        };
        let name = numbered(&stem, '-').take(1000).map(|stem| format!("{stem}.luau")).find(is_free);
        let name = name.ok_or_else(|| Error::refused("there is no free name for a script; save the scenario first"))?;
        let path = held.path(&name).filter(|_| self.home.is_some());
        held.texts.insert(name.clone(), Arc::clone(text));
        self.take_scripts(format!("Began {name}"), held)?;
        let behaviour = Edit::set(&format!("species.{species}.behaviour"), serde_json::json!(name));
        self.change(format!("Gave {species} the script {name}"), vec![behaviour])?;
        self.tell(Notice::OpenScript(name.clone(), None));
        if let Some(path) = path {
            files::save_script(text, &path)?;
            self.watched.add_module(name, path);
        }
        Ok(())
    }

    /// The faults so far were the old scripts'.
    pub(super) fn take_scripts(&mut self, label: String, files: Files) -> Result<(), Error> {
        self.change(label, vec![Edit::reload(files.texts)])?;
        self.run.chronicle.console.faults.clear();
        Ok(())
    }
}
