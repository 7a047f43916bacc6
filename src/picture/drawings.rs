//! The lines, circles and text that behaviours draw.

use std::f64::consts::TAU;

use super::draw_list::{DrawList, Rgb, tint};
use super::sprites;
use crate::Point;
use crate::tooling::{Drawing, Figure};

/// A stroke's width, as a share of a usual body's radius and then within these pixels.
const STROKE: f64 = 0.25;
const STROKE_PIXELS: [f64; 2] = [1.8, 3.5];
/// How far a circle's straight pieces may stray from it, in pixels.
const ROUNDNESS: f64 = 0.2;
const MAX_PIECES: f64 = 720.0;

/// Text centred on a point of the world. It is the same size at any zoom.
#[derive(Clone)]
pub(crate) struct TextLabel {
    pub at: Point,
    pub text: String,
    pub colour: Rgb,
}

impl TextLabel {
    /// More than this in view could not be read.
    pub const MAX_SHOWN: usize = 400;

    /// A contrasting background colour, with premultiplied alpha.
    pub fn backing(&self) -> [u8; 4] {
        let [red, green, blue] = self.colour.map(f64::from);
        tint(if 0.3 * red + 0.6 * green + 0.1 * blue < 100.0 { [238, 240, 232] } else { [21, 27, 25] }, 0.85)
    }
}

/// Separates strokes from text, which is drawn later.
pub(super) fn sorted(drawings: &[Drawing]) -> (Vec<Drawing>, Vec<TextLabel>) {
    let (mut strokes, mut labels) = (Vec::new(), Vec::new());
    for drawing @ &Drawing { ref figure, colour } in drawings {
        match *figure {
            Figure::Line(..) | Figure::Circle(..) => strokes.push(drawing.clone()),
            Figure::Text(_, ref text) if text.is_empty() => {}
            Figure::Text(at, ref text) => {
                labels.push(TextLabel { at, text: text.replace(char::is_control, " "), colour })
            }
        }
    }
    (strokes, labels)
}

pub(super) fn stroke_width(list: &DrawList, body_size: f64) -> f64 {
    list.units(list.pixels(STROKE * body_size).clamp(STROKE_PIXELS[0], STROKE_PIXELS[1]))
}

pub(super) fn draw(list: &mut DrawList, strokes: &[Drawing], body_size: f64) {
    let width = stroke_width(list, body_size);
    for &Drawing { ref figure, colour } in strokes {
        let colour = tint(colour, 1.0);
        match *figure {
            Figure::Line(from, to) => line(list, from, to, width, colour),
            Figure::Circle(centre, radius) if list.sees(centre, radius + width) => {
                let radius = radius.max(width / 2.0);
                let pieces = (TAU * (list.pixels(radius) / (8.0 * ROUNDNESS)).sqrt()).clamp(6.0, MAX_PIECES) as u32;
                let rim = |piece: u32| centre + Point::from_angle(TAU * f64::from(piece) / f64::from(pieces)) * radius;
                (0..pieces).for_each(|piece| line(list, rim(piece), rim(piece + 1), width, colour));
            }
            _ => {}
        }
    }
}

/// Clipped to the view, since distant vertices lose precision on the GPU.
pub(super) fn line(list: &mut DrawList, from: Point, to: Point, width: f64, tint: [u8; 4]) {
    let along = (to - from).unit();
    if let Some((enter, leave)) = list.view.padded(width).crossing(from, to).filter(|_| from != to) {
        let (from, to) = (from + (to - from) * enter, from + (to - from) * leave);
        // Pieces overlap a little, so that their joints do not show.
        let half = Point::new(from.distance(to) / 2.0 + width / 8.0, 0.8 * width);
        list.stretched(sprites::THREAD, (from + to) / 2.0, -along.rightwards(), half, tint);
    }
}
