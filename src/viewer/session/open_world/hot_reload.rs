use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{OpenWorld, changed_texts};
use crate::Error;
use crate::viewer::platform::{Instant, files};
use crate::viewer::session::messages::Notice;
use crate::viewer::session::run::{EditSource, UndoStep};
use crate::viewer::session::watched_files::FileRole;

const RETRY_AFTER: Duration = Duration::from_secs(2);

impl OpenWorld {
    pub fn reload_changed_files(&mut self) -> bool {
        let mut changed = self.watched.changed();
        changed.extend(
            self.retry
                .take_if(|(due, _)| *due <= Instant::now() && changed.is_empty())
                .map(|(_, path)| (path, FileRole::Start)),
        );
        for (path, role) in &changed {
            self.problems.remove(path);
            if let FileRole::Script(name) = role {
                self.stale_scripts.insert(path.clone(), name.clone());
            }
        }
        if changed.iter().any(|(_, role)| *role != FileRole::Start) {
            self.reload_stale_scripts();
        }
        for (path, _) in changed.iter().filter(|(_, role)| *role == FileRole::Start) {
            if let Err(error) = self.reload_scenario(path) {
                self.problems.insert(path.clone(), error.to_string());
            }
        }
        !changed.is_empty()
    }

    /// A script and its module may work only together, but a broken one must not hold up the others.
    fn reload_stale_scripts(&mut self) {
        let stale = Vec::from_iter(self.stale_scripts.clone());
        if stale.len() > 1 && self.reload_scripts(&stale).is_ok() {
            return;
        }
        for script in stale.chunks(1) {
            if let Err(error) = self.reload_scripts(script) {
                self.problems.insert(script[0].0.clone(), error.to_string());
            }
        }
        if !self.stale_scripts.is_empty() {
            self.forget_unused_modules();
        }
    }

    /// A module that was deleted along with its last `require` is no problem.
    fn forget_unused_modules(&mut self) {
        let scenario = self.document();
        let bundles = scenario.script_names().filter_map(|script| scenario.files.bundle(script));
        let used: Vec<_> = bundles.flat_map(|bundle| bundle.files).map(|file| file.name).collect();
        for (path, _) in self.stale_scripts.extract_if(.., |_, name| !used.contains(name)) {
            self.problems.remove(&path);
        }
    }

    fn reload_scripts(&mut self, scripts: &[(PathBuf, String)]) -> Result<(), Error> {
        let (mut scenario, before) = (self.document(), self.document().files);
        for (path, name) in scripts {
            for module in files::reread_script(&mut scenario, name, path)? {
                if let Some(path) = scenario.files.path(&module) {
                    self.watched.add_module(module, path);
                }
            }
        }
        let changed = changed_texts(&before, &scenario.files);
        if !changed.is_empty() {
            let names: Vec<_> = scripts.iter().map(|(_, name)| name.as_str()).collect();
            let step = UndoStep { label: format!("Reloaded {}", names.join(" and ")), source: EditSource::Disk };
            self.change(step.clone(), Some(scenario.files), Vec::new())?;
            self.notify(Notice::Done(step.label));
        }
        self.stored_scripts.extend(changed);
        for (path, name) in scripts {
            self.note_file(name);
            self.stale_scripts.remove(path);
            self.problems.remove(path);
        }
        Ok(())
    }

    fn reload_scenario(&mut self, changed: &Path) -> Result<(), Error> {
        let started = Instant::now();
        let outcome = self.reopen();
        self.retry = outcome.is_err().then(|| (started + RETRY_AFTER + 20 * started.elapsed(), changed.to_owned()));
        outcome
    }

    fn reopen(&mut self) -> Result<(), Error> {
        if self.is_unsaved() {
            files::check_world(&self.origin, self.world().behaviours())?;
            self.is_outdated = true;
            self.notify(Notice::Outdated);
        } else {
            self.reload()?;
            self.notify(Notice::Done(format!("Reloaded {}", self.origin.name.display())));
        }
        Ok(())
    }
}
