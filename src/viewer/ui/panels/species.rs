use egui::{Button, DragValue, Ui, vec2};
use serde_json::json;

use super::pending::PendingValues;
use crate::picture::Skin;
use crate::tooling::{
    Cover, MAX_ORGANISMS, SCENARIO, ScenarioChange, Species, hex, is_script_name, new_species, parse_colour,
    sprite_names,
};
use crate::viewer::input::{Command, Toolbox, UiAction};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, faint};
use crate::viewer::ui::buttons;
use crate::viewer::ui::textures::Textures;
use crate::words::{clipped, numbered, same_key};
use crate::{Creature, Edit, Error, Kind, Rect, Scenario};

/// Kind, menu label, default names (each also a sprite), and world area per individual.
const NEW: [(Kind, &str, &str, f64); 3] = [
    (Kind::Plant, "A plant", "clover bush fern flower tree", 9_000.0),
    (Kind::Herbivore, "A plant-eater", "rabbit deer sheep mouse beetle bird", 60_000.0),
    (Kind::Carnivore, "A hunter", "fox wolf lynx spider", 400_000.0),
];
const MAX_AT_FIRST: f64 = 2000.0;
const SWATCHES: [&str; 12] =
    ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "white", "grey", "black"];
const MAX_LISTED: usize = 60;

pub(crate) struct SpeciesPanel<'a> {
    pub frame: &'a Frame,
    pub toolbox: &'a mut Toolbox,
    pub pending: &'a mut PendingValues,
    pub textures: &'a mut Textures,
    pub actions: &'a mut Vec<UiAction>,
}

/// Species and fields share one namespace.
pub(super) fn is_free(scenario: &Scenario, name: &str) -> bool {
    !scenario.spec.species.keys().chain(scenario.spec.fields.keys()).any(|taken| same_key(taken, name))
}

/// Goes by name, since a world that is rewound to before a release numbers its species differently from the document.
fn starting_count(document: &Scenario, name: &str) -> u32 {
    document.species.iter().position(|species| species.name == name).map_or(0, |at| document.starting_counts()[at])
}

impl SpeciesPanel<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        let scenario = &self.frame.scenario;
        theme::section(ui, "Species");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(5.0, 1.0);
            for (index, species) in theme::in_food_order(scenario).take(MAX_LISTED) {
                let button =
                    Button::image_and_text(self.textures.portrait(ui.ctx(), species, 24.0), clipped(&species.name, 16));
                if ui.add(button.corner_radius(5).selected(index == self.toolbox.species)).clicked() {
                    self.toolbox.species = index;
                }
            }
        });
        let chosen = scenario.species.get(self.toolbox.species);
        ui.horizontal(|ui| {
            ui.menu_button("New species", |ui| self.offer_new(ui));
            let Some(Species { name, .. }) = chosen else { return };
            if ui.button("Copy").clicked() {
                let count = starting_count(&self.frame.document, name);
                let area = chosen.and_then(|species| species.area);
                self.add(Creature::copy_of(scenario, self.toolbox.species), count, area);
            }
            if ui.button("Remove").clicked() {
                self.change_scenario(ScenarioChange::Remove(name.clone()));
            }
        });
        if let Some(species) = chosen {
            ui.push_id(&species.name, |ui| theme::facts(ui, "species", |ui| self.rows(ui, species)));
        }
        ui.label(faint("⟲ Removing, naming and counting restart the world. What you built stays.").small());
        theme::section(ui, "The world's name");
        if let Some(name) = theme::name_field(ui, "world", scenario.name()) {
            self.pending.set("name".to_owned(), json!(name));
        }
    }

    fn change_scenario(&mut self, change: ScenarioChange) {
        self.actions.push(UiAction::ChangeScenario(change));
    }

    fn add(&mut self, creature: Result<Creature, Error>, count: u32, area: Option<Rect>) {
        self.actions.push(match creature {
            Ok(creature) => {
                let label = format!("Added the species {}", self.frame.scenario.free_name(creature.name()));
                UiAction::change(label, vec![Edit::release(&creature, count, area)])
            }
            Err(error) => UiAction::Refuse(error.to_string()),
        });
    }

    fn offer_new(&mut self, ui: &mut Ui) {
        for (kind, label, names, room) in NEW {
            if ui.button(label).clicked() {
                let mut names = names.split(' ').map(str::to_owned).chain(numbered(kind.name(), ' '));
                let name = names.find(|name| is_free(&self.frame.scenario, name)).unwrap_or_default();
                let count = (self.frame.scene.terrain.bounds().area() / room).min(MAX_AT_FIRST).round() as u32;
                self.add(Creature::with_keys(&name, new_species(kind, &self.frame.scenario.species)), count, None);
                ui.close_menu();
            }
        }
        if ui.button("One of your creatures…").clicked() {
            self.actions.push(Command::Creatures.into());
            ui.close_menu();
        }
    }

    fn rows(&mut self, ui: &mut Ui, species: &Species) {
        let path = |key: &str| format!("species.{}.{key}", species.name);
        row(ui, "name", |ui| {
            if let Some(to) = theme::name_field(ui, "name", &species.name) {
                self.change_scenario(ScenarioChange::RenameSpecies {
                    from: species.name.clone(),
                    to,
                    in_mentions: false,
                });
            }
        });
        row(ui, "at the start", |ui| {
            let actual = starting_count(&self.frame.document, &species.name);
            let mut number = self.pending.shown(&path("count"), &json!(actual)).as_u64().unwrap_or_default();
            if ui.add(DragValue::new(&mut number).range(0..=MAX_ORGANISMS)).changed() {
                let start_with =
                    ScenarioChange::StartWith { counts: vec![(species.name.clone(), number as u32)], seed: None };
                self.pending.set_with_restart(path("count"), json!(number), start_with);
            }
        });
        row(ui, "look", |ui| {
            ui.menu_button("Sprite", |ui| self.choose_sprite(ui, species, path("sprite")));
            ui.menu_button("Colour", |ui| self.choose_colour(ui, species, path("colour")));
        });
        let has =
            |name| SCENARIO.keys_under("species").iter().any(|key| key.name == name && key.applies_to(species.kind));
        if has("eats") {
            row(ui, "eats", |ui| self.choose_diet(ui, species, path("eats")));
        }
        if has("pace") {
            row(ui, "water", |ui| {
                let mut swims = species.by_ground[Cover::Water as usize] > 0.0;
                if ui.checkbox(&mut swims, "swims").changed() {
                    self.pending.set(path("pace.water"), json!(if swims { 0.6 } else { 0.0 }));
                }
            });
        }
        if !has("behaviour") {
            return;
        }
        row(ui, "behaviour", |ui| {
            let behaviour = if species.is_passive() { "none" } else { &species.behaviour };
            ui.menu_button(clipped(behaviour, 22), |ui| self.choose_behaviour(ui, species, path("behaviour")));
        });
        row(ui, "", |ui| {
            let label = if species.is_scripted() { "Edit its script" } else { "Write its mind" };
            buttons::plain(ui, self.actions, Command::Script, label);
        });
    }

    fn choose_sprite(&mut self, ui: &mut Ui, species: &Species, path: String) {
        ui.spacing_mut().button_padding = vec2(3.0, 3.0);
        for sprites in Vec::from_iter(sprite_names()).chunks(5) {
            ui.horizontal(|ui| {
                for &(name, sprite) in sprites {
                    let picture = self.textures.portrait_of(ui.ctx(), Skin::of(species).with_sprite(sprite), 40.0);
                    let button = Button::image(picture).selected(sprite == species.sprite).corner_radius(5);
                    if ui.add_sized([46.0, 46.0], button).on_hover_text(name).clicked() {
                        self.pending.set(path.clone(), json!(name));
                        ui.close_menu();
                    }
                }
            });
        }
    }

    fn choose_colour(&mut self, ui: &mut Ui, species: &Species, path: String) {
        for names in SWATCHES.chunks(6) {
            ui.horizontal(|ui| {
                for name in names {
                    let swatch = Button::new("").fill(theme::rgb(parse_colour(name).unwrap_or_default()));
                    if ui.add_sized([30.0, 26.0], swatch).on_hover_text(*name).clicked() {
                        self.pending.set(path.clone(), json!(name));
                        ui.close_menu();
                    }
                }
            });
        }
        let held = json!(hex(species.colour));
        let shown = self.pending.shown(&path, &held).as_str().and_then(|text| parse_colour(text).ok());
        let mut colour = theme::rgb(shown.unwrap_or(species.colour));
        ui.spacing_mut().slider_width = 210.0;
        if egui::color_picker::color_picker_color32(ui, &mut colour, egui::color_picker::Alpha::Opaque) {
            self.pending.set(path, json!(hex(theme::channels(colour))));
        }
    }

    fn choose_diet(&mut self, ui: &mut Ui, species: &Species, path: String) {
        let scenario = &self.frame.scenario;
        let others = scenario
            .species
            .iter()
            .zip(&species.eats)
            .filter(|(food, _)| food.has_life_cycle())
            .map(|(food, &is_eaten)| (&food.name, is_eaten));
        let fields = scenario.fields.iter().enumerate().map(|(at, field)| (&field.name, species.grazes.contains(&at)));
        let mut foods = Vec::from_iter(others.chain(fields));
        let eaten = |foods: &[(&String, bool)]| Vec::from_iter(foods.iter().filter(|it| it.1).map(|it| it.0.clone()));
        let summary = Some(eaten(&foods).join(", ")).filter(|names| !names.is_empty()).unwrap_or("nothing".to_owned());
        ui.menu_button(clipped(&summary, 22), |ui| {
            let boxes =
                foods.iter_mut().take(MAX_LISTED).map(|(name, is_eaten)| ui.checkbox(is_eaten, *name).changed());
            if boxes.filter(|&has_changed| has_changed).count() > 0 {
                self.pending.set(path, json!(eaten(&foods)));
            }
        });
    }

    fn choose_behaviour(&mut self, ui: &mut Ui, species: &Species, path: String) {
        let Frame { scenario, behaviours, .. } = self.frame;
        let is_for_animals = |name: &&String| is_script_name(name) && scenario.spec.world_script() != Some(name);
        let scripts =
            scenario.files.texts.keys().filter(is_for_animals).map(|name| (name.as_str(), "A script of this world's"));
        for (name, description) in behaviours.list().chain(scripts).take(MAX_LISTED) {
            if ui.selectable_label(name == species.behaviour, name).on_hover_text(description).clicked() {
                self.pending.set(path.clone(), json!(name));
                ui.close_menu();
            }
        }
    }
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.label(faint(label));
    ui.horizontal(contents);
    ui.end_row();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_starting_count_is_found_by_name() {
        let text = r#"{
            "world": { "width": 300, "height": 300 },
            "species": { "ant": { "kind": "herbivore", "count": 3 }, "clover": { "kind": "plant", "count": 20 } }
        }"#;
        let document = Scenario::from_json(text).unwrap();
        assert_eq!(["ant", "clover", "fox"].map(|name| starting_count(&document, name)), [3, 20, 0]);
    }
}
