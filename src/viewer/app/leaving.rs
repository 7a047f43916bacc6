use std::sync::Arc;

use super::{App, PendingSwitch, Tabs};
use crate::viewer::autosave::Drafts;
use crate::viewer::editor::Editor;
use crate::viewer::input::{Command, Destination, Playback, Tool, Toolbox, UiAction};
use crate::viewer::platform::{SaveStatus, report_opened};
use crate::viewer::session::{Frame, Request};
use crate::viewer::ui::cards::messages::Toast;
use crate::viewer::ui::dialogs::Answer;
use crate::viewer::ui::panels::Tab;

impl App {
    pub(super) fn ask_to_leave(&mut self, verb: &str, to: Destination) {
        if !self.has_work_to_lose() {
            return self.leave(to, true);
        }
        let answers = vec![
            Answer::losing(format!("{verb} without saving"), UiAction::Leave { to: to.clone(), keeps_edits: false }),
            Answer::safe("Save first", Command::Save),
            Answer::safe("Keep for later", UiAction::Leave { to, keeps_edits: true }),
        ];
        let text = "This world has edits that you have not saved. If you keep them, they wait under File, Kept work.";
        self.dialogs.ask("Are you sure?", text, answers);
    }

    pub(super) fn leave(&mut self, to: Destination, keeps_edits: bool) {
        self.keep_work(&Arc::clone(&self.session.frame));
        if keeps_edits && let Err(error) = self.autosave.flush() {
            return self.toast = Some(Toast::refused(error.to_string()));
        }
        self.switch = PendingSwitch { drops_edits: !keeps_edits, ..PendingSwitch::default() };
        match to {
            Destination::World(request) => {
                self.switch.is_to_a_new_world = matches!(request, Request::Begin(..));
                self.session.ask(request);
            }
            Destination::Kept(item) => {
                let is_in_a_file = item.status == SaveStatus::Saved;
                item.work
                    .iter()
                    .for_each(|work| self.session.ask(Request::Recover { work: Arc::clone(work), is_in_a_file }));
                (self.switch.kept, self.is_offering) = (Some(item), false);
            }
            Destination::Quit => {
                self.autosave.close(keeps_edits, None);
                self.recording.iter().for_each(|recording| recording.progress.stop());
                self.window.close = true;
            }
        }
    }

    /// Resets the window for another world, whose first frame this is.
    pub(super) fn arrive(&mut self, frame: &Frame) {
        let PendingSwitch { drops_edits, is_to_a_new_world, kept } = std::mem::take(&mut self.switch);
        self.autosave.close(!drops_edits, kept.as_ref());
        report_opened(&frame.origin);
        self.world_view.reset(&frame.scenario);
        self.tree = Default::default();
        let release = self.toolbox.release.take();
        (self.toolbox, self.tabs) = (Toolbox::new(Tool::Select, frame), Tabs::new(frame));
        (self.toolbox.release, self.release_name) = (release, None);
        self.note_needs();
        (self.editor, self.playback, self.save_path) =
            (Editor::default(), Playback::for_scenario(&frame.scenario), None);
        self.side_panel.tab = Tab::Charts;
        // Matches and trials have descriptions, and stay on Charts.
        if is_to_a_new_world && frame.scenario.spec.description.is_none() {
            self.side_panel.open_tab(Tab::Make, &mut self.toolbox.tool);
        }
        kept.and_then(|item| item.work.ok()).into_iter().for_each(|work| self.restore_drafts(work.drafts.clone()));
        self.play(true);
    }

    pub(super) fn restore_drafts(&mut self, drafts: Drafts) {
        for (name, text) in drafts {
            self.editor.restore(&name, text, &self.session.frame);
            self.open_script(&name, 1);
        }
    }

    pub(super) fn keep_work(&mut self, frame: &Frame) {
        if !self.window.close
            && !self.side_panel.is_embedded
            && let Err(error) = self.autosave.follow(frame, self.editor.drafts())
        {
            self.toast = Some(Toast::refused(error.to_string()));
        }
    }
}
