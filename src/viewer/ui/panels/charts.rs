//! Populations, births and deaths, mean traits, and where a tick's time goes.

use std::collections::BTreeSet;

use egui::{CollapsingHeader, Color32, Ui};

use super::plot::{MOST_LINES, Series, chart, line_colour};
use super::{measures, species_picker};
use crate::organism::{Species, Traits};
use crate::simulation::{Cause, Census, PHASES, Sample};
use crate::viewer::session::{Frame, MEMORY_BOUND};
use crate::viewer::theme::{self, BLUE, FAINT, GOLD, RED};
use crate::viewer::ui::textures::Textures;

/// Births and deaths are averaged over this many stretches of the history.
const STRETCHES: usize = 40;
/// Of the causes of death that scripts name, the commonest are charted.
const MOST_NAMED_CAUSES: usize = 5;

pub(crate) struct Charts {
    /// A position in [`Traits::NAMES`].
    shown_trait: usize,
    /// A position among the names of all genes.
    shown_gene: usize,
}

impl Default for Charts {
    fn default() -> Self {
        Self { shown_trait: Traits::NAMES.iter().position(|&name| name == "speed").unwrap_or(0), shown_gene: 0 }
    }
}

impl Series {
    fn of(species: &Species, now: String, frame: &Frame, value: impl Fn(&Sample) -> Option<f64>) -> Self {
        let samples = frame.chronicle.recorder.samples().iter();
        let points = samples.filter_map(|sample| Some([sample.tick as f64, value(sample)?])).collect();
        Self { name: species.name.clone(), now, colour: theme::ink(species), points }
    }
}

impl Charts {
    /// Births and deaths are those of the `chosen` species.
    pub fn show(&mut self, ui: &mut Ui, frame: &Frame, chosen: &mut usize, textures: &mut Textures) {
        let species = &frame.scenario.species;
        let mut fold = |title: &str, open: bool, body: &mut dyn FnMut(&mut Ui)| {
            CollapsingHeader::new(title).id_salt((title, open)).default_open(open).show_unindented(ui, body);
        };
        // A scenario that has chosen its own charts starts with only those open.
        let (asked_for, genes) = (&frame.scenario.spec.charts, gene_names(species));
        let is_usual = asked_for.is_empty();
        for (title, names) in asked_for {
            fold(title, true, &mut |ui| measures::asked_for(ui, frame, title, names));
        }
        if !species.is_empty() {
            fold("Populations", is_usual, &mut |ui| populations(ui, frame));
            if !genes.is_empty() {
                fold("Mean genes", is_usual, &mut |ui| self.genes(ui, frame, &genes));
            }
            fold("Mean traits", is_usual && species.iter().any(|species| species.numbers.mutation > 0.0), &mut |ui| {
                self.traits(ui, frame)
            });
            fold("Births and deaths, per 100 ticks", is_usual && frame.scenario.rules().life_cycle, &mut |ui| {
                species_picker::show(ui, &frame.scenario, chosen, textures);
                births_and_deaths(ui, frame, *chosen);
            });
        }
        fold("Time and memory", false, &mut |ui| costs(ui, frame));
    }
}

fn gene_names(species: &[Species]) -> Vec<&str> {
    let names: BTreeSet<_> =
        species.iter().flat_map(|species| species.genes.iter().map(|gene| gene.name.as_str())).collect();
    names.into_iter().collect()
}

/// A chart for each kind, since there are far more plants than hunters.
fn populations(ui: &mut Ui, frame: &Frame) {
    let ordered: Vec<_> = theme::in_food_order(&frame.scenario).collect();
    for of_a_kind in ordered.chunk_by(|a, b| a.1.kind == b.1.kind) {
        let series = of_a_kind.iter().take(MOST_LINES).map(|&(index, species)| {
            let now = theme::count(frame.now.censuses[index].population());
            Series::of(species, now, frame, |sample| Some(sample.censuses[index].population() as f64))
        });
        chart(ui, of_a_kind[0].1.kind.name(), frame, 76.0, true, series.collect());
    }
}

fn births_and_deaths(ui: &mut Ui, frame: &Frame, species: usize) {
    let samples = frame.chronicle.recorder.samples();
    let marks: Vec<_> = samples.iter().step_by(samples.len().div_ceil(STRETCHES).max(8)).collect();
    let rate = |name: &str, colour, total: &dyn Fn(&Census) -> u64| {
        let points = marks.windows(2).map(|pair| {
            let gained = total(&pair[1].censuses[species]).saturating_sub(total(&pair[0].censuses[species]));
            [pair[1].tick as f64, 100.0 * gained as f64 / (pair[1].tick - pair[0].tick) as f64]
        });
        Series {
            name: theme::words(name),
            now: theme::count(total(&frame.now.censuses[species])),
            colour,
            points: points.collect(),
        }
    };
    let mut series = vec![rate("born", Color32::from_rgb(140, 230, 150), &Census::births)];
    // The end of the timeline knows every cause, so the lines do not come and go in a rewind.
    let latest = samples.last().filter(|last| last.tick > frame.now.tick).map_or(&frame.now, |last| last);
    let mut named: Vec<_> = latest.censuses[species].named_deaths().collect();
    named.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    named.truncate(MOST_NAMED_CAUSES);
    named.sort_unstable();
    let causes = Cause::ALL.into_iter().zip([GOLD, BLUE, RED, FAINT]).filter(|&(cause, _)| {
        (cause != Cause::Removed && named.is_empty()) || latest.censuses[species].deaths(cause) > 0
    });
    series.extend(causes.map(|(cause, colour)| rate(cause.name(), colour, &|census| census.deaths(cause))));
    series.extend(named.iter().enumerate().map(|(index, &(name, _))| {
        // The engine's causes have the first three colours.
        rate(name, line_colour(3 + index), &|census| {
            census.named_deaths().find(|&(cause, _)| cause == name).map_or(0, |(_, count)| count)
        })
    }));
    chart(ui, "rates", frame, 100.0, true, series);
}

impl Charts {
    fn genes(&mut self, ui: &mut Ui, frame: &Frame, names: &[&str]) {
        self.shown_gene = self.shown_gene.min(names.len() - 1);
        egui::ComboBox::from_id_salt("gene").show_index(ui, &mut self.shown_gene, names.len(), |index| names[index]);
        measures::gene_means(ui, frame, names[self.shown_gene]);
    }

    fn traits(&mut self, ui: &mut Ui, frame: &Frame) {
        egui::ComboBox::from_id_salt("trait")
            .show_index(ui, &mut self.shown_trait, Traits::NAMES.len(), |index| Traits::NAMES[index]);
        let animals = theme::in_food_order(&frame.scenario).filter(|(_, species)| !species.is_plant());
        let (evolving, fixed): (Vec<_>, Vec<_>) = animals.partition(|(_, species)| species.numbers.mutation > 0.0);
        // A flat line far off would squash the ones that move.
        let shown = if evolving.is_empty() { fixed } else { evolving };
        let series = shown.into_iter().take(MOST_LINES).map(|(index, species)| {
            let mean = |sample: &Sample| sample.traits[index].map(|traits| traits.values()[self.shown_trait]);
            Series::of(species, mean(&frame.now).map(theme::number).unwrap_or_default(), frame, mean)
        });
        chart(ui, "traits", frame, 110.0, false, series.collect());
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
