//! Sliders for the rules and for each species. Their names, ranges and tips come from the schema.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use egui::{DragValue, Slider, SliderClamping, Ui};
use serde_json::{Value, json};

use super::slider_range::SliderRange;
use super::species_picker;
use crate::navigation::Navigation;
use crate::organism::Species;
use crate::scenario::Scenario;
use crate::scenario::limits::MOST_ORGANISMS;
use crate::simulation::Edit;
use crate::viewer::input::Action;
use crate::viewer::theme::{self, section, words};
use crate::viewer::ui::textures::Textures;

static SCHEMA: LazyLock<Value> = LazyLock::new(crate::scenario::schema);

/// These come first, and the rest are folded away.
const MAIN_NUMBERS: [&str; 8] =
    ["radius", "speed", "sight", "strength", "growth", "breed_interval", "lifespan", "mutation"];

#[derive(Default)]
pub(crate) struct Tuning {
    /// By dotted path: values still being dragged or typed, and those on their way to the world.
    drafts: BTreeMap<String, Value>,
    sent: BTreeMap<String, Value>,
    /// What the next restart will change.
    start: BTreeMap<String, u64>,
    /// The least and the most that each param has been.
    param_ranges: BTreeMap<String, [f64; 2]>,
}

impl Tuning {
    fn shown<'a>(&'a self, path: &str, held: &'a Value) -> &'a Value {
        self.drafts.get(path).or(self.sent.get(path)).unwrap_or(held)
    }

    /// A row for the number or flag at `path`.
    fn row(&mut self, ui: &mut Ui, label: &str, path: String, held: &Value, range: SliderRange) {
        ui.label(words(label)).on_hover_text(range.tip);
        let changed = match *self.shown(&path, held) {
            Value::Bool(mut flag) => ui.checkbox(&mut flag, "").changed().then(|| json!(flag)),
            ref shown => {
                let mut value = shown.as_f64().unwrap_or_default();
                let slider = Slider::new(&mut value, range.slider.clone())
                    .clamping(SliderClamping::Never)
                    .custom_formatter(|value, _| theme::number(value));
                (ui.add(slider).changed() && value.is_finite()).then(|| json!(range.allowed(value)))
            }
        };
        self.drafts.extend(changed.map(|value| (path, value)));
        ui.end_row();
    }

    fn species_rows(&mut self, ui: &mut Ui, species: &Species, main: bool) {
        let keys = &SCHEMA["properties"]["species"]["additionalProperties"]["properties"];
        let (owner, numbers) = (format!("species.{}", species.name), json!(species.numbers));
        let others = numbers
            .as_object()
            .into_iter()
            .flat_map(|numbers| numbers.keys())
            .map(String::as_str)
            .filter(|key| !MAIN_NUMBERS.contains(key));
        for key in if main { MAIN_NUMBERS.to_vec() } else { others.collect() } {
            if let Some(usual) = keys[key]["x-defaults"][species.kind as usize].as_f64() {
                let range = SliderRange::from_schema(&keys[key], usual, &numbers[key]);
                self.row(ui, key, format!("{owner}.{key}"), &numbers[key], range);
            }
        }
        if main && !species.is_plant() {
            ui.label("navigation");
            egui::ComboBox::from_id_salt("navigation").selected_text(species.navigation.name()).show_ui(ui, |ui| {
                for mode in Navigation::ALL {
                    if ui.selectable_label(mode == species.navigation, mode.name()).clicked() {
                        self.drafts.insert(format!("{owner}.navigation"), json!(mode.name()));
                    }
                }
            });
            ui.end_row();
        }
    }

    fn param_rows(&mut self, ui: &mut Ui, species: &Species) {
        for (key, held) in species.params.iter().filter(|(_, held)| held.is_number() || held.is_boolean()) {
            let (path, value) = (format!("species.{}.params.{key}", species.name), held.as_f64().unwrap_or_default());
            let [least, most] = self.param_ranges.entry(path.clone()).or_insert([value; 2]);
            (*least, *most) = (least.min(value), most.max(value));
            let range = SliderRange::for_param(*least, *most);
            self.row(ui, key, path, held, range);
        }
    }

    fn start_row(&mut self, ui: &mut Ui, label: &str, path: String, held: u64, most: u64) {
        if self.start.get(&path) == Some(&held) {
            self.start.remove(&path);
        }
        let mut value = self.start.get(&path).copied().unwrap_or(held);
        ui.add(egui::Label::new(label).truncate());
        if ui.add(DragValue::new(&mut value).range(0..=most).clamp_existing_to_range(false)).changed() {
            self.start.insert(path, value);
        }
        ui.end_row();
    }
}

fn grid(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().slider_width = 104.0;
    ui.spacing_mut().button_padding.x = 4.0;
    egui::Grid::new(id).num_columns(2).min_col_width(104.0).spacing([4.0, 4.0]).show(ui, rows);
}

impl Tuning {
    /// The sliders of the `chosen` species, then those of the world.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        chosen: &mut usize,
        textures: &mut Textures,
        actions: &mut Vec<Action>,
    ) {
        if let Some(species) = scenario.species.get(*chosen) {
            species_picker::show(ui, scenario, chosen, textures);
            grid(ui, "main", |ui| {
                self.param_rows(ui, species);
                self.species_rows(ui, species, true);
            });
            egui::CollapsingHeader::new("More numbers")
                .show_unindented(ui, |ui| grid(ui, "more", |ui| self.species_rows(ui, species, false)));
        }
        section(ui, "Rules");
        grid(ui, "rules", |ui| {
            for (key, held) in json!(scenario.rules()).as_object().into_iter().flatten() {
                let schema = &SCHEMA["properties"]["rules"]["properties"][key];
                let range = SliderRange::from_schema(schema, schema["default"].as_f64().unwrap_or(1.0), held);
                self.row(ui, key, format!("rules.{key}"), held, range);
            }
        });

        section(ui, "At the start");
        grid(ui, "start", |ui| {
            self.start_row(ui, "seed", "seed".to_owned(), scenario.seed(), u32::MAX.into());
            for (_, species) in theme::in_food_order(scenario) {
                self.start_row(
                    ui,
                    &species.name,
                    format!("species.{}.count", species.name),
                    species.count.into(),
                    MOST_ORGANISMS,
                );
            }
        });
        if ui.button("Restart with these").clicked() {
            let settings = self.start.iter().map(|(path, value)| (path.clone(), value.to_string())).collect();
            actions.push(Action::Restart(settings));
        }
    }

    /// A value goes to the world once it is let go, so that one drag is one step to undo.
    pub fn send_drafts(&mut self, context: &egui::Context, has_caught_up: bool, actions: &mut Vec<Action>) {
        if has_caught_up {
            self.sent.clear();
        }
        if context.input(|input| input.pointer.any_down()) || context.wants_keyboard_input() {
            return;
        }
        for (path, value) in std::mem::take(&mut self.drafts) {
            let shown = value.as_f64().map_or_else(|| value.to_string(), theme::number);
            actions.push(Action::change(format!("Set {path} to {shown}"), vec![Edit::set(&path, &value)]));
            self.sent.insert(path, value);
        }
    }
}
