use egui::Ui;

use crate::sort::sort_by_key;
use crate::viewer::input::UiAction;
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, BLUE, GOLD, RED, TEXT};

const MAX_LINES: usize = 200;

pub(crate) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<UiAction>) {
    let story = frame.lines().story.iter().map(|(tick, text)| (*tick, &**text, BLUE));
    let notes = frame.log.notes.iter().map(|note| (note.tick, &*note.text, if note.is_fault { RED } else { TEXT }));
    let mut lines: Vec<_> =
        notes.chain(story).chain(frame.changes.iter().map(|change| (change.tick, &*change.label, GOLD))).collect();
    sort_by_key(&mut lines, |&(tick, ..)| tick);
    if lines.is_empty() {
        ui.label(theme::faint(
            "Booms, crashes, extinctions, timed events, script faults and your edits will be listed here.",
        ));
    }
    for (tick, text, colour) in lines.into_iter().rev().take(MAX_LINES) {
        ui.horizontal_top(|ui| {
            let button = egui::Button::new(theme::faint(theme::count(tick)).small()).small();
            if ui.add_sized([58.0, 17.0], button).on_hover_text("Go to this tick").clicked() {
                actions.push(UiAction::Seek(tick));
            }
            let colour = colour.gamma_multiply(if tick > frame.scene.tick { 0.45 } else { 1.0 });
            ui.add(egui::Label::new(egui::RichText::new(text).color(colour)).wrap());
        });
    }
}
