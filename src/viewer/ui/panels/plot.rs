//! One chart of lines over the timeline.

use egui::{Color32, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, VLine};

use crate::viewer::session::Frame;
use crate::viewer::theme::{self, BLUE, FAINT, GOLD, RED, VIOLET, brief};
use crate::words::clipped;

pub(super) const MOST_LINES: usize = 12;

pub(super) struct Series {
    pub name: String,
    /// What the key says of the present.
    pub now: String,
    pub colour: Color32,
    pub points: Vec<[f64; 2]>,
}

/// For a line that has no colour of its own.
pub(super) fn line_colour(index: usize) -> Color32 {
    let colours = [
        RED,
        BLUE,
        GOLD,
        VIOLET,
        theme::rgb([96, 232, 208]),
        theme::rgb([255, 170, 90]),
        theme::rgb([255, 160, 200]),
        theme::TEXT,
    ];
    colours[index % colours.len()]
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
pub(super) fn chart(ui: &mut Ui, id: &str, frame: &Frame, height: f32, from_zero: bool, series: Vec<Series>) {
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
    // Left to itself, a level line gets an axis as tall as the timeline is long.
    let mut heights = series.iter().flat_map(|line| &line.points).map(|&[_, height]| height);
    let level = heights.next().filter(|&first| !from_zero && heights.all(|height| height == first));
    let plot = if let Some(level) = level { plot.include_y(level - 0.5).include_y(level + 0.5) } else { plot };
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
