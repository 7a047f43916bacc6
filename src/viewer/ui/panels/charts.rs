use std::collections::BTreeSet;

use egui::{CollapsingHeader, Color32, Ui};

use super::measures::{self, Choices};
use super::plot::ChartView;
use super::species_picker;
use crate::experiment::plot::{Chart, Series, XValues};
use crate::sort::sort_by_key;
use crate::tooling::{MAX_LINES, PHASES, Sample, Species, Traits};
use crate::viewer::input::UiAction;
use crate::viewer::session::{Frame, MEMORY_BOUND};
use crate::viewer::theme::{self, BLUE, FAINT, GOLD, RED};
use crate::viewer::ui::textures::Textures;
use crate::{Cause, Census};

/// Births and deaths are averaged over this many stretches of the history.
const STRETCHES: usize = 40;
/// Of the causes of death that scripts name, the commonest are charted.
const MAX_NAMED_CAUSES: usize = 5;

pub(crate) struct Charts {
    /// A position in [`Traits::NAMES`].
    shown_trait: usize,
    /// A position among the names of all genes.
    shown_gene: usize,
    choices: Choices,
}

impl Default for Charts {
    fn default() -> Self {
        let shown_trait = Traits::NAMES.iter().position(|&name| name == "speed").unwrap_or(0);
        Self { shown_trait, shown_gene: 0, choices: Choices::default() }
    }
}

impl Charts {
    /// Births and deaths are those of the `chosen` species.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        chosen: &mut usize,
        textures: &mut Textures,
        actions: &mut Vec<UiAction>,
    ) {
        let (species, view) = (&frame.scenario.species, &mut ChartView { frame, actions });
        // A phone has no room for the description over the world. If there are controls, they show it.
        let spec = &frame.scenario.spec;
        if let Some(text) = spec.description.as_ref().filter(|_| theme::is_narrow(ui.ctx()) && spec.controls.is_empty())
        {
            ui.label(theme::faint(text).small());
        }
        let mut fold = |title: &str, open: bool, body: &mut dyn FnMut(&mut Ui)| {
            CollapsingHeader::new(title).id_salt((title, open)).default_open(open).show_unindented(ui, body);
        };
        // A scenario that has chosen its own charts starts with only those open.
        let (asked_for, genes) = (&frame.scenario.spec.charts, gene_names(species));
        let is_usual = asked_for.is_empty();
        for (title, spec) in asked_for {
            fold(title, true, &mut |ui| measures::asked_for(ui, view, title, spec));
        }
        if !species.is_empty() {
            fold("Populations", is_usual, &mut |ui| populations(ui, view));
            if !genes.is_empty() {
                fold("Mean genes", is_usual, &mut |ui| self.genes(ui, view, &genes));
            }
            fold("Mean traits", is_usual && species.iter().any(|species| species.numbers.mutation > 0.0), &mut |ui| {
                self.traits(ui, view)
            });
            fold("Births and deaths, per 100 ticks", false, &mut |ui| {
                species_picker::show(ui, &frame.scenario, chosen, textures);
                births_and_deaths(ui, view, *chosen);
            });
        }
        fold("Any measure", false, &mut |ui| self.choices.show_measures(ui, view));
        if species.iter().any(|species| !species.is_plant()) {
            fold("Spread of a gene or trait", false, &mut |ui| self.choices.show_histogram(ui, view));
        }
        fold("Time and memory", false, &mut |ui| costs(ui, frame));
    }
}

fn gene_names(species: &[Species]) -> Vec<&str> {
    let names: BTreeSet<_> =
        species.iter().flat_map(|species| species.genes.iter().map(|gene| gene.name.as_str())).collect();
    names.into_iter().collect()
}

/// A chart with a line for each of `shown` (a species and its index), and the entries of its legend.
fn by_species<'a>(
    title: String,
    frame: &Frame,
    shown: impl Iterator<Item = (usize, &'a Species)>,
    value: impl Fn(&Sample, usize) -> Option<f64>,
    text: fn(f64) -> String,
) -> (Chart, Vec<(String, String)>) {
    let samples = frame.samples();
    let (lines, keys) = shown
        .take(MAX_LINES)
        .map(|(index, Species { name, colour, .. })| {
            let values = samples.iter().map(|sample| value(sample, sample.index_of(name)?)).collect();
            let key = (name.clone(), value(&frame.now, index).map(text).unwrap_or_default());
            (Series { name: name.clone(), colour: Some(*colour), values }, key)
        })
        .unzip();
    let x_values = XValues::Ticks(samples.iter().map(|sample| sample.tick).collect());
    (Chart { title, x_values, lines, from_zero: true }, keys)
}

/// A chart for each kind, since there are far more plants than hunters.
fn populations(ui: &mut Ui, view: &mut ChartView) {
    let ordered: Vec<_> = theme::in_food_order(&view.frame.scenario).collect();
    for of_a_kind in ordered.chunk_by(|a, b| a.1.kind == b.1.kind) {
        let (chart, keys) = by_species(
            format!("{}s", of_a_kind[0].1.kind.name()),
            view.frame,
            of_a_kind.iter().copied(),
            |sample, index| Some(sample.censuses[index].population() as f64),
            |count| theme::count(count as u64),
        );
        view.show(ui, &chart, &keys, 76.0);
    }
}

fn births_and_deaths(ui: &mut Ui, view: &mut ChartView, species: usize) {
    let frame = view.frame;
    let (samples, own) = (frame.log.samples(), &frame.scenario.species[species].name);
    let marks: Vec<_> = samples.iter().step_by(samples.len().div_ceil(STRETCHES).max(8)).collect();
    let rate = |name: &str, colour: Option<Color32>, total: &dyn Fn(&Census) -> u64| {
        let values = marks.windows(2).map(|pair| {
            let gained = total(pair[1].census(own)?).saturating_sub(total(pair[0].census(own)?));
            Some(100.0 * gained as f64 / (pair[1].tick - pair[0].tick) as f64)
        });
        let colour = colour.map(theme::channels);
        let key = (theme::words(name), theme::count(total(&frame.now.censuses[species])));
        (Series { name: name.to_owned(), colour, values: values.collect() }, key)
    };
    let mut rates = vec![rate("born", Some(Color32::from_rgb(140, 230, 150)), &Census::births)];
    // Take the causes from the latest sample, so that lines do not come and go in a rewind.
    let latest = samples.last().filter(|last| last.tick > frame.now.tick).and_then(|last| last.census(own));
    let latest = latest.unwrap_or(&frame.now.censuses[species]);
    let mut named: Vec<_> = latest.named_deaths().collect();
    sort_by_key(&mut named, |&(_, count)| std::cmp::Reverse(count));
    named.truncate(MAX_NAMED_CAUSES);
    named.sort_unstable();
    let causes = Cause::ALL
        .into_iter()
        .zip([GOLD, BLUE, RED, FAINT])
        .filter(|&(cause, _)| (cause != Cause::Removed && named.is_empty()) || latest.deaths(cause) > 0);
    rates.extend(causes.map(|(cause, colour)| rate(cause.name(), Some(colour), &|census| census.deaths(cause))));
    rates.extend(named.iter().map(|&(name, _)| {
        rate(name, None, &|census| {
            census.named_deaths().find(|&(cause, _)| cause == name).map_or(0, |(_, count)| count)
        })
    }));
    let (lines, keys): (_, Vec<_>) = rates.into_iter().unzip();
    let title = format!("{own} births and deaths per 100 ticks");
    let x_values = XValues::Ticks(marks.iter().skip(1).map(|sample| sample.tick).collect());
    view.show(ui, &Chart { title, x_values, lines, from_zero: true }, &keys, 100.0);
}

impl Charts {
    fn genes(&mut self, ui: &mut Ui, view: &mut ChartView, names: &[&str]) {
        self.shown_gene = self.shown_gene.min(names.len() - 1);
        egui::ComboBox::from_id_salt("gene").show_index(ui, &mut self.shown_gene, names.len(), |index| names[index]);
        measures::gene_means(ui, view, names[self.shown_gene]);
    }

    fn traits(&mut self, ui: &mut Ui, view: &mut ChartView) {
        egui::ComboBox::from_id_salt("trait")
            .show_index(ui, &mut self.shown_trait, Traits::NAMES.len(), |index| Traits::NAMES[index]);
        let animals = theme::in_food_order(&view.frame.scenario).filter(|(_, species)| !species.is_plant());
        let (evolving, fixed): (Vec<_>, Vec<_>) = animals.partition(|(_, species)| species.numbers.mutation > 0.0);
        // A flat line far off would squash the ones that move.
        let shown = if evolving.is_empty() { fixed } else { evolving };
        let (chart, keys) = by_species(
            format!("Mean {}", Traits::NAMES[self.shown_trait]),
            view.frame,
            shown.into_iter(),
            |sample, index| sample.traits[index].map(|traits| traits.values()[self.shown_trait]),
            theme::number,
        );
        view.show(ui, &Chart { from_zero: false, ..chart }, &keys, 110.0);
    }
}

fn costs(ui: &mut Ui, frame: &Frame) {
    let total: f64 = frame.phase_times.iter().sum();
    theme::facts(ui, "costs", |ui| {
        for (name, time) in PHASES.into_iter().zip(frame.phase_times).filter(|&(name, _)| has_phase(frame, name)) {
            theme::gauge(ui, name, time / total.max(1e-12), format!("{:.3} ms", 1e3 * time), theme::GREEN);
        }
        theme::fact(ui, "a tick", format!("{:.3} ms", 1e3 * total));
        theme::fact(ui, "kept for rewinding", format!("{} of {} MB", frame.rewind_bytes >> 20, MEMORY_BOUND >> 20));
    });
}

fn has_phase(frame: &Frame, name: &str) -> bool {
    match name {
        "fields" => !frame.scenario.fields.is_empty(),
        "world's script" => frame.scenario.spec.script.is_some(),
        _ => true,
    }
}
