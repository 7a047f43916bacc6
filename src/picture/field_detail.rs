//! Small sprites that add detail to fields' heat maps.

use std::f64::consts::TAU;

use super::draw_list::{DrawList, SHADOW, UP, WHITE, mix, tint};
use super::field_map::FieldMap;
use super::jitter::{jitter, tiles};
use super::scene::Scene;
use super::sprites;
use crate::tooling::Sprite;
use crate::{Point, Rect};

/// In body radii. Wider cells would show the grid.
const WIDEST_LITTERED_CELL: f64 = 5.0;

pub(super) fn draw(list: &mut DrawList, scene: &Scene) {
    if scene.is_bare_earth() {
        cover(list, scene);
    }
    for field in scene.shown_fields().filter(|field| !field.spreads && !field.is_cover) {
        if let Some(piece) = piece_named_in(&field.name) {
            litter(list, scene, field, piece);
        }
    }
}

/// Tufts whose height follows the grazed field's value, and specks where that is low.
fn cover(list: &mut DrawList, scene: &Scene) {
    let (bounds, size) = (scene.terrain.bounds(), scene.body_size);
    let opacity = (list.pixels(size) / 1.5 - 1.0).min(1.0);
    if opacity <= 0.0 {
        return;
    }
    let pasture = scene.shown_fields().find(|field| field.is_cover && field.is_grazed);
    for (tile, seed) in tiles(list.view.padded(size).clipped_to(bounds), 2.6 * size) {
        let at = tile.min + Point::new(jitter(seed, 0), jitter(seed, 1)) * tile.width();
        if !bounds.padded(-size).covers(at) {
            continue;
        }
        let (shade, half) = (if jitter(seed, 2) < 0.7 { SHADOW } else { WHITE }, size * (0.7 + 0.5 * jitter(seed, 3)));
        match pasture.map(|field| (field.colour, field.share_at(at))) {
            Some((colour, height)) if height > 0.3 => {
                let colour = mix(colour, shade, if shade == WHITE { 0.18 } else { 0.35 });
                list.sprite(sprites::TUFT, at, UP, half * height, tint(colour, 0.7 * opacity));
            }
            _ => {
                let half = Point::new(0.2 + 0.7 * jitter(seed, 4).powi(3), 0.16) * half;
                list.stretched(sprites::DISC, at, UP, half, tint(shade, 0.14 * opacity));
            }
        }
    }
}

/// Guesses a sprite from the last word of a field's name.
fn piece_named_in(name: &str) -> Option<Rect> {
    match name.rsplit(|letter: char| !letter.is_alphabetic()).next()?.to_lowercase().as_str() {
        "chips" | "wood" => Some(sprites::base(Sprite::Chip, 0)),
        "food" | "crumbs" | "seeds" | "bread" => Some(sprites::PEBBLES),
        _ => None,
    }
}

/// A piece in each cell that holds any, the larger the more it holds.
fn litter(list: &mut DrawList, scene: &Scene, field: &FieldMap, piece: Rect) {
    let cell = field.levels[0].cell;
    let opacity = (list.pixels(cell) / 2.0 - 2.5).min(1.0);
    if opacity <= 0.0 || cell > WIDEST_LITTERED_CELL * scene.body_size {
        return;
    }
    for (tile, seed) in tiles(list.view.padded(cell).clipped_to(scene.terrain.bounds()), cell) {
        let share = field.share_at(tile.centre());
        if share > 0.0 {
            let at = tile.centre() + Point::new(jitter(seed, 0) - 0.5, jitter(seed, 1) - 0.5) * (0.6 * cell);
            let (facing, colour) =
                (Point::from_angle(TAU * jitter(seed, 2)), mix(field.colour, SHADOW, 0.2 * jitter(seed, 3)));
            list.sprite(piece, at, facing, cell * (0.35 + 0.55 * share), tint(colour, opacity));
        }
    }
}
