//! Why the world goes no further, and what can be done about it.

use super::corners::Corners;
use super::messages::located;
use crate::Edit;
use crate::viewer::input::{Action, Command};
use crate::viewer::session::Frame;
use crate::viewer::theme;
use crate::viewer::ui::buttons;

pub(crate) fn show(corners: &mut Corners, frame: &Frame, actions: &mut Vec<Action>) {
    if let Some(failure) = &frame.failure {
        corners.top_left("failure", |ui| {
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
        corners.top_left("stopped", |ui| {
            ui.label(format!("The world's script ended the run at tick {}.", theme::count(frame.scene.tick)));
            ui.horizontal(|ui| {
                buttons::plain(ui, actions, Command::Restart, "Restart");
                if ui.button("Go on").clicked() {
                    actions.push(Action::change("Went on past the end", vec![Edit::go_on()]));
                }
            });
        });
    }
}
