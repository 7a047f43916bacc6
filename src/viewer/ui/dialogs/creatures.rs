//! The collection, as a grid of portraits.

use egui::{RichText, Sense, Ui, UiBuilder};

use crate::Creature;
use crate::picture::Skin;
use crate::viewer::collection::KeptCreature;
use crate::viewer::input::{Command, CreatureAction, UiAction};
use crate::viewer::platform::IS_WEB;
use crate::viewer::theme::{self, faint};
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;

const TILE_WIDTH: f32 = 128.0;
/// Creatures per page. Their portraits must all fit in the texture cache.
const PAGE: usize = 120;

/// `page` is the one that is shown. Returns what the user chose.
pub(super) fn show(
    ui: &mut Ui,
    items: &[KeptCreature],
    page: &mut usize,
    textures: &mut Textures,
    is_new: bool,
) -> Option<UiAction> {
    let mut chosen = None;
    ui.label(faint(match (items.is_empty(), IS_WEB) {
        (true, _) => "You have kept none yet. Click an animal in any world, and press Keep.",
        (false, true) => "Click one to release it, send it or enter it in the league. This browser keeps them for you.",
        (false, false) => "Click one to release it, send it or enter it in the league.",
    }));
    *page = (*page).min(items.len().saturating_sub(1) / PAGE);
    let shown = || items.iter().skip(*page * PAGE).take(PAGE);
    let readable = Vec::from_iter(shown().filter_map(|item| Some((&item.stored.id, item.creature.as_ref().ok()?))));
    let mut wants_focus = is_new;
    for row in readable.chunks((ui.available_width() / (TILE_WIDTH + 22.0)).max(1.0) as usize) {
        ui.horizontal_top(|ui| {
            for &(id, creature) in row {
                let tile = tile(ui, id, creature, textures);
                if std::mem::take(&mut wants_focus) {
                    tile.request_focus();
                } else if tile.clicked() {
                    chosen = Some(CreatureAction::Show(creature.clone()).into());
                }
            }
        });
    }
    for (stored, error) in shown().filter_map(|item| Some((&item.stored, item.creature.as_ref().err()?))) {
        let cause = error.to_string();
        let text = format!("{} cannot be read: {}", clipped(&stored.id, 60), cause.lines().next().unwrap_or_default());
        ui.colored_label(theme::RED, text);
        ui.horizontal(|ui| {
            let save = CreatureAction::Save(stored.text.clone(), "unreadable".to_owned());
            chosen = chosen.take().or(ui.button("Save as a file…").clicked().then(|| save.into()));
            let throw_away = CreatureAction::ThrowAway(stored.id.clone());
            chosen = chosen.take().or(ui.button("Throw away").clicked().then(|| throw_away.into()));
        });
    }
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        for (command, label) in [(Command::Open, "Open a creature or a script…"), (Command::League, "League…")] {
            chosen = chosen.take().or(ui.button(label).clicked().then(|| command.into()));
        }
        for number in (0..items.len().div_ceil(PAGE)).filter(|_| items.len() > PAGE) {
            ui.selectable_value(page, number, format!("Page {}", number + 1));
        }
    });
    chosen
}

fn tile(ui: &mut Ui, id: &str, creature: &Creature, textures: &mut Textures) -> egui::Response {
    let builder =
        UiBuilder::new().id_salt(id).sense(Sense::click()).layout(egui::Layout::top_down(egui::Align::Center));
    let tile = ui.scope_builder(
        builder.max_rect(ui.available_rect_before_wrap().with_max_x(ui.cursor().left() + TILE_WIDTH + 14.0)),
        |ui| {
            let fill = if ui.response().hovered() { theme::RAISED } else { theme::WELL };
            egui::Frame::new().fill(fill).corner_radius(8).inner_margin(7).show(ui, |ui| {
                ui.set_width(TILE_WIDTH);
                ui.style_mut().interaction.selectable_labels = false;
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add(textures.portrait_of(ui.ctx(), Skin::of(creature.species()), 84.0));
                ui.add(egui::Label::new(RichText::new(clipped(creature.name(), 16)).size(16.0)).truncate());
                ui.label(faint(summary(creature)).small());
            });
        },
    );
    tile.response.on_hover_text(clipped(creature.description(), 200))
}

/// As in "50 herbivores".
pub(super) fn summary(creature: &Creature) -> String {
    let species = creature.species();
    match species.individuals.len() {
        0 if species.is_scripted() => format!("{}, a script", species.kind.name()),
        0 => species.kind.name().to_owned(),
        1 => format!("one {}", species.kind.name()),
        count => format!("{count} {}s", species.kind.name()),
    }
}
