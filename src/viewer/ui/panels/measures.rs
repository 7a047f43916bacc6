use std::collections::BTreeSet;

use egui::{ComboBox, Ui};

use super::plot::ChartView;
use crate::experiment::plot::Chart;
use crate::tooling::{ChartSpec, Inherited, MAX_LINES};
use crate::viewer::input::UiAction;
use crate::viewer::session::Request;
use crate::viewer::theme;
use crate::words::{clipped, closest};

pub(super) fn asked_for(ui: &mut Ui, view: &mut ChartView, title: &str, spec: &ChartSpec) {
    match spec.histogram() {
        Some(name) => histogram(ui, view, title, name),
        None => lines(ui, view, title, spec.measures(), spec.against()),
    }
}

fn lines(ui: &mut Ui, view: &mut ChartView, title: &str, measures: &[String], against: Option<&str>) {
    let frame = view.frame;
    let chart = Chart::of_measures(title, measures, against, &frame.samples(), &frame.scenario);
    let now = |name: &String| frame.now.value(name).map_or("–".to_owned(), theme::brief);
    let keys: Vec<_> = short_names(measures).into_iter().zip(measures.iter().map(now)).collect();
    view.show(ui, &chart, &keys, if against.is_some() { 170.0 } else { 104.0 });
    let unseen = chart.lines.iter().filter(|line| line.values.iter().all(Option::is_none));
    let unseen: Vec<&str> = unseen.map(|line| line.name.as_str()).collect();
    if !unseen.is_empty() && frame.span[1] > frame.span[0] {
        let taken = || frame.now.measures.names().iter().map(String::as_str);
        let meant =
            taken().find(|name| name.strip_prefix(unseen[0]) == Some(".sum")).or_else(|| closest(unseen[0], taken()));
        let hint = meant.filter(|&meant| !measures.iter().any(|drawn| drawn == meant));
        let hint = hint.map(|meant| format!(" Did you mean {meant}?")).unwrap_or_default();
        ui.label(theme::faint(format!("Nothing has recorded {} yet.{hint}", unseen.join(" or "))).small());
    }
}

fn histogram(ui: &mut Ui, view: &mut ChartView, title: &str, name: &str) {
    let frame = view.frame;
    if let Some((of, histogram)) = frame.histograms.get(name) {
        let chart = Chart::of_histogram(title, *of, histogram, &frame.scenario);
        let key = (chart.lines[0].name.clone(), theme::count(frame.now.censuses[of.species].population()));
        view.show(ui, &chart, &[key], 120.0);
    }
}

pub(super) fn gene_means(ui: &mut Ui, view: &mut ChartView, gene: &str) {
    let frame = view.frame;
    let carriers = theme::in_food_order(&frame.scenario).filter(|(_, species)| species.gene_named(gene).is_some());
    let (names, means): (Vec<_>, Vec<_>) =
        carriers.take(MAX_LINES).map(|(_, it)| (it.name.clone(), format!("{}.{gene}.mean", it.name))).unzip();
    let chart = Chart::of_measures(&format!("Mean {gene}"), &means, None, &frame.samples(), &frame.scenario);
    let now = means.iter().map(|name| frame.now.measures.get(name).map_or("–".to_owned(), theme::brief));
    view.show(ui, &Chart { from_zero: false, ..chart }, &Vec::from_iter(names.into_iter().zip(now)), 110.0);
}

#[derive(Default)]
pub(super) struct Choices {
    measures: Vec<String>,
    /// The measure on the x axis, or `None` for time.
    against: Option<String>,
    binned: Option<String>,
}

impl Choices {
    pub fn show_measures(&mut self, ui: &mut Ui, view: &mut ChartView) {
        let (scenario, samples) = (&view.frame.scenario, view.frame.log.recorder.samples());
        let taken = samples.last().into_iter().chain([&view.frame.now]).flat_map(|sample| sample.measures.names());
        let names: BTreeSet<&String> = scenario.species.iter().map(|species| &species.name).chain(taken).collect();
        let chosen = if self.measures.is_empty() { "Choose…".to_owned() } else { self.measures.join(", ") };
        ui.horizontal(|ui| {
            let menu =
                |id, text: &str| ComboBox::from_id_salt(id).width(112.0).height(320.0).selected_text(clipped(text, 12));
            menu("measures", &chosen).show_ui(ui, |ui| {
                for &name in &names {
                    let held = self.measures.iter().position(|held| held == name);
                    match (ui.selectable_label(held.is_some(), name).clicked(), held) {
                        (true, Some(at)) => drop(self.measures.remove(at)),
                        (true, None) if self.measures.len() < MAX_LINES => self.measures.push(name.clone()),
                        _ => {}
                    }
                }
            });
            ui.label(theme::faint("against"));
            menu("against", self.against.as_deref().unwrap_or("time")).show_ui(ui, |ui| {
                ui.selectable_value(&mut self.against, None, "time");
                names.iter().for_each(|&name| _ = ui.selectable_value(&mut self.against, Some(name.clone()), name));
            });
        });
        if !self.measures.is_empty() {
            lines(ui, view, &chosen, &self.measures, self.against.as_deref());
        }
    }

    pub fn show_histogram(&mut self, ui: &mut Ui, view: &mut ChartView) {
        let (species, before) = (&view.frame.scenario.species, self.binned.clone());
        let mut names = Inherited::all(species).map(|one| one.name(species)).peekable();
        let Some(first) = names.peek() else { return };
        let binned = self.binned.get_or_insert_with(|| first.clone());
        ComboBox::from_id_salt("binned").height(320.0).selected_text(clipped(binned, 36)).show_ui(ui, |ui| {
            names.for_each(|name| _ = ui.selectable_value(binned, name.clone(), name));
        });
        histogram(ui, view, binned, binned);
        if self.binned != before {
            view.actions.push(UiAction::Send(Request::Bin(self.binned.clone())));
        }
    }
}

/// Drops a first or last part that all the names share, and a final `sum`. So `host.sick.sum` beside
/// `host.immune.sum` becomes `sick`.
fn short_names(measures: &[String]) -> Vec<String> {
    let mut parts: Vec<Vec<&str>> = measures.iter().map(|name| name.split('.').collect()).collect();
    if parts.len() > 1 && parts.iter().all(|own| own.len() > 1 && own.first() == parts[0].first()) {
        parts.iter_mut().for_each(|own| _ = own.remove(0));
    }
    if parts.len() > 1 && parts.iter().all(|own| own.len() > 1 && own.last() == parts[0].last()) {
        parts.iter_mut().for_each(|own| _ = own.pop());
    }
    parts.iter_mut().filter(|own| own.len() > 1).for_each(|own| _ = own.pop_if(|last| *last == "sum"));
    parts.iter().map(|own| theme::words(&own.join(" "))).collect()
}

#[cfg(test)]
mod tests {
    use super::short_names;

    #[test]
    fn names_keep_what_tells_them_apart() {
        let short = |names: &[&str]| short_names(&Vec::from_iter(names.iter().map(|&name| name.to_owned())));
        assert_eq!(short(&["host.sick.sum", "host.immune.sum"]), ["sick", "immune"]);
        assert_eq!(short(&["moth.shade.mean", "moth.shade.sd"]), ["shade mean", "shade sd"]);
        assert_eq!(short(&["sheep", "grass.sum"]), ["sheep", "grass"]);
    }
}
