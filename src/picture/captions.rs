//! Behaviours' text and the legend, for images. The window draws its own.

use super::camera::Camera;
use super::draw_list::{DrawList, Rgb, tint};
use super::drawings::TextLabel;
use super::image::Image;
use super::legend::{LegendEntry, LegendKey};
use super::text_line::TextLine;
use crate::words::clipped;
use crate::{Point, Rect};

const CARD: Rgb = [30, 37, 34];
const TEXT: Rgb = [228, 233, 222];
const FAINT: Rgb = [170, 182, 172];
const MAX_WORD_LENGTH: usize = 24;

fn text_height(image: &Image) -> f64 {
    (image.width.max(image.height) as f64 / 75.0).max(13.0).round()
}

fn fill(image: &mut Image, area: Rect, tint: [u8; 4]) {
    let mut list = DrawList::new(Camera::fitting(image.bounds(), image.bounds()));
    list.fill(area, tint);
    image.draw(&list.quads);
}

pub(super) fn labels(image: &mut Image, labels: &[TextLabel], camera: Camera) {
    let height = text_height(image);
    for label in labels.iter().filter(|label| camera.view().covers(label.at)).take(TextLabel::MAX_SHOWN) {
        let (text, at) = (TextLine::new(&label.text, height), camera.to_screen(label.at));
        let half = Point::new(text.width / 2.0 + 0.3 * height, 0.6 * height);
        fill(image, Rect { min: at - half, max: at + half }, label.backing());
        text.draw(image, at - Point::new(half.x - 0.3 * height, 0.0), label.colour);
    }
}

enum LegendItem {
    Word(TextLine, Rgb),
    Block(f64, Rgb),
}

/// A card at the bottom left, with a row for each entry.
pub(super) fn legend(image: &mut Image, entries: &[LegendEntry]) {
    let height = text_height(image);
    let word = |text: &str, colour| {
        LegendItem::Word(TextLine::new(&format!(" {} ", clipped(text, MAX_WORD_LENGTH)), height), colour)
    };
    let width = |piece: &LegendItem| match piece {
        LegendItem::Word(text, _) => text.width,
        LegendItem::Block(width, _) => width * height,
    };
    let key = |entry: &LegendEntry| -> Vec<LegendItem> {
        match &entry.key {
            LegendKey::Ramp { ends: [low, high], colours } => {
                let blocks = colours.iter().map(|&colour| LegendItem::Block(5.0 / colours.len() as f64, colour));
                [word(low, FAINT)].into_iter().chain(blocks).chain([word(high, FAINT)]).collect()
            }
            LegendKey::Categories(kinds) => kinds
                .iter()
                .flat_map(|(kind, colour)| [LegendItem::Block(0.7, *colour), word(&format!("{kind} "), FAINT)])
                .collect(),
        }
    };
    let rows: Vec<_> = entries.iter().map(|entry| (word(&entry.name, TEXT), key(entry))).collect();
    let names = rows.iter().map(|(name, _)| width(name)).fold(0.0, f64::max) + 0.3 * height;
    let Some(keys) = rows.iter().map(|(_, key)| key.iter().map(width).sum()).reduce(f64::max) else { return };
    let (margin, pitch) = (0.6 * height, 1.3 * height);
    let size = Point::new(names + keys + margin, pitch * rows.len() as f64 + margin);
    let card = Rect::new(margin, image.height as f64 - margin - size.y, size.x, size.y);
    fill(image, card, tint(CARD, 0.92));
    for (row, (name, key)) in rows.into_iter().enumerate() {
        let mut at = card.min + Point::new(margin / 2.0, margin / 2.0 + pitch * (row as f64 + 0.5));
        let placed = [(names, name)].into_iter().chain(key.into_iter().map(|piece| (width(&piece), piece)));
        for (width, piece) in placed {
            match piece {
                LegendItem::Word(text, colour) => text.draw(image, at, colour),
                LegendItem::Block(_, colour) => {
                    fill(image, Rect::new(at.x, at.y - 0.35 * height, width, 0.7 * height), tint(colour, 1.0))
                }
            }
            at.x += width;
        }
    }
}
