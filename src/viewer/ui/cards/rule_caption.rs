//! The words for one step of the corner rule, with buttons to step through them.

use egui::{RichText, Ui};

use super::corners::Corners;
use crate::viewer::input::{Action, Command};
use crate::viewer::overlay::corner_rule::Reasoning;
use crate::viewer::theme::GOLD;
use crate::viewer::ui::buttons;

pub(crate) fn show(corners: &Corners, reasoning: &Reasoning, step: Option<usize>, actions: &mut Vec<Action>) {
    corners.bottom_left("caption", |ui| caption(ui, &reasoning.captions(), step, actions));
}

fn caption(ui: &mut Ui, captions: &[String], step: Option<usize>, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        buttons::plain(ui, actions, Command::PreviousReason, "⏴");
        buttons::plain(ui, actions, Command::NextReason, "⏵");
        match step.and_then(|read| Some((read, captions.get(read)?))) {
            Some((read, caption)) => {
                ui.colored_label(GOLD, format!("{}/{}", read + 1, captions.len()));
                ui.label(RichText::new(caption).size(16.0))
            }
            None => ui.label("Step through how the corner rule picks this waypoint"),
        };
    });
}
