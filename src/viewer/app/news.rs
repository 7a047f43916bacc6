//! What the window does when the session has a new frame, or something to tell.

use std::sync::Arc;

use super::App;
use crate::viewer::input::Action;
use crate::viewer::session::{Applied, Frame, Notice};
use crate::viewer::ui::cards::messages::Toast;
use crate::viewer::ui::panels::Tab;

impl App {
    /// Says whether there was a new frame.
    pub(super) fn hear_from_session(&mut self) -> bool {
        let shown = Arc::clone(&self.session.frame);
        // Its last word is sent before it is over.
        self.filming.take_if(|shoot| shoot.progress.is_over());
        let has_news = self.session.refresh();
        let frame = Arc::clone(&self.session.frame);
        if frame.scene.tick != shown.scene.tick {
            self.world_view.rule_step = None;
        }
        // An earlier message would seem to be about the new mistake.
        if frame.problems.len() > shown.problems.len() {
            self.toast = None;
        }
        if frame.opening != shown.opening {
            self.arrive(&frame);
        } else {
            self.toolbox.follow(&shown.scenario, &frame.scenario);
        }
        while let Some(notice) = self.session.next_notice() {
            self.hear(notice);
        }
        // Mending the script, restarting or going on takes up the play that was broken off.
        if self.playback.was_halted && is_halted(&shown) && !is_halted(&frame) {
            self.play(true);
        }
        has_news
    }

    fn hear(&mut self, notice: Notice) {
        match notice {
            Notice::Done(text) => self.toast = Some(Toast::done(text)),
            Notice::Refused(text) => self.toast = Some(Toast::refused(text)),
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
                self.actions.extend(shared.err().map(|error| Action::Refuse(error.to_string())));
            }
            #[cfg(test)]
            Notice::Shared(..) => {}
            Notice::Begun => self.save_path = None,
            Notice::Outdated => self.offer_to_reload(None),
            Notice::Faulted(fault) => {
                self.play(false);
                self.actions.push(Action::ShowFault(fault));
            }
            Notice::Script(name, applied) => {
                match &applied {
                    Applied::Taken(_) => self.toast = Some(Toast::done(format!("Applied {name}"))),
                    Applied::Mistake(mistake) => {
                        self.toast = Some(Toast::refused(format!("{name} has a mistake, so it was not applied")));
                        let is_here = mistake.location().file.as_deref() == Some(name.as_ref());
                        self.open_script(&name, mistake.location().line.filter(|_| is_here).unwrap_or(0));
                    }
                    Applied::Conflict(_) => self.open_script(&name, 0),
                }
                self.editor.hear(&name, applied);
            }
            Notice::OpenScript(name, line) => self.open_script(&name, line),
        }
    }

    pub(super) fn open_script(&mut self, name: &str, line: usize) {
        self.side_panel.turn_to(Tab::Script, &mut self.toolbox.tool);
        self.editor.go_to(name, line);
    }
}

fn is_halted(frame: &Frame) -> bool {
    frame.has_stopped || frame.failure.is_some()
}
