//! Each species' population. With the Add tool, a click here chooses what is added.

use egui::{Button, RichText, Ui, vec2};

use super::layout::CardLayout;
use crate::tooling::Sky;
use crate::viewer::input::{Tool, Toolbox};
use crate::viewer::session::Frame;
use crate::viewer::theme;
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;

const MAX_COUNTS: usize = 18;
/// On a phone they keep to about one row, and only a few have room for their names.
const MAX_NARROW_COUNTS: usize = 6;
const MAX_NARROW_NAMES: usize = 3;

pub(crate) fn show(cards: &mut CardLayout, frame: &Frame, toolbox: &mut Toolbox, textures: &mut Textures) {
    if !frame.scenario.species.is_empty() {
        let is_narrow = cards.is_narrow;
        cards.top_left("counts", |ui| counts(ui, is_narrow, frame, toolbox, textures));
    }
}

fn counts(ui: &mut Ui, is_narrow: bool, frame: &Frame, toolbox: &mut Toolbox, textures: &mut Textures) {
    let (max, portrait, size) = if is_narrow { (MAX_NARROW_COUNTS, 18.0, 13.0) } else { (MAX_COUNTS, 24.0, 15.0) };
    let has_names = !is_narrow || frame.scenario.species.len() <= MAX_NARROW_NAMES;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        for (index, species) in theme::in_food_order(&frame.scenario).take(max) {
            let count = theme::count(frame.now.censuses[index].population());
            let text = if has_names { format!("{count} {}", clipped(&species.name, 16)) } else { count };
            let button =
                Button::image_and_text(textures.portrait(ui.ctx(), species, portrait), RichText::new(text).size(size));
            let is_placing = toolbox.tool == Tool::Place;
            if ui
                .add(button.corner_radius(5).frame(is_placing).selected(is_placing && index == toolbox.species))
                .on_hover_text(&species.name)
                .clicked()
            {
                toolbox.species = index;
            }
        }
        if let more @ 1.. = frame.scenario.species.len().saturating_sub(max) {
            ui.label(theme::faint(if is_narrow { format!("+{more}") } else { format!("and {more} more species") }));
        }
        time_of_day(ui, frame);
    });
}

fn time_of_day(ui: &mut Ui, frame: &Frame) {
    let Some(spec) = frame.scenario.spec.sky else { return };
    let Sky { daylight, season, .. } = frame.scenario.sky(frame.scene.tick);
    let season = spec.year.map(|_| ["summer", "autumn", "winter", "spring"][(4.0 * season).round() as usize % 4]);
    let words =
        Vec::from_iter(season.into_iter().chain(spec.day.map(|_| if daylight < 0.4 { "night" } else { "day" })));
    // A fixed width keeps the card still.
    ui.add_sized([46.0 * words.len() as f32, 20.0], egui::Label::new(theme::faint(words.join(" "))).extend());
}
