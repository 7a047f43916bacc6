//! A species' family tree: the living, and the dead ancestors at which their branches meet.

use egui::{Stroke, Ui};

use super::time_plot::{TimePlot, colour_of, name_of};
use crate::tooling::Ancestor;
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, GOLD, WELL};

/// How near the pointer must be, in points.
const REACH: f32 = 7.0;

/// For each of `all`, which are in order of id: its parent's index, and its place from 0 to 1 down the picture.
fn lay_out(all: &[Ancestor]) -> Vec<(Option<usize>, f64)> {
    let parents = Vec::from_iter(all.iter().map(|it| all.binary_search_by_key(&it.parent?, |other| other.id).ok()));
    // Each living animal takes one row, and a branch spans the rows of its living descendants.
    let mut rows = Vec::from_iter(all.iter().map(|it| u32::from(it.is_alive)));
    for (at, parent) in parents.iter().enumerate().rev() {
        parent.iter().for_each(|&parent| rows[parent] += rows[at]);
    }
    let (mut next_free, mut next_root) = (vec![0; all.len()], 0);
    let total: u32 = rows.iter().zip(&parents).filter(|(_, parent)| parent.is_none()).map(|(rows, _)| rows).sum();
    let place = |(at, &parent): (usize, &Option<usize>)| {
        let free = parent.map_or(&mut next_root, |parent| &mut next_free[parent]);
        let first = std::mem::replace(free, *free + rows[at]);
        next_free[at] = first + u32::from(all[at].is_alive);
        (parent, (f64::from(first) + if all[at].is_alive { 0.5 } else { f64::from(rows[at]) / 2.0 }) / f64::from(total))
    };
    parents.iter().enumerate().map(place).collect()
}

/// Returns the one that was clicked.
pub(super) fn show(ui: &mut Ui, frame: &Frame, species: usize) -> Option<Ancestor> {
    let (plot, all) =
        (TimePlot::show(ui, ("family", species), frame, ui.available_height(), [true; 2]), &frame.ancestors);
    let (places, selected) = (lay_out(all), frame.selected.as_ref().map(|it| it.inspection.id));
    let at = |index: usize| plot.at(all[index].born.max(0) as f64, 0.02 + 0.96 * places[index].1);
    let dot = ((plot.at(0.0, 1.0).y - plot.at(0.0, 0.0).y) / all.len() as f32).clamp(1.0, 3.5);

    let mut nearest: Option<(f32, usize)> = None;
    for (index, one) in all.iter().enumerate() {
        let (born, colour) = (at(index), colour_of(frame, species, one.line));
        let now = if one.is_alive { egui::pos2(plot.at(frame.scene.tick as f64, 0.0).x, born.y) } else { born };
        let from = places[index].0.map_or(born, at);
        plot.painter.line(vec![from, egui::pos2(from.x, born.y), now], (1.0, colour.gamma_multiply(0.8)));
        match one.is_alive {
            true => plot.painter.circle_filled(now, dot, colour),
            false => plot.painter.circle(born, dot + 1.0, WELL, Stroke::new(1.0, colour)),
        };
        if selected == Some(one.id) {
            plot.painter.circle_stroke(now, REACH, (2.0, GOLD));
        }
        let distance = plot.response.hover_pos().map_or(f32::INFINITY, |pointer| pointer.distance(now));
        nearest = Some((distance, index)).filter(|_| distance < nearest.map_or(REACH, |it| it.0)).or(nearest);
    }

    let one = all[nearest?.1];
    let born = u64::try_from(one.born)
        .map_or("placed at the start".to_owned(), |tick| format!("born at tick {}", theme::count(tick)));
    let (name, state) = (&frame.scenario.species[species].name, if one.is_alive { "alive" } else { "dead" });
    let text = format!("{name} {}, {born}, {state}\n{}", one.id, name_of(frame, one.line));
    plot.response.on_hover_text_at_pointer(text).clicked().then_some(one)
}
