//! Sliders for the rules and for each species. Their names, ranges and tips come from the schema.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use egui::{DragValue, Slider, SliderClamping, Ui};
use serde_json::{Map, Value, json};

use super::drafts::Drafts;
use super::slider_range::SliderRange;
use super::species_picker;
use crate::Scenario;
use crate::tooling::{FieldRules, MAX_ORGANISMS, Navigation, Remodel, Species, Traits};
use crate::viewer::input::Action;
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, section, words};
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;

static SCHEMA: LazyLock<Value> = LazyLock::new(crate::tooling::schema);

/// These come first, and the rest are folded away.
const MAIN_NUMBERS: [&str; 8] =
    ["radius", "speed", "sight", "strength", "growth", "breed_interval", "lifespan", "mutation"];

#[derive(Default)]
pub(crate) struct Tuning {
    pub drafts: Drafts,
    /// What the next restart will change.
    start: BTreeMap<String, u64>,
    /// The least and the most that each param has been.
    param_ranges: BTreeMap<String, [f64; 2]>,
}

impl Tuning {
    /// A row for the number or flag at `path`.
    fn row(&mut self, ui: &mut Ui, label: &str, path: String, held: &Value, range: SliderRange) {
        ui.add(egui::Label::new(words(&clipped(label, 18)))).on_hover_text(range.tip);
        let changed = match *self.drafts.shown(&path, held) {
            Value::Bool(mut flag) => ui.checkbox(&mut flag, "").changed().then(|| json!(flag)),
            ref shown => {
                let mut value = shown.as_f64().unwrap_or_default();
                let slider = Slider::new(&mut value, range.slider.clone())
                    .clamping(SliderClamping::Never)
                    .step_by(if range.slides_whole && !theme::is_typing(ui.ctx()) { 1.0 } else { 0.0 })
                    .custom_formatter(|value, _| theme::number(value));
                (ui.add(slider).changed() && value.is_finite()).then(|| json!(range.allowed(value)))
            }
        };
        if let Some(value) = changed {
            self.drafts.set(path, value);
        }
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
                let range = || SliderRange::from_schema(&keys[key], usual, &numbers[key]);
                if key == "mutation" && species.mutations.iter().any(|&rate| rate != species.numbers.mutation) {
                    for (name, rate) in Traits::NAMES.into_iter().zip(species.mutations) {
                        self.row(
                            ui,
                            &format!("{name} mutation"),
                            format!("{owner}.mutation.{name}"),
                            &json!(rate),
                            range(),
                        );
                    }
                } else {
                    self.row(ui, key, format!("{owner}.{key}"), &numbers[key], range());
                }
            }
        }
        if main && !species.is_plant() {
            ui.label("navigation");
            egui::ComboBox::from_id_salt("navigation").selected_text(species.navigation.name()).show_ui(ui, |ui| {
                for mode in Navigation::ALL {
                    if ui.selectable_label(mode == species.navigation, mode.name()).clicked() {
                        self.drafts.set(format!("{owner}.navigation"), json!(mode.name()));
                    }
                }
            });
            ui.end_row();
        }
    }

    /// `owner` is the dotted path of the `params`.
    fn param_rows(&mut self, ui: &mut Ui, owner: &str, params: &Map<String, Value>) {
        for (key, held) in params.iter().filter(|(_, held)| is_tunable(held)) {
            let (path, value) = (format!("{owner}.{key}"), held.as_f64().unwrap_or_default());
            let [min, max] = self.param_ranges.entry(path.clone()).or_insert([value; 2]);
            (*min, *max) = (min.min(value), max.max(value));
            let range = SliderRange::for_param(*min, *max, value);
            self.row(ui, key, path, held, range);
        }
    }

    fn gene_rows(&mut self, ui: &mut Ui, species: &Species) {
        let keys = &SCHEMA["properties"]["species"]["additionalProperties"]["properties"];
        let schema = &keys["genes"]["additionalProperties"]["properties"]["mutation"];
        for gene in species.genes.iter() {
            let (path, held) = (format!("species.{}.genes.{}.mutation", species.name, gene.name), json!(gene.mutation));
            self.row(
                ui,
                &format!("{} mutation", gene.name),
                path,
                &held,
                SliderRange::from_schema(schema, 0.025, &held),
            );
        }
    }

    fn field_rows(&mut self, ui: &mut Ui, field: &FieldRules) {
        let keys = &SCHEMA["properties"]["fields"]["additionalProperties"]["properties"];
        let usual_growth = if field.most.is_finite() { field.most / 400.0 } else { 0.025 };
        let numbers = [
            ("diffuse", field.diffuse, 0.0),
            ("decay", field.decay, 0.0),
            ("growth", field.growth, usual_growth),
            ("most", field.most, 0.25),
        ];
        for (key, held, usual) in numbers.into_iter().filter(|(_, held, _)| held.is_finite()) {
            let mut range = SliderRange::from_schema(&keys[key], usual, &json!(held));
            if key == "decay" {
                // Useful rates are tiny.
                range.slider = 0.0..=(1.5 * held).clamp(0.1, 1.0);
            }
            self.row(ui, key, format!("fields.{}.{key}", field.name), &json!(held), range);
        }
    }

    fn start_row(&mut self, ui: &mut Ui, label: &str, path: String, held: u64, max: u64) {
        if self.start.get(&path) == Some(&held) {
            self.start.remove(&path);
        }
        let mut value = self.start.get(&path).copied().unwrap_or(held);
        ui.add(egui::Label::new(label).truncate());
        if ui.add(DragValue::new(&mut value).range(0..=max).clamp_existing_to_range(false)).changed() {
            self.start.insert(path, value);
        }
        ui.end_row();
    }
}

fn is_tunable(param: &Value) -> bool {
    param.is_number() || param.is_boolean()
}

fn grid(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().slider_width = 104.0;
    ui.spacing_mut().button_padding.x = 4.0;
    egui::Grid::new(id).num_columns(2).min_col_width(104.0).spacing([4.0, 4.0]).show(ui, rows);
}

impl Tuning {
    /// The world's params, the sliders of the `chosen` species, then the fields and the rules.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        Frame { scenario, document, .. }: &Frame,
        chosen: &mut usize,
        textures: &mut Textures,
        actions: &mut Vec<Action>,
    ) {
        if scenario.spec.params.values().any(is_tunable) {
            section(ui, "The world's params");
            grid(ui, "params", |ui| self.param_rows(ui, "params", &scenario.spec.params));
            ui.separator();
        }
        if let Some(species) = scenario.species.get(*chosen) {
            species_picker::show(ui, scenario, chosen, textures);
            grid(ui, "main", |ui| {
                let own = &scenario.spec.species[&species.name].params;
                self.param_rows(ui, &format!("species.{}.params", species.name), own);
                self.gene_rows(ui, species);
                self.species_rows(ui, species, true);
            });
            egui::CollapsingHeader::new("More numbers")
                .show_unindented(ui, |ui| grid(ui, "more", |ui| self.species_rows(ui, species, false)));
        }
        for field in scenario.fields.iter() {
            section(ui, &format!("Field: {}", clipped(&field.name, 24)));
            grid(ui, &format!("field {}", field.name), |ui| self.field_rows(ui, field));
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
            let numbers = document.starting_numbers();
            self.start_row(ui, "seed", "seed".to_owned(), document.seed(), u32::MAX.into());
            for (index, species) in theme::in_food_order(document) {
                self.start_row(ui, &species.name, count_path(species), numbers[index].into(), MAX_ORGANISMS);
            }
        });
        if ui.button("Restart with these").clicked() {
            actions.push(Action::Remodel(self.start_with(document)));
        }
    }

    /// Without the number of any species that has since been removed or renamed.
    fn start_with(&self, scenario: &Scenario) -> Remodel {
        let number = |species: &Species| Some((species.name.clone(), *self.start.get(&count_path(species))? as u32));
        let numbers = scenario.species.iter().filter_map(number).collect();
        Remodel::StartWith { numbers, seed: self.start.get("seed").copied() }
    }
}

fn count_path(species: &Species) -> String {
    format!("species.{}.count", species.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restart_leaves_out_the_count_of_a_species_that_has_gone() {
        let text = r#"{ "world": { "width": 99, "height": 99 }, "species": { "hare": { "kind": "herbivore" } } }"#;
        let scenario = Scenario::from_json(text).unwrap();
        let start = [("seed", 7), ("species.hare.count", 3), ("species.rabbit.count", 5)];
        let tuning = Tuning { start: start.map(|(path, value)| (path.to_owned(), value)).into(), ..Tuning::default() };
        let restarted = tuning.start_with(&scenario).apply_to(&scenario).unwrap();
        assert_eq!((restarted.seed(), restarted.starting_numbers()), (7, vec![3]));
    }
}
