use super::layout::CardLayout;
use crate::viewer::input::{Command, UiAction};
use crate::viewer::platform::{Holder, KeptItem, SaveStatus};
use crate::viewer::theme;
use crate::viewer::ui::buttons;
use crate::words::clipped;

/// Returns whether the offer is still open.
pub(crate) fn show(cards: &mut CardLayout, items: &[KeptItem], actions: &mut Vec<UiAction>) -> bool {
    let is_left = |item: &&KeptItem| item.status == SaveStatus::Unsaved && item.holder == Holder::Nobody;
    let (Some(item), mut is_declined) = (items.iter().find(is_left), false) else { return true };
    cards.top_left("offer", |ui| {
        let (title, ago) = (clipped(item.title(), 40), theme::ago(item.age));
        ui.colored_label(theme::GOLD, format!("You left {title} unsaved {ago}."));
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if item.work.is_ok() && ui.button("Bring it back").clicked() {
                actions.push(UiAction::OpenKept(item.clone()));
            }
            buttons::plain(ui, actions, Command::KeptWork, Command::KeptWork.name());
            is_declined = ui.button("Not now").clicked();
        });
    });
    !is_declined
}
