//! Each species' population. With the Add tool, a click here chooses what is added.

use egui::{Button, RichText, Ui, vec2};

use super::corners::Corners;
use crate::viewer::input::{Tool, Toolbox};
use crate::viewer::session::Frame;
use crate::viewer::theme;
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;

const MOST_COUNTS: usize = 18;

pub(crate) fn show(corners: &mut Corners, frame: &Frame, toolbox: &mut Toolbox, textures: &mut Textures) {
    if !frame.scenario.species.is_empty() {
        corners.top_left("counts", |ui| counts(ui, frame, toolbox, textures));
    }
}

fn counts(ui: &mut Ui, frame: &Frame, toolbox: &mut Toolbox, textures: &mut Textures) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        for (index, species) in theme::in_food_order(&frame.scenario).take(MOST_COUNTS) {
            let count = theme::count(frame.now.censuses[index].population());
            let text = format!("{count} {}", clipped(&species.name, 16));
            let button =
                Button::image_and_text(textures.portrait(ui.ctx(), species, 24.0), RichText::new(text).size(15.0));
            let is_placing = toolbox.tool == Tool::Place;
            if ui
                .add(button.corner_radius(5).frame(is_placing).selected(is_placing && index == toolbox.species))
                .on_hover_text(&species.name)
                .clicked()
            {
                toolbox.species = index;
            }
        }
        if let more @ 1.. = frame.scenario.species.len().saturating_sub(MOST_COUNTS) {
            ui.label(theme::faint(format!("and {more} more species")));
        }
    });
}
