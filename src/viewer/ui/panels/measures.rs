//! The charts that a scenario asks for, and the means of its genes.

use egui::{Color32, Ui};

use super::plot::{MOST_LINES, Series, chart, line_colour};
use crate::viewer::session::{Frame, Readings};
use crate::viewer::theme;
use crate::words::closest;

fn series(frame: &Frame, measure: &str, name: String, colour: Color32) -> Series {
    let history = &frame.chronicle.readings;
    // The samples may stop just short of the last tick.
    let latest = Some(&frame.readings).filter(|now| history.last().is_some_and(|last| last.tick < now.tick));
    let readings = history.iter().map(|readings| &**readings).chain(latest);
    Series {
        name,
        now: frame.readings.values.get(measure).map_or("–".to_owned(), |&value| theme::brief(value)),
        colour,
        points: readings.filter_map(|at| Some([at.tick as f64, *at.values.get(measure)?])).collect(),
    }
}

/// One of the scenario's `charts`.
pub(super) fn asked_for(ui: &mut Ui, frame: &Frame, title: &str, measures: &[String]) {
    let measures = &measures[..measures.len().min(MOST_LINES)];
    let lines = measures.iter().zip(short_names(measures)).zip(colours(frame, measures));
    let lines: Vec<_> = lines.map(|((measure, name), colour)| series(frame, measure, name, colour)).collect();
    let unseen: Vec<_> =
        measures.iter().zip(&lines).filter(|(_, line)| line.points.is_empty()).map(|(name, _)| name.as_str()).collect();
    chart(ui, &format!("measures {title}"), frame, 104.0, true, lines);
    if !unseen.is_empty() && frame.span[1] > frame.span[0] {
        let taken = || frame.readings.values.keys().map(String::as_str);
        let meant =
            taken().find(|name| name.strip_prefix(unseen[0]) == Some(".sum")).or_else(|| closest(unseen[0], taken()));
        let hint = meant.filter(|&meant| !measures.iter().any(|drawn| drawn == meant));
        let hint = hint.map(|meant| format!(" Did you mean {meant}?")).unwrap_or_default();
        ui.label(theme::faint(format!("Nothing has recorded {} yet.{hint}", unseen.join(" or "))).small());
    }
}

/// Each takes the colour of what it measures, unless an earlier line has one like it.
fn colours(frame: &Frame, measures: &[String]) -> Vec<Color32> {
    let are_alike = |a: Color32, b: Color32| (0..3).map(|at| u32::from(a[at].abs_diff(b[at]))).sum::<u32>() < 90;
    let mut taken = Vec::new();
    for measure in measures {
        let own = measure.split('.').next().and_then(|owner| owners_colour(frame, owner));
        let mut choices = own.into_iter().chain((0..MOST_LINES).map(line_colour));
        let free = choices.find(|&choice| !taken.iter().any(|&held| are_alike(held, choice)));
        taken.push(free.unwrap_or(line_colour(taken.len())));
    }
    taken
}

/// That of the species or the field with this name.
fn owners_colour(frame: &Frame, name: &str) -> Option<Color32> {
    let species = frame.scenario.species.iter().find(|species| species.name == name);
    let field = || frame.scenario.fields.iter().find(|field| field.name == name);
    species.map(|species| species.colour).or_else(|| Some(field()?.colour)).map(theme::legible)
}

/// Without a first or a last part that all share, or a last `sum`, so that `host.sick.sum` beside `host.immune.sum` is `sick`.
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

/// The mean of the gene of this name, in each species that has it.
pub(super) fn gene_means(ui: &mut Ui, frame: &Frame, gene: &str) {
    let carriers = theme::in_food_order(&frame.scenario).filter(|(_, species)| species.gene_named(gene).is_some());
    let lines = carriers.take(MOST_LINES).map(|(_, species)| {
        series(frame, &Readings::gene_mean(&species.name, gene), species.name.clone(), theme::ink(species))
    });
    chart(ui, "genes", frame, 110.0, false, lines.collect());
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
