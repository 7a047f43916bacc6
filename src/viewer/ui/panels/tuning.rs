//! Sliders for the rules and for each species. The keys' attributes decide which there are, and their ranges.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{DragValue, Slider, SliderClamping, Ui};
use serde_json::{Map, Value, json};

use super::pending::PendingValues;
use super::slider_range::SliderRange;
use super::species_picker;
use crate::sort::sort_by_key;
use crate::tooling::{Key, MAX_ORGANISMS, SCENARIO, ScenarioChange, Shape, Spec, Species, Traits};
use crate::viewer::input::UiAction;
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, section, words};
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;
use crate::{Kind, Scenario};

#[derive(Default)]
pub(crate) struct Tuning {
    pub pending: PendingValues,
    /// What the next restart will change.
    start: BTreeMap<String, u64>,
    /// The minimum and maximum that each param has been.
    param_ranges: BTreeMap<String, [f64; 2]>,
    /// The JSON of the species and fields, with the spec that it was made from.
    values: Option<(Arc<Spec>, Arc<Value>)>,
}

impl Tuning {
    fn row(&mut self, ui: &mut Ui, label: &str, path: String, held: &Value, range: SliderRange) {
        ui.add(egui::Label::new(words(&clipped(label, 18)))).on_hover_text(range.tip);
        let changed = match *self.pending.shown(&path, held) {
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
            self.pending.set(path, value);
        }
        ui.end_row();
    }

    fn key_row(&mut self, ui: &mut Ui, label: &str, owner: &str, key: &Key, kind: Option<Kind>, values: &Value) {
        let (path, held) = (format!("{owner}.{}", key.name), values.get(&key.name).unwrap_or(&key.default));
        if let (Shape::Choice(choices), Some(held)) = (&key.shape, held.as_str()) {
            ui.label(words(label));
            egui::ComboBox::from_id_salt(&path).selected_text(held).show_ui(ui, |ui| {
                let chosen = choices.iter().filter(|&choice| ui.selectable_label(choice == held, choice).clicked());
                chosen.for_each(|choice| self.pending.set(path.clone(), json!(choice)));
            });
            ui.end_row();
        } else if is_tunable(held) {
            let of_kind = kind.and_then(|kind| key.attributes.defaults.as_ref()?[kind as usize]);
            let default = of_kind.or(key.default.as_f64()).unwrap_or(1.0);
            // A field's useful rates of growth are small beside its maximum.
            let end = values["max"].as_f64().filter(|_| key.name == "growth").map(|max| max / 100.0);
            let range =
                SliderRange::for_key(key, default, end.or(key.attributes.slider_max), held.as_f64().unwrap_or(0.0));
            self.row(ui, label, path, held, range);
        }
    }

    fn species_rows(&mut self, ui: &mut Ui, species: &Species, values: &Value, main: bool) {
        let owner = format!("species.{}", species.name);
        // A flag is shown only if it has a `slider_order`.
        let is_shown =
            |key: &&Key| key.attributes.slider_order.map_or(!main && !matches!(key.shape, Shape::Flag), |_| main);
        for key in live_keys(SCENARIO.keys_under("species")).filter(is_shown).filter(|key| key.applies_to(species.kind))
        {
            if key.name == "mutation" && species.mutations.iter().any(|&rate| rate != species.numbers.mutation) {
                for (name, rate) in Traits::NAMES.into_iter().zip(species.mutations) {
                    let (label, range) = (format!("{name} mutation"), SliderRange::for_key(key, 0.0, None, rate));
                    self.row(ui, &label, format!("{owner}.mutation.{name}"), &json!(rate), range);
                }
            } else {
                self.key_row(ui, &key.name, &owner, key, Some(species.kind), values);
            }
        }
    }

    fn param_rows(&mut self, ui: &mut Ui, owner: &str, params: &Map<String, Value>) {
        for (key, held) in params.iter().filter(|(_, held)| is_tunable(held)) {
            let (path, value) = (format!("{owner}.{key}"), held.as_f64().unwrap_or_default());
            let [min, max] = self.param_ranges.entry(path.clone()).or_insert([value; 2]);
            (*min, *max) = (min.min(value), max.max(value));
            let range = SliderRange::for_param(*min, *max, value);
            self.row(ui, key, path, held, range);
        }
    }

    fn gene_rows(&mut self, ui: &mut Ui, species: &Species, values: &Value) {
        let keys = SCENARIO.key("species").map_or(&[][..], |key| key.shape.keys_under("genes"));
        for (gene, values) in values["genes"].as_object().into_iter().flatten() {
            let owner = format!("species.{}.genes.{gene}", species.name);
            for key in live_keys(keys).filter(|key| matches!(key.shape, Shape::Number { .. })) {
                self.key_row(ui, &format!("{gene} {}", key.name), &owner, key, None, values);
            }
        }
    }

    /// Made again only when the scenario changes, since a field's patches may be large.
    fn values(&mut self, scenario: &Scenario) -> Arc<Value> {
        self.values.take_if(|(spec, _)| !Arc::ptr_eq(spec, &scenario.spec));
        let (_, values) = self.values.get_or_insert_with(|| {
            let mut values = json!({ "species": scenario.spec.species, "fields": scenario.spec.fields });
            for species in scenario.species.iter() {
                for (key, number) in json!(species.numbers).as_object().into_iter().flatten() {
                    values["species"][&species.name][key] = number.clone();
                }
            }
            (Arc::clone(&scenario.spec), Arc::new(values))
        });
        Arc::clone(values)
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

/// Those that a running world can change, in the order of their sliders.
fn live_keys(keys: &[Key]) -> impl Iterator<Item = &Key> {
    let mut keys = Vec::from_iter(keys.iter().filter(|key| key.is_live()));
    sort_by_key(&mut keys, |key| key.attributes.slider_order.unwrap_or(u32::MAX));
    keys.into_iter()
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
    pub fn show(
        &mut self,
        ui: &mut Ui,
        Frame { scenario, document, .. }: &Frame,
        chosen: &mut usize,
        textures: &mut Textures,
        actions: &mut Vec<UiAction>,
    ) {
        if scenario.spec.params.values().any(is_tunable) {
            section(ui, "The world's params");
            grid(ui, "params", |ui| self.param_rows(ui, "params", &scenario.spec.params));
            ui.separator();
        }
        let values = self.values(scenario);
        if let Some(species) = scenario.species.get(*chosen) {
            let values = &values["species"][&species.name];
            species_picker::show(ui, scenario, chosen, textures);
            grid(ui, "main", |ui| {
                let own = &scenario.spec.species[&species.name].params;
                self.param_rows(ui, &format!("species.{}.params", species.name), own);
                self.gene_rows(ui, species, values);
                self.species_rows(ui, species, values, true);
            });
            egui::CollapsingHeader::new("More numbers")
                .show_unindented(ui, |ui| grid(ui, "more", |ui| self.species_rows(ui, species, values, false)));
        }
        let mut rows = |ui: &mut Ui, top: &str, owner: &str, values: &Value| {
            let keys = live_keys(SCENARIO.keys_under(top));
            grid(ui, owner, |ui| keys.for_each(|key| self.key_row(ui, &key.name, owner, key, None, values)));
        };
        for name in scenario.spec.fields.keys() {
            section(ui, &format!("Field: {}", clipped(name, 24)));
            rows(ui, "fields", &format!("fields.{name}"), &values["fields"][name]);
        }
        section(ui, "Rules");
        rows(ui, "rules", "rules", &json!(scenario.rules()));

        section(ui, "At the start");
        grid(ui, "start", |ui| {
            let counts = document.starting_counts();
            self.start_row(ui, "seed", "seed".to_owned(), document.seed(), u32::MAX.into());
            for (index, species) in theme::in_food_order(document) {
                self.start_row(ui, &species.name, count_path(species), counts[index].into(), MAX_ORGANISMS);
            }
        });
        if ui.button("Restart with these").clicked() {
            actions.push(UiAction::ChangeScenario(self.start_with(document)));
        }
    }

    /// Leaves out the count of any species that has since been removed or renamed.
    fn start_with(&self, scenario: &Scenario) -> ScenarioChange {
        let number = |species: &Species| Some((species.name.clone(), *self.start.get(&count_path(species))? as u32));
        let counts = scenario.species.iter().filter_map(number).collect();
        ScenarioChange::StartWith { counts, seed: self.start.get("seed").copied() }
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
        assert_eq!((restarted.seed(), restarted.starting_counts()), (7, vec![3]));
    }
}
