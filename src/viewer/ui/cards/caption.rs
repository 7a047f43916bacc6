//! The words for one step of the corner rule or of Dijkstra's search, with buttons to step through them.

use egui::{Button, Label, RichText, vec2};

use super::layout::CardLayout;
use crate::viewer::input::{Command, UiAction};
use crate::viewer::theme::GOLD;
use crate::viewer::ui::buttons;

/// `step` is the text, its index and the step count. `None` shows a prompt to start.
pub(crate) fn show(cards: &CardLayout, step: Option<(String, [usize; 2])>, actions: &mut Vec<UiAction>) {
    let size = if cards.is_narrow { 13.0 } else { 16.0 };
    cards.bottom_left("caption", |ui| {
        // The card grows upwards, so buttons at its foot stay where they are, however long the words.
        step.iter().for_each(|(words, _)| _ = ui.add(Label::new(RichText::new(words).size(size)).wrap()));
        ui.horizontal(|ui| {
            for (command, sign) in [(Command::PreviousReason, "⏴"), (Command::NextReason, "⏵")] {
                buttons::add(ui, actions, command, Button::new(sign).min_size(vec2(40.0, 28.0)));
            }
            match step {
                Some((_, [read, count])) => ui.colored_label(GOLD, format!("{}/{count}", read + 1)),
                None => ui.add(Label::new("Step through how it picks this waypoint").truncate()),
            }
        });
    });
}
