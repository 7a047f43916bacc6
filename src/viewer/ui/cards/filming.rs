//! How far a recording has got.

use super::corners::Corners;
use crate::viewer::platform::Shoot;

pub(crate) fn show(corners: &mut Corners, Shoot { ticks, progress, .. }: &Shoot) {
    corners.top_left("filming", |ui| {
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
