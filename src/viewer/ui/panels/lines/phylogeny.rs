//! A species' named lines as a tree over time. Each is a band as thick as its population.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use egui::{Align2, FontId, Mesh, Rect, Ui, pos2, vec2};

use super::time_plot::{TimePlot, colour_of, name_of, samples};
use crate::sort::sort_by_key;
use crate::tooling::LineId;
use crate::viewer::session::Frame;
use crate::viewer::theme::{GOLD, TEXT, WELL};

const MIN_ROWS: i32 = 6;
/// A line's name is written if its band is at least this wide, in points, or if it is alive.
const NAME_WIDTH: f32 = 64.0;

#[derive(Clone, Copy)]
struct Branch {
    row: i32,
    parent: LineId,
    ticks: [u64; 2],
}

/// Puts each line in the nearest row to its parent's that is free while it lives, so that a long run needs few rows.
fn lay_out(frame: &Frame, species: usize) -> BTreeMap<LineId, Branch> {
    let has_stock = |(_, counts): &(_, Vec<(LineId, u32)>)| counts.first().is_some_and(|it| it.0 == LineId::STOCK);
    let stock_ended = samples(frame, species).filter(has_stock).last().map_or(0, |([_, last], _)| last as u64);
    let mut branches =
        BTreeMap::from([(LineId::STOCK, Branch { row: 0, parent: LineId::STOCK, ticks: [0, stock_ended] })]);
    let mut free_from = BTreeMap::from([(0, stock_ended + 1)]);
    for (id, line, parent) in frame.lines().named().filter(|(_, line, _)| usize::from(line.species) == species) {
        let beside = branches.get(&parent).map_or(0, |parent| parent.row);
        let is_free = |row: &i32| free_from.get(row).is_none_or(|&tick| tick < line.arose);
        let used = free_from.keys().copied().filter(is_free).min_by_key(|row| (row - beside).abs());
        let row = used.or_else(|| (1..).flat_map(|away| [beside + away, beside - away]).find(is_free)).unwrap_or(0);
        free_from.insert(row, line.ended.unwrap_or(u64::MAX));
        branches.insert(id, Branch { row, parent, ticks: [line.arose, line.ended.unwrap_or(frame.span[1])] });
    }
    branches
}

/// Returns the line that was clicked, or `Some(None)` for a click on the background.
pub(super) fn show(ui: &mut Ui, frame: &Frame, species: usize, marked: Option<LineId>) -> Option<Option<LineId>> {
    let (plot, branches) = (
        TimePlot::show(ui, ("phylogeny", species), frame, ui.available_height(), [true, false]),
        lay_out(frame, species),
    );
    let [top, bottom] = branches.values().fold([0, 0], |[top, bottom], it| [it.row.min(top), it.row.max(bottom)]);
    let rows = (bottom - top + 1).max(MIN_ROWS);
    let at = |tick: f64, row: i32| {
        plot.at(tick, (f64::from(row - top) + 0.5 + f64::from(rows - (bottom - top + 1)) / 2.0) / f64::from(rows))
    };
    let pitch = at(0.0, 1).y - at(0.0, 0).y;
    let is_lit = |id: LineId| {
        std::iter::successors(marked, |at| branches.get(at).filter(|_| *at != LineId::STOCK).map(|it| it.parent))
            .any(|it| it == id)
    };
    let colour = |id: LineId| {
        colour_of(frame, species, id).gamma_multiply(if marked.is_none() || is_lit(id) { 1.0 } else { 0.4 })
    };

    for (&id, &Branch { row, parent, ticks }) in &branches {
        let [start, end] = ticks.map(|tick| at(tick as f64, row));
        let fork = branches.get(&parent).map_or(start, |parent| at(ticks[0] as f64, parent.row));
        plot.painter.line(vec![fork, start, end], (1.3, colour(id)));
    }
    let (mut mesh, peak) =
        (Mesh::default(), samples(frame, species).flat_map(|it| it.1).map(|it| it.1).max().unwrap_or(1));
    for ([from, to], counts) in samples(frame, species) {
        for (id, count, branch) in counts.into_iter().filter_map(|(id, count)| Some((id, count, branches.get(&id)?))) {
            let band = Rect::from_two_pos(at(from.max(branch.ticks[0] as f64), branch.row), at(to, branch.row));
            mesh.add_colored_rect(
                band.expand2(vec2(0.0, 0.47 * pitch * (count as f32 / peak as f32).sqrt())),
                colour(id),
            );
        }
    }
    plot.painter.add(mesh);
    plot.dim_the_future(frame);

    // Where names would overlap, the marked line's is written, or else the larger line's.
    let mut by_rank = Vec::from_iter(&branches);
    sort_by_key(&mut by_rank, |&(&id, _)| {
        Reverse((marked == Some(id), frame.lines().get(id).map_or(u32::MAX, |line| line.peak)))
    });
    let (mut hovered, mut labels) = (None, Vec::<Rect>::new());
    for (&id, &Branch { row, ticks, .. }) in by_rank {
        let ([start, end], is_alive) =
            (ticks.map(|tick| at(tick as f64, row)), frame.lines().get(id).is_some_and(|line| line.ended.is_none()));
        let mut area = Rect::from_two_pos(start, end).expand2(vec2(2.0, pitch / 2.0));
        if is_alive || end.x - start.x > NAME_WIDTH || marked == Some(id) {
            let ink = if marked == Some(id) { GOLD } else { TEXT };
            let text = plot.painter.layout_no_wrap(name_of(frame, id).to_owned(), FontId::proportional(12.0), ink);
            let from = if is_alive {
                end.x + 5.0
            } else {
                start.x.max(plot.response.rect.left()).min(end.x - NAME_WIDTH).max(start.x) + 5.0
            };
            let label = Align2::LEFT_CENTER.anchor_size(pos2(from, start.y), text.size());
            if !labels.iter().any(|other| other.intersects(label.shrink2(vec2(0.0, 3.0)))) {
                plot.painter.rect_filled(label.expand2(vec2(2.0, -1.0)), 3.0, WELL.gamma_multiply(0.75));
                plot.painter.galley(label.min, text, ink);
                labels.push(label);
                area = area.union(label);
            }
        }
        hovered = plot.response.hover_pos().filter(|&at| area.contains(at)).map(|_| id).or(hovered);
    }
    let is_clicked = plot.response.clicked();
    hovered.into_iter().for_each(|id| _ = plot.response.clone().on_hover_text_at_pointer(name_of(frame, id)));
    is_clicked.then_some(hovered)
}
