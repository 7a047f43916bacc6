//! Offers back the newest work that was left unsaved.

use super::corners::Corners;
use crate::viewer::input::{Action, Command};
use crate::viewer::platform::{Holder, KeptItem, Standing};
use crate::viewer::theme;
use crate::viewer::ui::buttons;
use crate::words::clipped;

/// Says whether the offer still stands.
pub(crate) fn show(corners: &mut Corners, items: &[KeptItem], actions: &mut Vec<Action>) -> bool {
    let is_left = |item: &&KeptItem| item.standing == Standing::Unsaved && item.holder == Holder::Nobody;
    let (Some(item), mut is_declined) = (items.iter().find(is_left), false) else { return true };
    corners.top_left("offer", |ui| {
        let (title, ago) = (clipped(item.title(), 40), theme::ago(item.age));
        ui.colored_label(theme::GOLD, format!("You left {title} unsaved {ago}."));
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if item.work.is_ok() && ui.button("Bring it back").clicked() {
                actions.push(Action::OpenKept(item.clone()));
            }
            buttons::plain(ui, actions, Command::KeptWork, Command::KeptWork.name());
            is_declined = ui.button("Not now").clicked();
        });
    });
    !is_declined
}
