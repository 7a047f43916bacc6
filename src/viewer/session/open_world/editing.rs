use super::{OpenWorld, changed_texts};
use crate::picture::SceneBuilder;
use crate::tooling::{Files, ScenarioChange, Start};
use crate::viewer::session::messages::Notice;
use crate::viewer::session::restarts::Restarts;
use crate::viewer::session::run::{EditSource, Run, UndoStep};
use crate::{Edit, Error, Event, Scenario};

impl OpenWorld {
    pub(super) fn change(&mut self, step: UndoStep, scripts: Option<Files>, edits: Vec<Edit>) -> Result<(), Error> {
        if let Some(files) = scripts.as_ref().filter(|_| edits.is_empty())
            && let Some(scenario) = crate::experiment::redeclared(&self.document(), files)?
        {
            return self.start_again(&scenario, step, true);
        }
        let (has_scripts, keeps_spec) = (scripts.is_some(), edits.is_empty());
        let may_fix_setup = self.run.failure.is_some() && (has_scripts || edits.iter().any(Edit::is_setting));
        let earlier = self.world().events().len();
        self.run.change(step.clone(), scripts, edits)?;
        self.restarts.forget_undone();
        self.failure = None;
        if has_scripts {
            // These faults came from the old scripts.
            self.run.log.console.faults.clear();
        }
        let world = self.run.timeline.world();
        self.selected.iter_mut().for_each(|selected| selected.observe(world));
        for event in world.events().iter().skip(earlier) {
            if let Event::Warning { text } = event {
                self.notify(Notice::Refused(format!("{}, but {text}", step.label)));
            }
        }
        if !may_fix_setup {
            return Ok(());
        }
        // Replace the edit with a restart that includes it, so that one undo reverts both.
        let scenario = self.document();
        self.run.undo();
        self.start_again(&scenario, step, keeps_spec)
    }

    pub(super) fn restart(&mut self, change: &ScenarioChange) -> Result<(), Error> {
        let keeps_spec = matches!(change, ScenarioChange::Set(settings) if settings.is_empty());
        self.start_again(&change.apply_to(&self.document())?, UndoStep::in_memory(change.label()), keeps_spec)
    }

    /// With `keeps_spec`, only its scripts and what they declare may differ from the document's.
    fn start_again(&mut self, scenario: &Scenario, step: UndoStep, keeps_spec: bool) -> Result<(), Error> {
        let start = Start::new(scenario, self.world().behaviours())?;
        let (shortfall, is_in_a_file) = (start.shortfall(), keeps_spec && !self.run.is_unsaved());
        self.restarts.follow(std::mem::replace(&mut self.run, Run::new(start, step, is_in_a_file)));
        self.switch_run();
        self.notify_of_start(shortfall);
        Ok(())
    }

    fn switch_run(&mut self) {
        self.scenes = SceneBuilder::new(std::mem::take(&mut self.scenes.options));
        (self.selected, self.seeking, self.failure, self.timed_ticks) = (None, None, None, 0.0);
        self.notify(Notice::Begun);
    }

    pub(super) fn undo(&mut self) -> Result<(), Error> {
        self.undo_or_redo("Undid", Run::undo, Restarts::undo)
    }

    pub(super) fn redo(&mut self) -> Result<(), Error> {
        self.undo_or_redo("Redid", Run::redo, Restarts::redo)
    }

    /// Undoes or redoes a step in this run, or else a restart.
    fn undo_or_redo(
        &mut self,
        verb: &str,
        edit: fn(&mut Run) -> Option<(UndoStep, u64)>,
        restart: fn(&mut Restarts, &mut Run) -> Option<UndoStep>,
    ) -> Result<(), Error> {
        let before = self.document().files;
        let step = if let Some((step, tick)) = edit(&mut self.run) {
            self.failure = None;
            self.seek(tick);
            step
        } else if let Some(step) = restart(&mut self.restarts, &mut self.run) {
            self.switch_run();
            step
        } else {
            return Ok(());
        };
        self.notify(Notice::Done(format!("{verb}: {}", step.label)));
        let changed = changed_texts(&before, &self.document().files);
        match step.source {
            EditSource::Memory => Ok(()),
            EditSource::Editor => changed.iter().try_for_each(|(name, text)| self.replace_file(name, text)),
            // Never overwrite an external editor's file.
            EditSource::Disk => {
                changed.keys().for_each(|name| self.note_file(name));
                Ok(())
            }
        }
    }
}
