use egui::{Button, RichText, Ui};

use crate::viewer::platform::{Holder, IS_WEB, KeptItem, SaveStatus};
use crate::viewer::theme::{self, faint};

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Open,
    Save,
    ThrowAway,
}

pub(super) fn show<'a>(ui: &mut Ui, items: &'a [KeptItem], is_new: bool) -> Option<(Choice, &'a KeptItem)> {
    ui.label(faint(match (items.is_empty(), IS_WEB) {
        (true, _) => "There is none. A world that you edit is kept here unasked, as Restart would begin it.",
        (false, true) => "This browser keeps each world that you have edited or saved, until you throw it away.",
        (false, false) => "Each world that you have edited is kept here until you save it or throw it away.",
    }));
    let (mut chosen, mut wants_focus) = (None, is_new);
    for item in items {
        ui.separator();
        ui.add(egui::Label::new(RichText::new(item.title()).size(16.0)).truncate());
        ui.label(faint(description(item)).small());
        ui.horizontal_wrapped(|ui| {
            for (choice, label, is_possible) in [
                (Choice::Open, "Open", item.work.is_ok() && item.holder != Holder::This),
                (Choice::Save, if IS_WEB { "Download…" } else { "Save a copy…" }, true),
                (Choice::ThrowAway, "Throw away", item.holder == Holder::Nobody),
            ] {
                let button = ui.add_enabled(is_possible, Button::new(label));
                if is_possible && std::mem::take(&mut wants_focus) {
                    button.request_focus();
                } else if button.clicked() {
                    chosen = Some((choice, item));
                }
            }
        });
    }
    chosen
}

fn description(item: &KeptItem) -> String {
    let what = if item.status == SaveStatus::Saved { "Sent to your downloads" } else { "Unsaved. It was kept" };
    let holder = match item.holder {
        Holder::This => " It is open here.",
        Holder::Another if IS_WEB => " It is open in another tab.",
        Holder::Another => " It is open in another window.",
        Holder::Nobody => "",
    };
    let trouble = if item.work.is_err() { " It is damaged, or needs a newer Terrarium." } else { "" };
    format!("{what} {}.{holder}{trouble}", theme::ago(item.age))
}
