//! The tree of life, in a panel under the world.

use egui::{Button, RichText, Ui};

use super::time_plot::{colour_of, evolving, name_of};
use super::{family, phylogeny};
use crate::Id;
use crate::tooling::{Line, LineId, Traits};
use crate::viewer::input::{Command, UiAction};
use crate::viewer::session::{Frame, Request};
use crate::viewer::theme::{self, count, faint, number};
use crate::viewer::ui::buttons;
use crate::words::clipped;

const MAX_SPECIES: usize = 8;

#[derive(Default)]
pub(crate) struct TreePanel {
    pub is_shown: bool,
    species: Option<usize>,
    shows_family: bool,
    /// The species whose family tree frames have been asked to hold.
    traced: Option<usize>,
}

impl TreePanel {
    pub fn open_at(&mut self, species: usize) {
        (self.is_shown, self.species, self.shows_family) = (true, Some(species), false);
    }

    pub fn forget_species(&mut self) {
        self.species = None;
    }

    /// `marked` is the line that has been chosen, with its species.
    pub fn show(
        &mut self,
        context: &egui::Context,
        frame: &Frame,
        marked: Option<(usize, LineId)>,
        actions: &mut Vec<UiAction>,
    ) {
        let breeding = || {
            theme::in_food_order(&frame.scenario).filter(|(_, it)| it.has_life_cycle() && !it.is_plant()).map(|it| it.0)
        };
        let species = breeding()
            .find(|&it| Some(it) == self.species)
            .or(evolving(frame).next().map(|it| it.0))
            .or(breeding().next());
        // A species that does not evolve has no lines, but still has a family tree.
        let shows_family = self.shows_family || species.is_some_and(|it| !frame.scenario.species[it].evolves());
        let traced = species.filter(|_| self.is_shown && shows_family);
        if std::mem::replace(&mut self.traced, traced) != traced {
            actions.push(UiAction::Send(Request::Ancestors(traced)));
        }

        let room = context.available_rect().height();
        let panel = egui::TopBottomPanel::bottom("tree").frame(theme::panel()).resizable(true);
        panel.default_height(0.42 * room).height_range(120.0..=(0.85 * room).max(120.0)).show_animated(
            context,
            self.is_shown,
            |ui| {
                ui.horizontal_wrapped(|ui| {
                    buttons::plain(ui, actions, Command::Tree, "Close");
                    for index in breeding().take(MAX_SPECIES) {
                        if ui
                            .selectable_label(species == Some(index), clipped(&frame.scenario.species[index].name, 16))
                            .clicked()
                        {
                            self.species = Some(index);
                        }
                    }
                    if species.is_some_and(|it| frame.scenario.species[it].evolves()) {
                        ui.separator();
                        ui.selectable_value(&mut self.shows_family, false, "Lines");
                        ui.selectable_value(&mut self.shows_family, true, "Family tree");
                    }
                });
                match species {
                    None => _ = ui.label(faint("No animal in this world has young.")),
                    Some(species) if shows_family => show_family(ui, frame, species, actions),
                    Some(species) => {
                        show_lines(ui, frame, species, marked.filter(|it| it.0 == species).map(|it| it.1), actions)
                    }
                }
            },
        );
    }
}

fn hint(ui: &mut Ui, text: &str) {
    ui.horizontal(|ui| ui.add(egui::Label::new(faint(text).small()).truncate()));
}

fn show_family(ui: &mut Ui, frame: &Frame, species: usize, actions: &mut Vec<UiAction>) {
    hint(
        ui,
        "The living are dots and their dead ancestors are rings. Click one to see it. Scroll to zoom, and double-click to see all.",
    );
    match family::show(ui, frame, species) {
        Some(one) if one.is_alive => actions.push(UiAction::Select(Some(one.id))),
        Some(one) => actions.push(visit(frame, one.born.max(0) as u64, one.id)),
        None => {}
    }
}

fn show_lines(ui: &mut Ui, frame: &Frame, species: usize, marked: Option<LineId>, actions: &mut Vec<UiAction>) {
    match marked {
        None => hint(ui, "Click a line to ring its members. Scroll to zoom, drag to pan, and double-click to see all."),
        Some(id) => _ = ui.horizontal(|ui| describe(ui, frame, species, id, actions)),
    }
    actions.extend(
        phylogeny::show(ui, frame, species, marked).map(|line| UiAction::ShowLine(line.map(|line| (species, line)))),
    );
}

/// A save cannot be rewound past the tick at which it was opened.
fn visit(frame: &Frame, tick: u64, id: Id) -> UiAction {
    match frame.span[0] {
        first if tick < first => UiAction::Refuse(format!(
            "That was at tick {}, and this world was opened at tick {}.",
            count(tick),
            count(first)
        )),
        _ => UiAction::Visit(tick, id),
    }
}

fn describe(ui: &mut Ui, frame: &Frame, species: usize, id: LineId, actions: &mut Vec<UiAction>) {
    ui.spacing_mut().button_padding.y = 1.0;
    ui.label(RichText::new(name_of(frame, id)).color(theme::legible(theme::channels(colour_of(frame, species, id)))));
    let members = frame.scene.animals.iter().filter(|animal| animal.is_marked).count();
    if ui.add_enabled(members > 0, Button::new("Find a member")).clicked() {
        actions.push(UiAction::FindMember);
    }
    let Some(&Line { arose, first, peak, traits, ended, .. }) = frame.lines().get(id) else { return };
    if ui.button(format!("Go to its start, tick {}", count(arose))).clicked() {
        actions.push(visit(frame, arose, first));
    }
    let state = ended
        .filter(|&tick| tick <= frame.scene.tick)
        .map_or(format!("{members} alive"), |tick| format!("Ended at tick {}", count(tick)));
    let traits =
        Traits::NAMES.into_iter().zip(traits).zip(frame.scenario.species[species].mutations).filter(|it| it.1 > 0.0);
    let traits = String::from_iter(traits.map(|((name, mean), _)| format!(", {name} {}", number(mean.into()))));
    ui.add(egui::Label::new(faint(format!("{state}, {peak} at most{traits}"))).truncate());
}
