//! The steps that undo takes back: edits, new scripts and restarts.

use super::OpenWorld;
use crate::picture::Stage;
use crate::tooling::{Files, ScenarioChange, Start};
use crate::viewer::session::messages::Notice;
use crate::viewer::session::other_runs::OtherRuns;
use crate::viewer::session::run::{Run, Source, Step};
use crate::{Edit, Error, Scenario};

impl OpenWorld {
    pub(super) fn change(&mut self, step: Step, scripts: Option<Files>, edits: Vec<Edit>) -> Result<(), Error> {
        if let Some(files) = scripts.as_ref().filter(|_| edits.is_empty())
            && let Some(scenario) = crate::experiment::redeclared(&self.document(), files)?
        {
            return self.start_again(&scenario, step, true);
        }
        let (has_scripts, keeps_spec) = (scripts.is_some(), edits.is_empty());
        let may_mend_setup = self.run.failure.is_some() && (has_scripts || edits.iter().any(Edit::is_setting));
        self.run.change(step.clone(), scripts, edits)?;
        self.other_runs.forget_undone();
        self.failure = None;
        if has_scripts {
            // They were the old scripts'.
            self.run.chronicle.console.faults.clear();
        }
        let world = self.run.timeline.world();
        self.selected.iter_mut().for_each(|selected| selected.note(world));
        if !may_mend_setup {
            return Ok(());
        }
        // The step is the restart instead, so that one undo takes it back.
        let scenario = self.document();
        self.run.undo();
        self.start_again(&scenario, step, keeps_spec)
    }

    pub(super) fn restart(&mut self, change: &ScenarioChange) -> Result<(), Error> {
        let keeps_spec = matches!(change, ScenarioChange::Set(settings) if settings.is_empty());
        self.start_again(&change.apply_to(&self.document())?, Step::held(change.label()), keeps_spec)
    }

    /// With `keeps_spec`, only its scripts and what they declare may differ from the document's.
    fn start_again(&mut self, scenario: &Scenario, step: Step, keeps_spec: bool) -> Result<(), Error> {
        let start = Start::new(scenario, self.world().behaviours())?;
        let (shortfall, is_in_a_file) = (start.shortfall(), keeps_spec && !self.run.is_unsaved());
        self.other_runs.follow(std::mem::replace(&mut self.run, Run::new(start, step, is_in_a_file)));
        self.turn_to_another_run();
        self.tell_of_start(shortfall);
        Ok(())
    }

    fn turn_to_another_run(&mut self) {
        self.stage = Stage::through(std::mem::take(&mut self.stage.lens));
        (self.selected, self.seeking, self.failure, self.timed_ticks) = (None, None, None, 0.0);
        self.tell(Notice::Begun);
    }

    pub(super) fn undo(&mut self) -> Result<(), Error> {
        self.cross("Undid", Run::undo, OtherRuns::undo)
    }

    pub(super) fn redo(&mut self) -> Result<(), Error> {
        self.cross("Redid", Run::redo, OtherRuns::redo)
    }

    /// Goes over a step within this run, or else over the restart that began or ended it.
    fn cross(
        &mut self,
        verb: &str,
        edit: fn(&mut Run) -> Option<(Step, u64)>,
        restart: fn(&mut OtherRuns, &mut Run) -> Option<Step>,
    ) -> Result<(), Error> {
        let left = self.document().files;
        let step = if let Some((step, tick)) = edit(&mut self.run) {
            self.failure = None;
            self.seek(tick);
            step
        } else if let Some(step) = restart(&mut self.other_runs, &mut self.run) {
            self.turn_to_another_run();
            step
        } else {
            return Ok(());
        };
        self.tell(Notice::Done(format!("{verb}: {}", step.label)));
        let mut changed = self.document().files.texts;
        changed.retain(|name, text| left.texts.get(name) != Some(text));
        match step.source {
            Source::Held => Ok(()),
            Source::Editor => changed.iter().try_for_each(|(name, text)| self.replace_file(name, text)),
            // Another editor's work stays in its file, and is no longer this window's to replace.
            Source::Disk => {
                changed.keys().for_each(|name| self.note_file(name));
                Ok(())
            }
        }
    }
}
