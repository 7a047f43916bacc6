//! Asks where a creature is to be released, and how many.

use super::layout::CardLayout;
use crate::picture::Skin;
use crate::viewer::input::{CreatureAction, PendingRelease, UiAction};
use crate::viewer::theme::{self, GOLD};
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;

/// `lacks` says what the world lacks for it. Returns whether the user still wants it.
pub(crate) fn show(
    cards: &mut CardLayout,
    release: &mut PendingRelease,
    lacks: Option<&str>,
    textures: &mut Textures,
    actions: &mut Vec<UiAction>,
) -> bool {
    let mut is_cancelled = false;
    cards.top_left("release", |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.add(textures.portrait_of(ui.ctx(), Skin::of(release.creature.species()), 26.0));
            ui.colored_label(
                GOLD,
                if theme::is_touched(ui.ctx()) { "Tap where to release" } else { "Click where to release" },
            );
            ui.add(egui::DragValue::new(&mut release.count).range(1..=PendingRelease::MAX_COUNT).speed(0.2));
            ui.label(clipped(release.creature.name(), 24));
            if ui.button("Anywhere").clicked() {
                actions.push(CreatureAction::Release(None).into());
            }
            is_cancelled = ui.button("Cancel").clicked();
        });
        match lacks {
            Some(lacks) => ui.colored_label(theme::RED, lacks),
            None => ui.label(theme::faint("You can open another world first.").small()),
        };
    });
    !is_cancelled
}
