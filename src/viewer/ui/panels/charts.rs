//! Populations, births and deaths, mean traits, and where a tick's time goes.

use egui::{CollapsingHeader, Color32, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, VLine};

use super::species_picker;
use crate::organism::{Species, Traits};
use crate::simulation::{Cause, Census, PHASES, Sample};
use crate::viewer::session::{Frame, MEMORY_BOUND};
use crate::viewer::theme::{self, BLUE, FAINT, GOLD, RED, brief};
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;

/// Births and deaths are averaged over this many stretches of the history.
const STRETCHES: usize = 40;
const MOST_LINES: usize = 12;

pub(crate) struct Charts {
    /// A position in [`Traits::NAMES`].
    shown_trait: usize,
}

impl Default for Charts {
    fn default() -> Self {
        Self { shown_trait: Traits::NAMES.iter().position(|&name| name == "speed").unwrap_or(0) }
    }
}

struct Series {
    name: String,
    /// What the key says of the present.
    now: String,
    colour: Color32,
    points: Vec<[f64; 2]>,
}

impl Series {
    fn of(species: &Species, now: String, frame: &Frame, value: impl Fn(&Sample) -> Option<f64>) -> Self {
        let samples = frame.chronicle.recorder.samples().iter();
        let points = samples.filter_map(|sample| Some([sample.tick as f64, value(sample)?])).collect();
        Self { name: species.name.clone(), now, colour: theme::ink(species), points }
    }
}

/// Two to four marks at round numbers.
fn round_marks(input: GridInput) -> Vec<GridMark> {
    let (least, most) = input.bounds;
    let decade = 10_f64.powf(((most - least) / 4.0).log10().floor());
    let step_size = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|step| 4.0 * step >= most - least)
        .unwrap_or(decade);
    let marks = (0..5).map(|mark| ((least / step_size).ceil() + f64::from(mark)) * step_size);
    marks.filter(|&value| value <= most).map(|value| GridMark { value, step_size }).collect()
}

/// A key, then the lines over the whole timeline.
fn chart(ui: &mut Ui, id: &str, frame: &Frame, height: f32, from_zero: bool, series: Vec<Series>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(10.0, 0.0);
        ui.spacing_mut().interact_size.y = 16.0;
        for Series { name, now, colour, .. } in &series {
            ui.add(
                egui::Label::new(RichText::new(format!("{} {now}", clipped(name, 24))).color(*colour).size(13.0))
                    .extend(),
            );
        }
    });
    let [first, last] = frame.span.map(|tick| tick as f64);
    let plot =
        Plot::new(id).height(height).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.include_x(first).include_x(last.max(first + 100.0)).set_margin_fraction(egui::vec2(0.0, 0.08));
    let plot = plot.width(ui.available_width() - 8.0).show_grid([false, true]).grid_spacing(10.0..=400.0);
    let plot = plot.x_grid_spacer(round_marks).y_grid_spacer(round_marks);
    let y_axis = egui_plot::AxisHints::new_y()
        .min_thickness(34.0)
        .label_spacing(8.0..=9.0)
        .formatter(|mark, _| brief(mark.value));
    let x_axis = egui_plot::AxisHints::new_x().label_spacing(30.0..=31.0).formatter(|mark, _| brief(mark.value));
    let plot = plot.custom_y_axes(vec![y_axis]).custom_x_axes(vec![x_axis]);
    let plot = plot.label_formatter(|name, at| format!("{name} {}\ntick {:.0}", theme::number(at.y), at.x));
    ui.scope(|ui| {
        ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(11.0));
        ui.visuals_mut().override_text_color = Some(FAINT);
        (if from_zero { plot.include_y(0.0).include_y(1.0) } else { plot }).show(ui, |plot| {
            series
                .into_iter()
                .for_each(|line| plot.line(Line::new(line.name, line.points).color(line.colour).width(1.8)));
            if frame.scene.tick < frame.span[1] {
                plot.vline(VLine::new("now", frame.scene.tick as f64).color(FAINT));
            }
        });
    });
}

impl Charts {
    /// Births and deaths are those of the `chosen` species.
    pub fn show(&mut self, ui: &mut Ui, frame: &Frame, chosen: &mut usize, textures: &mut Textures) {
        let species = &frame.scenario.species;
        let mut fold = |title: &str, open: bool, body: &mut dyn FnMut(&mut Ui)| {
            CollapsingHeader::new(title).id_salt((title, open)).default_open(open).show_unindented(ui, body);
        };
        if !species.is_empty() {
            fold("Populations", true, &mut |ui| populations(ui, frame));
            fold("Mean traits", species.iter().any(|species| species.numbers.mutation > 0.0), &mut |ui| {
                self.traits(ui, frame)
            });
            fold("Births and deaths, per 100 ticks", frame.scenario.rules().life_cycle, &mut |ui| {
                species_picker::show(ui, &frame.scenario, chosen, textures);
                births_and_deaths(ui, frame, *chosen);
            });
        }
        fold("Time and memory", false, &mut |ui| costs(ui, frame));
    }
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
    let causes = Cause::ALL
        .into_iter()
        .zip([GOLD, BLUE, RED, FAINT])
        .filter(|&(cause, _)| cause != Cause::Removed || frame.now.censuses[species].deaths(cause) > 0);
    series.extend(causes.map(|(cause, colour)| rate(cause.name(), colour, &|census| census.deaths(cause))));
    chart(ui, "rates", frame, 100.0, true, series);
}

impl Charts {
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
        for (name, time) in PHASES.into_iter().zip(frame.phase_times) {
            theme::gauge(ui, name, time / total.max(1e-12), format!("{:.3} ms", 1e3 * time), theme::GREEN);
        }
        theme::fact(ui, "a tick", format!("{:.3} ms", 1e3 * total));
        theme::fact(ui, "kept for rewinding", format!("{} of {} MB", frame.rewind_bytes >> 20, MEMORY_BOUND >> 20));
    });
}
