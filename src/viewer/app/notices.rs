use std::sync::Arc;

use super::App;
use crate::viewer::input::UiAction;
use crate::viewer::session::{Applied, Frame, Notice};
use crate::viewer::ui::cards::messages::Toast;
use crate::viewer::ui::panels::Tab;

impl App {
    pub(super) fn poll_session(&mut self) -> bool {
        let shown = Arc::clone(&self.session.frame);
        // Checked before reading notices, since a recording sends its last one before it ends.
        self.recording.take_if(|recording| recording.progress.is_over());
        let has_update = self.session.refresh();
        let frame = Arc::clone(&self.session.frame);
        if frame.scene.tick != shown.scene.tick {
            self.world_view.rule_step = None;
        }
        // An old toast would seem to be about the new error.
        if frame.problems.len() > shown.problems.len() {
            self.toast = None;
        }
        if frame.opening != shown.opening {
            self.arrive(&frame);
        } else {
            self.follow_species(&shown.scenario, &frame);
        }
        while let Some(notice) = self.session.next_notice() {
            self.handle(notice);
        }
        // Resume play once the cause of a halt is gone.
        if self.playback.was_halted && is_halted(&shown) && !is_halted(&frame) {
            self.play(true);
        }
        has_update
    }

    fn handle(&mut self, notice: Notice) {
        match notice {
            Notice::Done(text) => self.toast = Some(Toast::done(text)),
            Notice::Refused(text) => (self.toast, self.release_name) = (Some(Toast::refused(text)), None),
            Notice::Halted => self.playback.halt(),
            Notice::Saved { text, caveat, save } => {
                let caveats = Vec::from_iter(caveat.into_iter().chain(self.editor.left_out()));
                self.save_path = save.or(self.save_path.take());
                self.toast = Some(match caveats.join(". ") {
                    nothing if nothing.is_empty() => Toast::done(text),
                    caveats => Toast::refused(format!("{text}. {caveats}.")),
                });
            }
            #[cfg(target_family = "wasm")]
            Notice::Shared(scenario, notes) => {
                let note = String::from_iter(notes.into_iter().chain(self.editor.left_out()).map(|note| note + ". "));
                let shared = crate::viewer::platform::share(&scenario, &format!("{}.html", self.file_stem()), &note);
                self.actions.extend(shared.err().map(|error| UiAction::Refuse(error.to_string())));
            }
            #[cfg(test)]
            Notice::Shared(..) => {}
            Notice::Begun => self.save_path = None,
            Notice::Outdated => self.offer_to_reload(None),
            Notice::Faulted(fault) => {
                self.play(false);
                self.actions.push(UiAction::ShowFault(fault));
            }
            Notice::Script(name, applied) => {
                match &applied {
                    Applied::Taken(_) => self.toast = Some(Toast::done(format!("Applied {name}"))),
                    Applied::Rejected(error) => {
                        self.toast = Some(Toast::refused(format!("{name} has a mistake, so it was not applied")));
                        let is_here = error.location().file.as_deref() == Some(name.as_ref());
                        self.open_script(&name, error.location().line.filter(|_| is_here).unwrap_or(0));
                    }
                    Applied::Conflict(_) => self.open_script(&name, 0),
                }
                self.editor.handle(&name, applied);
            }
            Notice::OpenScript(name, line) => self.open_script(&name, line),
            Notice::Evaluated(code, evaluation) => self.debugger.answer(code, evaluation),
            Notice::Kept(creature) => self.collect(creature),
            Notice::Received(path, creature) => self.receive(path, creature),
        }
    }

    pub(super) fn open_script(&mut self, name: &str, line: usize) {
        self.side_panel.open_tab(Tab::Script, &mut self.toolbox.tool);
        self.editor.go_to(name, line);
    }
}

fn is_halted(frame: &Frame) -> bool {
    frame.has_stopped || frame.failure.is_some()
}
