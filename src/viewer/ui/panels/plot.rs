//! One chart: its key, a way to save it, and its lines or bars.

use egui::{Color32, RichText, Ui};
use egui_plot::{Bar, BarChart, GridInput, GridMark, Line, Plot, PlotUi, Points, VLine};

use crate::experiment::plot::{Chart, Places, told_apart};
use crate::viewer::input::Action;
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, BLUE, FAINT, GOLD, RED, VIOLET, brief};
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

/// Where charts are drawn, and what they are of.
pub(super) struct Board<'a> {
    pub frame: &'a Frame,
    pub actions: &'a mut Vec<Action>,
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

impl Board<'_> {
    /// `keys` has, for each line, its name and what it says of the present.
    pub fn show(&mut self, ui: &mut Ui, chart: &Chart, keys: &[(String, String)], height: f32) {
        let rgb = |colour: Color32| [colour.r(), colour.g(), colour.b()];
        let wishes = chart.lines.iter().map(|line| line.colour.map(theme::legible).map(rgb));
        let colours: Vec<Color32> = told_apart(wishes, &PALETTE.map(rgb)).into_iter().map(theme::rgb).collect();
        ui.horizontal_top(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - SAVE_WIDTH - 8.0);
                key(ui, keys, &colours);
            });
            self.save_menu(ui, chart);
        });
        ui.scope(|ui| {
            ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(11.0));
            ui.visuals_mut().override_text_color = Some(FAINT);
            let plot = self.axes(ui, chart).height(height).width(ui.available_width() - 8.0);
            plot.show(ui, |plot| self.draw(plot, chart, keys, &colours));
        });
    }

    fn save_menu(&mut self, ui: &mut Ui, chart: &Chart) {
        ui.spacing_mut().button_padding = egui::vec2(6.0, 1.0);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        ui.menu_button(theme::faint("Save").small(), |ui| {
            for (label, ending) in [("Its numbers, as CSV…", "csv"), ("Its picture, as SVG…", "svg")] {
                if ui.button(label).clicked() {
                    self.actions.push(Action::SaveChart(Box::new(chart.clone()), ending));
                    ui.close_menu();
                }
            }
        });
    }

    fn axes(&self, ui: &Ui, chart: &Chart) -> Plot<'static> {
        let plot = Plot::new(ui.id().with(&chart.title));
        let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
        let plot = plot.show_grid([false, true]).grid_spacing(10.0..=400.0);
        let plot = plot.x_grid_spacer(round_marks).y_grid_spacer(round_marks);
        let y_axis = egui_plot::AxisHints::new_y().min_thickness(34.0).label_spacing(8.0..=9.0);
        let x_axis = egui_plot::AxisHints::new_x().label_spacing(30.0..=31.0);
        let across = clipped(chart.across(), 40).into_owned();
        let (plot, x_axis) = if let Places::Ticks(_) = chart.places {
            let [first, last] = [self.frame.chronicle.first_tick(), self.frame.span[1]].map(|tick| tick as f64);
            (
                plot.include_x(first).include_x(last.max(first + 100.0)).set_margin_fraction(egui::vec2(0.0, 0.08)),
                x_axis,
            )
        } else {
            let places = (0..chart.rows_by(u64::MAX)).filter_map(|row| chart.place(row));
            let plot = round_a_level(places).fold(plot, Plot::include_x);
            (plot.set_margin_fraction(egui::vec2(0.04, 0.08)), x_axis.label(across.clone()))
        };
        let [x_axis, y_axis] = [x_axis, y_axis].map(|axis| vec![axis.formatter(|mark, _| brief(mark.value))]);
        let plot = plot.custom_x_axes(x_axis).custom_y_axes(y_axis);
        let plot = plot.label_formatter(move |name, at| {
            format!("{name} {}\n{across} {}", theme::number(at.y), theme::number(at.x))
        });
        let heights = chart.lines.iter().flat_map(|line| line.values.iter().flatten().copied());
        match chart.from_zero {
            true if heights.clone().all(|height| height == 0.0) => plot.include_y(0.0).include_y(1.0),
            true => plot.include_y(0.0),
            false => round_a_level(heights).fold(plot, Plot::include_y),
        }
    }

    /// What comes after the tick on show is faint.
    fn draw(&self, plot: &mut PlotUi, chart: &Chart, keys: &[(String, String)], colours: &[Color32]) {
        let (now, all) = (chart.rows_by(self.frame.now.tick), chart.rows_by(u64::MAX));
        for ((line, (name, _)), &colour) in chart.lines.iter().zip(keys).zip(colours) {
            let points = |rows: std::ops::Range<usize>| -> Vec<[f64; 2]> {
                rows.filter_map(|row| Some([chart.place(row)?, line.values[row]?])).collect()
            };
            if let Some(width) = chart.bar_width() {
                let bars = points(0..all).into_iter().map(|[x, y]| Bar::new(x, y).width(0.9 * width).fill(colour));
                plot.bar_chart(BarChart::new(name, bars.collect()).color(colour));
                continue;
            }
            let faint = colour.gamma_multiply(0.3);
            plot.line(Line::new(name, points(now.saturating_sub(1)..all)).color(faint).width(1.2));
            plot.line(Line::new(name, points(0..now)).color(colour).width(1.8));
            if let Places::Against(..) = chart.places {
                plot.points(Points::new(name, points(now.saturating_sub(1)..now)).color(Color32::WHITE).radius(3.5));
            }
        }
        if matches!(chart.places, Places::Ticks(_)) && self.frame.now.tick < self.frame.span[1] {
            plot.vline(VLine::new("now", self.frame.now.tick as f64).color(FAINT));
        }
    }
}

fn key(ui: &mut Ui, keys: &[(String, String)], colours: &[Color32]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(10.0, 0.0);
        for ((name, now), &colour) in keys.iter().zip(colours) {
            ui.add(
                egui::Label::new(RichText::new(format!("{} {now}", clipped(name, 24))).color(colour).size(13.0))
                    .extend(),
            );
        }
    });
}

/// Two ends for an axis whose values are all the same. Left to itself, it would be as long as the other axis.
fn round_a_level(mut values: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
    let level = values.next().filter(|&first| values.all(|value| value == first));
    level.into_iter().flat_map(|level| [level - 0.5, level + 0.5])
}
