use super::layout::CardLayout;
use crate::viewer::platform::Recording;

pub(crate) fn show(cards: &mut CardLayout, Recording { ticks, progress, .. }: &Recording) {
    cards.top_left("filming", |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label("Recording");
            ui.add(
                egui::ProgressBar::new(progress.ticks() as f32 / *ticks as f32).desired_width(110.0).show_percentage(),
            );
            if ui.button("Stop here").clicked() {
                progress.stop();
            }
        });
    });
}
