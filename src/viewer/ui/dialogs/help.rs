use egui::Ui;

use crate::viewer::input::GROUPS;
use crate::viewer::overlay::corner_rule;
use crate::viewer::theme::{self, GOLD};

pub(super) fn show(ui: &mut Ui) {
    const COLUMN_WIDTH: f32 = 280.0;
    ui.label(if theme::is_touched(ui.ctx()) {
        "Tap an organism to inspect it. Pinch to zoom. Drag to pan, with two fingers while a tool is in hand. Drag \
         along the timeline to rewind."
    } else {
        "Click an organism to inspect it. Turn the wheel to zoom. To pan, drag with the right button or press the \
         arrow keys. Drag along the timeline to rewind. Tab goes from button to button, and Escape lets go."
    });
    // The column of each group of keys.
    let places = match (ui.available_width() / COLUMN_WIDTH) as usize {
        0 | 1 => [0; 6],
        2 => [0, 0, 1, 1, 0, 0],
        _ => [0, 0, 1, 2, 2, 1],
    };
    ui.columns(places[3] + 1, |columns| {
        for (column, (title, bindings)) in places.into_iter().zip(GROUPS) {
            let ui = &mut columns[column];
            theme::section(ui, title);
            theme::facts(ui, title, |ui| {
                for binding in bindings {
                    ui.colored_label(GOLD, binding.keys());
                    ui.label(binding.name);
                    ui.end_row();
                }
            });
        }
        theme::section(&mut columns[0], "The corner rule's colours");
        corner_rule::key(&mut columns[0]);
    });
}
