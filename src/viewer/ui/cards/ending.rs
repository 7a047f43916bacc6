use super::layout::CardLayout;
use super::messages::located;
use crate::Edit;
use crate::viewer::input::{Command, UiAction};
use crate::viewer::session::Frame;
use crate::viewer::theme;
use crate::viewer::ui::buttons;

pub(crate) fn show(cards: &mut CardLayout, frame: &Frame, actions: &mut Vec<UiAction>) {
    if let Some(failure) = &frame.failure {
        cards.top_left("failure", |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(match frame.has_failed_setup {
                true => "The setup of the world's script failed, so the world cannot begin:".to_owned(),
                false => {
                    format!("Tick {} failed, so the world waits just before it:", theme::count(frame.scene.tick + 1))
                }
            });
            located(ui, failure);
            ui.label(theme::faint("Mend the script and apply it, and the world goes on."));
        });
    } else if frame.has_stopped {
        cards.top_left("stopped", |ui| {
            ui.label(format!("The world's script ended the run at tick {}.", theme::count(frame.scene.tick)));
            ui.horizontal(|ui| {
                buttons::plain(ui, actions, Command::Restart, "Restart");
                if ui.button("Go on").clicked() {
                    actions.push(UiAction::change("Went on past the end", vec![Edit::go_on()]));
                }
            });
        });
    }
}
