//! The words for one step of the corner rule or of Dijkstra's search, with buttons to step through them.

use egui::RichText;

use super::corners::Corners;
use crate::viewer::input::{Action, Command};
use crate::viewer::theme::GOLD;
use crate::viewer::ui::buttons;

/// `step` has the words, their place from 0, and how many there are. With none, it invites the first.
pub(crate) fn show(corners: &Corners, step: Option<(String, [usize; 2])>, actions: &mut Vec<Action>) {
    corners.bottom_left("caption", |ui| {
        ui.horizontal(|ui| {
            buttons::plain(ui, actions, Command::PreviousReason, "⏴");
            buttons::plain(ui, actions, Command::NextReason, "⏵");
            let Some((words, [read, count])) = step else {
                return ui.label("Step through how the corner rule picks this waypoint");
            };
            ui.colored_label(GOLD, format!("{}/{count}", read + 1));
            ui.add(egui::Label::new(RichText::new(words).size(16.0)).wrap())
        });
    });
}
