//! What the pictures of lines share: a plot over time to paint on, and each line's name and colour.

use egui::{Color32, Painter, Pos2, Response, Ui};
use egui_plot::{AxisHints, Plot, PlotPoint, PlotTransform};

use crate::tooling::{LineId, REVIEW_INTERVAL, Species};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, FAINT, WELL};
use crate::viewer::ui::panels::plot::set_small_text;

/// Ticks run across, and a share of the height from 0 to 1 runs down.
pub(super) struct TimePlot {
    pub response: Response,
    pub painter: Painter,
    transform: PlotTransform,
}

impl TimePlot {
    /// The wheel zooms and a drag pans along the axes that are `free`. A double click shows all again.
    pub fn show(ui: &mut Ui, id: impl std::hash::Hash, frame: &Frame, height: f32, free: [bool; 2]) -> Self {
        let [first, last] =
            [frame.lines().shares.first().map_or(0, |sample| sample.0).min(frame.span[0]), frame.span[1]]
                .map(|tick| tick as f64);
        let last = last.max(first + 500.0);
        let room_for_names = if free[0] { 0.07 * (last - first) } else { 0.0 };
        let hints = AxisHints::new_x().label_spacing(30.0..=60.0).formatter(|mark, _| theme::brief(mark.value));
        let plot =
            Plot::new(ui.id().with(id)).height(height).width(ui.available_width() - 8.0).custom_x_axes(vec![hints]);
        let plot = plot
            .show_axes([true, false])
            .show_grid(false)
            .show_x(false)
            .show_y(false)
            .set_margin_fraction(egui::Vec2::ZERO);
        let plot = plot.allow_drag(free).allow_zoom(free).allow_scroll(false).allow_boxed_zoom(false);
        let plot = plot.include_x(first).include_x(last + room_for_names).include_y(0.0).include_y(-1.0);
        let shown = ui.scope(|ui| {
            set_small_text(ui);
            plot.show(ui, |plot| {
                let wheel = plot.ctx().input(|input| input.smooth_scroll_delta.y);
                if free[0] && wheel != 0.0 && plot.response().hovered() {
                    plot.zoom_bounds_around_hovered(
                        free.map(|is_free| if is_free { (wheel / 200.0).exp() } else { 1.0 }).into(),
                    );
                }
            })
        });
        let (response, transform) = (shown.inner.response, shown.inner.transform);
        Self { painter: ui.painter_at(*transform.frame()), response, transform }
    }

    pub fn at(&self, tick: f64, down: f64) -> Pos2 {
        self.transform.position_from_point(&PlotPoint::new(tick, -down))
    }

    /// Dims what comes after the tick on show.
    pub fn dim_the_future(&self, frame: &Frame) {
        if frame.scene.tick < frame.span[1] {
            let (area, now) = (*self.transform.frame(), self.at(frame.scene.tick as f64, 0.0).x);
            self.painter.rect_filled(area.with_min_x(now), 0.0, WELL.gamma_multiply(0.55));
            self.painter.vline(now, area.y_range(), (1.0, FAINT));
        }
    }
}

/// The species that have lines, with their indices.
pub(super) fn evolving(frame: &Frame) -> impl Iterator<Item = (usize, &Species)> {
    theme::in_food_order(&frame.scenario).filter(|(_, species)| species.evolves())
}

pub(super) fn name_of(frame: &Frame, line: LineId) -> &str {
    frame.lines().get(line).map_or("Founding stock", |line| &line.name)
}

pub(super) fn colour_of(frame: &Frame, species: usize, line: LineId) -> Color32 {
    frame.lines().get(line).map_or(theme::ink(&frame.scenario.species[species]), |line| theme::rgb(line.colour))
}

/// Each sample's first and last tick, and how many of `species` each line had then, in the order in which they arose.
pub(super) fn samples(frame: &Frame, species: usize) -> impl Iterator<Item = ([f64; 2], Vec<(LineId, u32)>)> {
    // A species that evolves may have been released long after the start.
    let mut from = frame.lines().shares.first().map_or(0, |sample| sample.0.saturating_sub(REVIEW_INTERVAL));
    frame.lines().shares.iter().map(move |(tick, shares)| {
        let mut counts =
            Vec::from_iter(shares.iter().filter(|it| usize::from(it.species) == species).map(|it| (it.line, it.count)));
        counts.sort_unstable();
        ([std::mem::replace(&mut from, *tick), *tick].map(|tick| tick as f64), counts)
    })
}
