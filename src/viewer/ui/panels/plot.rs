use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Shape, Ui};
use egui_plot::{AxisHints, Bar, BarChart, Line, LineStyle, Plot, PlotUi, Points, VLine};

use super::axis::ChartAxis;
use crate::experiment::plot::{Chart, XValues, colour_distance, distinct_colours};
use crate::viewer::input::UiAction;
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, BLUE, FAINT, GOLD, RED, VIOLET, channels};
use crate::words::clipped;

/// For lines that have no colour of their own.
const PALETTE: [Color32; 8] = [
    RED,
    BLUE,
    GOLD,
    VIOLET,
    Color32::from_rgb(96, 232, 208),
    Color32::from_rgb(255, 170, 90),
    Color32::from_rgb(255, 160, 200),
    theme::TEXT,
];
const SAVE_WIDTH: f32 = 44.0;
const SAMPLE_WIDTH: f32 = 14.0;
/// Egui leaves out the numbers of marks that are too close together.
const HEIGHT_PER_MARK: f32 = 25.0;
/// Colours are alike if their red, green and blue differ by less than this in all.
const ALIKE: u32 = 90;

pub(super) struct ChartView<'a> {
    pub frame: &'a Frame,
    pub actions: &'a mut Vec<UiAction>,
}

/// A line's colour, and the count of earlier similar ones, which picks its dash style.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pen(Color32, usize);

impl Pen {
    fn style(self) -> LineStyle {
        [LineStyle::Solid, LineStyle::Dashed { length: 6.0 }, LineStyle::Dotted { spacing: 4.0 }][self.1 % 3]
    }
}

/// A line has the colour that its species or field has on the map, unless an earlier line has that very colour.
fn pens(chart: &Chart) -> Vec<Pen> {
    let own = Vec::from_iter(chart.lines.iter().map(|line| line.colour.map(theme::legible).map(channels)));
    let mut pens: Vec<Pen> = Vec::new();
    for (at, spare) in distinct_colours(own.iter().copied(), &PALETTE.map(channels)).into_iter().enumerate() {
        let colour = own[at].filter(|_| !own[..at].contains(&own[at])).unwrap_or(spare);
        let distance = |pen: &Pen| colour_distance(channels(pen.0), colour);
        pens.push(Pen(theme::rgb(colour), pens.iter().filter(|pen| distance(pen) < ALIKE).count()));
    }
    pens
}

impl ChartView<'_> {
    /// `keys` has each line's name and current value.
    pub fn show(&mut self, ui: &mut Ui, chart: &Chart, keys: &[(String, String)], height: f32) {
        let pens = pens(chart);
        ui.horizontal_top(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - SAVE_WIDTH - 8.0);
                key(ui, keys, &pens);
            });
            self.save_menu(ui, chart);
        });
        ui.scope(|ui| {
            set_small_text(ui);
            let span = [self.frame.log.first_tick(), self.frame.span[1]];
            axes(ui, chart, span, height).show(ui, |plot| self.draw(plot, chart, keys, &pens));
        });
    }

    fn save_menu(&mut self, ui: &mut Ui, chart: &Chart) {
        ui.spacing_mut().button_padding = egui::vec2(6.0, 1.0);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        ui.menu_button(theme::faint("Save").small(), |ui| {
            for (label, ending) in [("Its numbers, as CSV…", "csv"), ("Its picture, as SVG…", "svg")] {
                if ui.button(label).clicked() {
                    self.actions.push(UiAction::SaveChart(Box::new(chart.clone()), ending));
                    ui.close_menu();
                }
            }
        });
    }

    /// What comes after the tick on show is faint.
    fn draw(&self, plot: &mut PlotUi, chart: &Chart, keys: &[(String, String)], pens: &[Pen]) {
        let (now, all) = (chart.rows_by(self.frame.now.tick), chart.rows_by(u64::MAX));
        for ((line, (name, _)), &pen @ Pen(colour, _)) in chart.lines.iter().zip(keys).zip(pens) {
            let points = |rows: std::ops::Range<usize>| -> Vec<[f64; 2]> {
                rows.filter_map(|row| Some([chart.x_at(row)?, line.values[row]?])).collect()
            };
            if let Some(width) = chart.bar_width() {
                let bars = points(0..all).into_iter().map(|[x, y]| Bar::new(x, y).width(0.9 * width).fill(colour));
                plot.bar_chart(BarChart::new(name, bars.collect()).color(colour));
                continue;
            }
            let faint = colour.gamma_multiply(0.3);
            plot.line(Line::new(name, points(now.saturating_sub(1)..all)).color(faint).width(1.2).style(pen.style()));
            plot.line(Line::new(name, points(0..now)).color(colour).width(1.8).style(pen.style()));
            if let XValues::Against(..) = chart.x_values {
                plot.points(Points::new(name, points(now.saturating_sub(1)..now)).color(Color32::WHITE).radius(3.5));
            }
        }
        if matches!(chart.x_values, XValues::Ticks(_)) && self.frame.now.tick < self.frame.span[1] {
            plot.vline(VLine::new("now", self.frame.now.tick as f64).color(FAINT));
        }
    }
}

/// `span` is the first and the last tick that there are samples for.
fn axes(ui: &Ui, chart: &Chart, span: [u64; 2], height: f32) -> Plot<'static> {
    let (across, [first, last]) = (clipped(chart.across(), 40).into_owned(), span.map(|tick| tick as f64));
    let (x, margin, title) = match chart.x_values {
        XValues::Ticks(_) => (ChartAxis::over([first, last.max(first + 100.0)].into_iter(), 4.0), 0.0, ""),
        _ => (ChartAxis::over((0..chart.rows_by(u64::MAX)).filter_map(|row| chart.x_at(row)), 4.0), 0.04, &across[..]),
    };
    let heights = chart.lines.iter().flat_map(|line| line.values.iter().flatten().copied());
    let y = ChartAxis::over(heights.chain(chart.from_zero.then_some(0.0)), (height / HEIGHT_PER_MARK).floor().into());
    let hints = |hints: AxisHints<'static>, axis: ChartAxis| {
        vec![hints.label_spacing(0.0..=1.0).formatter(move |mark, _| axis.label(mark.value))]
    };
    let plot = Plot::new(ui.id().with(&chart.title));
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = y.ends.into_iter().fold(x.ends.into_iter().fold(plot, Plot::include_x), Plot::include_y);
    plot.height(height)
        .width(ui.available_width() - 8.0)
        .set_margin_fraction(egui::vec2(margin, 0.08))
        .show_grid([false, true])
        .grid_spacing(10.0..=400.0)
        .x_grid_spacer(move |_| x.marks())
        .y_grid_spacer(move |_| y.marks())
        .custom_x_axes(hints(AxisHints::new_x().label(title), x))
        .custom_y_axes(hints(AxisHints::new_y().min_thickness(34.0), y))
        .label_formatter(move |name, at| format!("{name} {}\n{across} {}", theme::number(at.y), theme::number(at.x)))
}

fn key(ui: &mut Ui, keys: &[(String, String)], pens: &[Pen]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(10.0, 0.0);
        for ((name, now), &pen) in keys.iter().zip(pens) {
            let mut text = LayoutJob::default();
            let format = TextFormat::simple(FontId::proportional(13.0), theme::TEXT);
            text.append(&format!("{} {now}", clipped(name, 24)), SAMPLE_WIDTH + 4.0, format);
            let text = ui.fonts(|fonts| fonts.layout_job(text));
            let (area, _) = ui.allocate_exact_size(text.size(), egui::Sense::hover());
            ui.painter().galley(area.min, text, theme::TEXT);
            let sample = [0.0, SAMPLE_WIDTH].map(|along| area.left_center() + egui::vec2(along, 0.0));
            ui.painter().extend(match pen.style() {
                LineStyle::Solid => vec![Shape::line_segment(sample, (2.5, pen.0))],
                LineStyle::Dashed { length } => Shape::dashed_line(&sample, (2.5, pen.0), length - 1.0, 4.0),
                LineStyle::Dotted { spacing } => Shape::dotted_line(&sample, pen.0, spacing, 1.4),
            });
        }
    });
}

pub(super) fn set_small_text(ui: &mut Ui) {
    ui.style_mut().text_styles.insert(egui::TextStyle::Body, FontId::proportional(11.0));
    ui.visuals_mut().override_text_color = Some(FAINT);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::experiment::plot;

    fn chart(lines: &[(Option<[u8; 3]>, [f64; 2])], last: u64, from_zero: bool) -> Chart {
        let line = |&(colour, values): &(_, [f64; 2])| plot::Series {
            name: "a".into(),
            colour,
            values: values.map(Some).into(),
        };
        let lines = lines.iter().map(line).collect();
        Chart { title: "A".into(), x_values: XValues::Ticks(vec![0, last]), lines, from_zero }
    }

    /// The different texts that are drawn to the left of the chart.
    fn numbers_drawn(chart: &Chart, last: u64, height: f32) -> BTreeSet<String> {
        let (context, mut left) = (egui::Context::default(), 0.0);
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(316.0, 400.0)));
        let frames = (0..2).map(|_| {
            context.run(egui::RawInput { screen_rect, ..Default::default() }, |context| {
                egui::CentralPanel::default().show(context, |ui| {
                    set_small_text(ui);
                    left = axes(ui, chart, [0, last], height).show(ui, |_| {}).response.rect.left();
                });
            })
        });
        let shapes = Vec::from_iter(frames).remove(1).shapes;
        let texts =
            shapes.into_iter().filter_map(|it| if let Shape::Text(text) = it.shape { Some(text) } else { None });
        let numbers = texts.filter(|text| text.pos.x + text.galley.size().x <= left + 1.0 && !text.galley.is_empty());
        numbers.map(|text| text.galley.text().to_owned()).collect()
    }

    #[test]
    fn every_series_has_numbers_on_its_y_axis() {
        for size in (-40..60).step_by(3).map(|power| 1.7_f64.powi(power)) {
            for (growth, from_zero) in [(0.0, true), (0.0, false), (1e-15, false), (1e-4, false), (-2.3, false)] {
                for (last, height) in [(10, 76.0), (50_000_000, 76.0), (300_000, 110.0)] {
                    let chart = chart(&[(None, [size, size * (1.0 + growth)])], last, from_zero);
                    let numbers = numbers_drawn(&chart, last, height);
                    assert!(numbers.len() >= 2, "{numbers:?} for {:?} at a height of {height}", chart.lines[0].values);
                }
            }
        }
    }

    #[test]
    fn lines_have_the_colours_of_the_map_and_no_two_look_the_same() {
        let (red, rust) = ([200, 70, 50], [205, 90, 60]);
        let pens = pens(&chart(&[red, rust, red].map(|colour| (Some(colour), [0.0; 2])), 1, true));
        assert_eq!(pens[..2], [Pen(theme::rgb(red), 0), Pen(theme::rgb(rust), 1)]);
        assert!(PALETTE.contains(&pens[2].0) && !pens[..2].contains(&pens[2]));
    }
}
