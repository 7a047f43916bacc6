//! Asks before something is lost.

use egui::{RichText, Ui};

use crate::viewer::input::{Action, Command};
use crate::viewer::theme;

pub(crate) struct Question {
    pub text: String,
    /// On the button that agrees.
    pub verb: String,
    pub if_agreed: Action,
}

impl Question {
    /// Says whether it has been answered.
    pub(super) fn show(&self, ui: &mut Ui, is_unsaved: bool, actions: &mut Vec<Action>) -> bool {
        ui.label(&self.text);
        ui.add_space(8.0);
        let keeps_the_world = matches!(&self.if_agreed, Action::Send(request) if request.is_for_one_tick());
        let answered = ui.horizontal(|ui| {
            let agreed = ui.button(RichText::new(&self.verb).color(theme::RED)).clicked();
            let saves = is_unsaved && !keeps_the_world && ui.button("Save first").clicked();
            if agreed {
                actions.push(self.if_agreed.clone());
            } else if saves {
                actions.push(Command::Save.into());
            }
            ui.button("Cancel").clicked() || agreed || saves
        });
        answered.inner
    }
}
