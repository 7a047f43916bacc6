use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

use super::axis::{marks, padded};
use super::colours::outline;
use super::figure::{Curve, Marks, Panel, Plot, XAxis};
use crate::Error;
use crate::experiment::Stats;
use crate::words::clipped_for_xml;

/// Plotters rounds to whole units, so it draws at this scale and the SVG is scaled down.
const SCALE: i32 = 4;
/// In pixels, as are all lengths here.
const WIDTH: i32 = 960;
const MARGIN: i32 = 20;
const TITLE_HEIGHT: i32 = 50;
const CAPTION_ROW: i32 = 18;
const LEGEND_ROW: i32 = 22;
const AXIS_WIDTH: i32 = 44;
const LETTER_WIDTH: i32 = 7;
const MAX_IN_LEGEND: usize = 40;
/// A curve with more points than this is a plain line.
const MAX_DOTS: usize = 25;

const INK: RGBColor = RGBColor(0x20, 0x30, 0x3c);
const FAINT_INK: RGBColor = RGBColor(0x5f, 0x6b, 0x75);
const GRID: RGBColor = RGBColor(0xe4, 0xe8, 0xeb);

type SvgArea<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type SvgChart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

struct LegendLabel {
    label: String,
    colour: Option<[u8; 3]>,
    at: (i32, i32),
}

impl Plot {
    pub fn svg(&self) -> Result<String, Error> {
        let legend = self.legend();
        let top = legend.last().map_or(self.heading_height(), |entry| entry.at.1 + LEGEND_ROW / 2);
        let rows = self.panels.len().div_ceil(self.columns).max(1);
        let height = top + rows as i32 * if rows == 1 { 320 } else { 240 } + MARGIN / 2;
        let (scaled_width, scaled_height, mut inner) = (WIDTH * SCALE, height * SCALE, String::new());
        let area = SVGBackend::with_string(&mut inner, (scaled_width as u32, scaled_height as u32)).into_drawing_area();
        self.draw(area, &legend, top, rows)
            .map_err(|cause| Error::refused(format!("could not draw the plot: {cause}")))?;
        let size = format!(r#"width="{WIDTH}" height="{height}" viewBox="0 0 {scaled_width} {scaled_height}""#);
        Ok(format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} stroke-linejoin=\"round\">\n{inner}</svg>\n"))
    }

    fn draw(&self, area: SvgArea, legend: &[LegendLabel], top: i32, rows: usize) -> Drawn {
        area.fill(&WHITE)?;
        area.draw_text(&clipped_for_xml(&self.title, 70), &bold(19), scaled((MARGIN, 26)))?;
        for (row, line) in (0..).zip(self.caption_lines()) {
            let at = scaled((MARGIN, TITLE_HEIGHT + row * CAPTION_ROW));
            area.draw_text(&clipped_for_xml(line.trim(), 150), &font(13, FAINT_INK), at)?;
        }
        for LegendLabel { label, colour, at: (x, y) } in legend {
            for (colour, extra) in colour.iter().copied().flat_map(strokes) {
                let [(left, top), (right, bottom)] = [scaled((x - 19, y - 2)), scaled((x - 5, y + 2))];
                let corners = [(left - extra, top - extra), (right + extra, bottom + extra)];
                area.draw(&Rectangle::new(corners, colour.filled()))?;
            }
            area.draw_text(label, &font(13, INK), scaled((*x, *y)))?;
        }
        let cells = area.margin(top * SCALE, MARGIN / 2 * SCALE, MARGIN * SCALE, 0).split_evenly((rows, self.columns));
        self.panels.iter().zip(&cells).try_for_each(|(panel, cell)| self.draw_panel(panel, cell))?;
        area.present()
    }

    fn curves(&self) -> impl Iterator<Item = &Curve> {
        self.panels.iter().flat_map(|panel| &panel.curves)
    }

    /// Broken between sentences.
    fn caption_lines(&self) -> Vec<String> {
        let mut lines = vec![String::new()];
        for sentence in self.caption.split_inclusive(". ") {
            match lines.last_mut() {
                Some(line) if (line.width() + sentence.width()) as i32 * LETTER_WIDTH < WIDTH => *line += sentence,
                _ => lines.push(sentence.to_owned()),
            }
        }
        lines
    }

    fn heading_height(&self) -> i32 {
        TITLE_HEIGHT + self.caption_lines().len() as i32 * CAPTION_ROW
    }

    fn legend(&self) -> Vec<LegendLabel> {
        let mut labels = vec![(&self.legend_title, None)];
        for curve in self.curves() {
            if !labels.contains(&(&curve.label, Some(curve.colour))) {
                labels.push((&curve.label, Some(curve.colour)));
            }
        }
        let more = format!("and {} more", (labels.len() - 1).saturating_sub(MAX_IN_LEGEND));
        if labels.len() > MAX_IN_LEGEND + 1 {
            labels.splice(MAX_IN_LEGEND + 1.., [(&more, None)]);
        }
        let (mut x, mut y) = (MARGIN, self.heading_height() + LEGEND_ROW / 2);
        let entries = labels.into_iter().filter(|(label, _)| !label.is_empty()).map(|(label, colour)| {
            let (label, swatch) = (clipped_for_xml(label, 100), if colour.is_some() { 19 } else { 0 });
            let width = swatch + label.width() as i32 * LETTER_WIDTH + 18;
            if x > MARGIN && x + width > WIDTH {
                (x, y) = (MARGIN, y + LEGEND_ROW);
            }
            x += width;
            LegendLabel { label, colour, at: (x - width + swatch, y) }
        });
        entries.collect()
    }

    fn draw_panel(&self, panel: &Panel, cell: &SvgArea) -> Drawn {
        let (across, up) = (self.horizontal_range(panel), vertical_range(panel));
        let levels = marks(&up, 7);
        let axis_width = widest(&levels).max(AXIS_WIDTH);
        let width = (cell.dim_in_pixel().0 as i32 / SCALE - axis_width - MARGIN).max(LETTER_WIDTH);
        let letters = (width / LETTER_WIDTH) as usize;
        let measure = if panel.measure.is_empty() { String::new() } else { format!(": {}", panel.measure) };
        let measure = clipped_for_xml(&measure, letters / 2 + 4);
        let title = clipped_for_xml(&panel.title, letters.saturating_sub(measure.width() + 2)) + &measure;
        cell.draw_text(&title, &bold(13), scaled((0, 18)))?;
        if !panel.note.is_empty() {
            cell.draw_text(&panel.note, &font(11, FAINT_INK), scaled((axis_width, 32)))?;
        }
        let mut chart = ChartBuilder::on(cell)
            .margin_top(38 * SCALE)
            .margin_right((MARGIN + 6) * SCALE)
            .margin_bottom(42 * SCALE)
            .margin_left(axis_width * SCALE)
            .build_cartesian_2d(across.clone(), up.clone())?;
        for (level, label) in levels {
            let line = [(across.start, level), (across.end, level)];
            chart.draw_series([PathElement::new(line, GRID.stroke_width(SCALE as u32))])?;
            draw_label(&chart, label, line[0], (-5, 0), font(11, FAINT_INK).pos(Pos::new(HPos::Right, VPos::Center)))?;
        }
        let centred = |size, colour| font(size, colour).pos(Pos::new(HPos::Center, VPos::Center));
        for (place, label) in horizontal_marks(&panel.across, &across, width) {
            draw_label(&chart, label, (place, up.start), (0, 10), centred(11, FAINT_INK))?;
        }
        let (XAxis::Numbers(axis_title) | XAxis::Names(axis_title, _)) = &panel.across;
        let middle = (across.start.midpoint(across.end), up.start);
        draw_label(&chart, clipped_for_xml(axis_title, letters), middle, (0, 30), centred(12, INK))?;
        match (panel.marks, &panel.across) {
            (Marks::Lines, XAxis::Numbers(_)) => draw_lines(&mut chart, &panel.curves),
            (Marks::Lines, XAxis::Names(..)) => draw_by_name(&mut chart, &panel.curves),
            (Marks::Dots, _) => draw_dots(&mut chart, &panel.curves),
            (Marks::Bars(width), _) => draw_bars(&mut chart, &panel.curves, width),
        }
    }

    fn horizontal_range(&self, panel: &Panel) -> Range<f64> {
        if let XAxis::Names(_, names) = &panel.across {
            return -0.5..names.len() as f64 - 0.5;
        }
        let curves = self.panels.iter().filter(|other| other.across == panel.across).flat_map(|other| &other.curves);
        let places: Stats = curves.flat_map(|curve| &curve.points).map(|&(x, _)| x).collect();
        let half = if let Marks::Bars(width) = panel.marks { width / 2.0 } else { 0.0 };
        padded(places.min - half, places.max + half, 0.02)
    }
}

fn vertical_range(panel: &Panel) -> Range<f64> {
    let all_stats = panel.curves.iter().flat_map(|curve| &curve.points).filter(|(_, stats)| stats.count > 0);
    let values: Stats = all_stats.flat_map(|(_, stats)| [stats.min, stats.max]).collect();
    if panel.from_zero && values.min >= 0.0 {
        padded(0.0, if values.max > 0.0 { values.max } else { 1.0 }, 0.04)
    } else {
        padded(values.min, values.max, 0.06)
    }
}

fn horizontal_marks(across: &XAxis, range: &Range<f64>, width: i32) -> Vec<(f64, String)> {
    if let XAxis::Names(_, names) = across {
        let letters = (width as usize / names.len() / 6).max(2);
        return (0..).zip(names).map(|(index, name)| (f64::from(index), clipped_for_xml(name, letters))).collect();
    }
    let all = marks(range, (width / 42).min(12) as usize);
    let every = (widest(&all) as usize * all.len().saturating_sub(1)).div_ceil(width as usize);
    all.into_iter().step_by(every.max(1)).collect()
}

fn widest(marks: &[(f64, String)]) -> i32 {
    marks.iter().map(|(_, label)| (label.len() as i32 + 1) * LETTER_WIDTH).max().unwrap_or(0)
}

fn draw_label(chart: &SvgChart, text: String, at: (f64, f64), offset: (i32, i32), style: TextStyle) -> Drawn {
    chart.plotting_area().draw(&(EmptyElement::at(at) + Text::new(text, scaled(offset), style)))
}

/// All the bands go under all the lines.
fn draw_lines(chart: &mut SvgChart, curves: &[Curve]) -> Drawn {
    let stretches = curves.iter().flat_map(|curve| {
        let stretches = curve.points.split(|(_, stats)| stats.count == 0);
        stretches.filter(|points| !points.is_empty()).map(move |points| (curve, points))
    });
    for (curve, points) in stretches.clone().filter(|(_, points)| points.iter().any(|(_, stats)| stats.count > 1)) {
        let upper = points.iter().map(|&(x, stats)| (x, stats.max));
        let outline: Vec<_> = upper.chain(points.iter().rev().map(|&(x, stats)| (x, stats.min))).collect();
        chart.draw_series([Polygon::new(outline, colour(curve).mix(0.16))])?;
    }
    for (curve, points) in stretches {
        let means = points.iter().map(|&(x, stats)| (x, stats.mean));
        for (colour, extra) in strokes(curve.colour) {
            chart
                .draw_series(LineSeries::new(means.clone(), colour.stroke_width((7 * SCALE / 4 + 2 * extra) as u32)))?;
            if curve.points.len() <= MAX_DOTS || points.len() == 1 {
                chart.draw_series(means.clone().map(|at| Circle::new(at, 3 * SCALE + extra, colour.filled())))?;
            }
        }
    }
    Ok(())
}

/// With whiskers from min to max.
fn draw_dots(chart: &mut SvgChart, curves: &[Curve]) -> Drawn {
    for curve in curves {
        for &(x, stats) in curve.points.iter().filter(|(_, stats)| stats.count > 0) {
            let whisker = colour(curve).mix(0.3).stroke_width(SCALE as u32);
            chart
                .draw_series((stats.count > 1).then(|| PathElement::new([(x, stats.min), (x, stats.max)], whisker)))?;
            chart.draw_series([Circle::new((x, stats.mean), 3 * SCALE, colour(curve).mix(0.8).filled())])?;
        }
    }
    Ok(())
}

fn draw_bars(chart: &mut SvgChart, curves: &[Curve], width: f64) -> Drawn {
    let bars = curves.iter().flat_map(|curve| {
        let corners = curve.points.iter().map(|(x, stats)| [(x - 0.46 * width, stats.mean), (x + 0.46 * width, 0.0)]);
        corners.flat_map(|corners| {
            let style = |colour: RGBColor, extra| {
                if extra > 0 { colour.stroke_width(2 * extra as u32) } else { colour.filled() }
            };
            strokes(curve.colour).map(move |(colour, extra)| Rectangle::new(corners, style(colour, extra)))
        })
    });
    chart.draw_series(bars).map(drop)
}

/// Named values have no order, so no line joins them. The curves stand side by side.
fn draw_by_name(chart: &mut SvgChart, curves: &[Curve]) -> Drawn {
    let room = (0.7 / curves.len() as f64).min(0.2);
    for (index, curve) in curves.iter().enumerate() {
        let shift = (index as f64 - (curves.len() - 1) as f64 / 2.0) * room;
        for (x, stats) in curve.points.iter().filter(|(_, stats)| stats.count > 0) {
            let corners = [(x + shift - 0.4 * room, stats.max), (x + shift + 0.4 * room, stats.min)];
            chart.draw_series([Rectangle::new(corners, colour(curve).mix(0.2).filled())])?;
            chart.draw_series([Circle::new((x + shift, stats.mean), 4 * SCALE, colour(curve).filled())])?;
        }
    }
    Ok(())
}

/// The outline, if needed, and then the colour, each with its extra width.
fn strokes(colour: [u8; 3]) -> impl Iterator<Item = (RGBColor, i32)> {
    let layers = outline(colour).map(|dark| (dark, 3 * SCALE / 4)).into_iter().chain([(colour, 0)]);
    layers.map(|([red, green, blue], extra)| (RGBColor(red, green, blue), extra))
}

fn colour(curve: &Curve) -> RGBColor {
    RGBColor(curve.colour[0], curve.colour[1], curve.colour[2])
}

fn scaled((x, y): (i32, i32)) -> (i32, i32) {
    (x * SCALE, y * SCALE)
}

/// Plotters counts a font's size with its line spacing.
fn font_size(pixels: i32) -> f64 {
    f64::from(pixels * SCALE) * 1.24
}

fn font(pixels: i32, colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", font_size(pixels)).into_font().color(&colour).pos(Pos::new(HPos::Left, VPos::Center))
}

fn bold(pixels: i32) -> TextStyle<'static> {
    let regular = font(pixels, INK);
    TextStyle { font: regular.font.style(FontStyle::Bold), ..regular }
}
