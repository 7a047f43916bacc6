//! Where each drawing is in the atlas. `assets/draw_atlas.py` lays them out in this order.

use crate::Rect;
use crate::tooling::Sprite;

const CELL: f64 = 128.0;
const CELLS_PER_ROW: usize = 12;
/// The first cell after the sprites, which take four each.
const MARKS: usize = 4 * (Sprite::Nest as usize + 1);

const fn cell(index: usize) -> Rect {
    Rect::new((index % CELLS_PER_ROW) as f64 * CELL, (index / CELLS_PER_ROW) as f64 * CELL, CELL, CELL)
}

/// A cell less a margin, for drawings that run up to its edge.
const fn middle(index: usize, margin_x: f64, margin_y: f64) -> Rect {
    let corner = cell(index).min;
    Rect::new(corner.x + margin_x, corner.y + margin_y, CELL - 2.0 * margin_x, CELL - 2.0 * margin_y)
}

pub(super) const SOLID: Rect = middle(MARKS, 48.0, 48.0);
pub(super) const DISC: Rect = cell(MARKS + 1);
pub(super) const RING: Rect = cell(MARKS + 2);
pub(super) const GLOW: Rect = cell(MARKS + 3);
pub(super) const BLOW: Rect = cell(MARKS + 4);
pub(super) const HEART: Rect = cell(MARKS + 5);
pub(super) const BONES: Rect = cell(MARKS + 6);
pub(super) const TUFT: Rect = cell(MARKS + 7);
pub(super) const PEBBLES: Rect = cell(MARKS + 8);
pub(super) const DAISY: Rect = cell(MARKS + 9);
/// Repeats seamlessly.
pub(super) const MASONRY: Rect = middle(MARKS + 10, 16.0, 16.0);
/// A piece of a line, with smooth sides.
pub(super) const STRIPE: Rect = middle(MARKS + 11, 48.0, 0.0);
/// The same with softer sides, for a line of a few pixels. It is a slice of the glow.
pub(super) const THREAD: Rect = middle(MARKS + 3, 48.0, 0.0);
pub(super) const CHEVRON: Rect = cell(MARKS + 12);
pub(super) const GROUND: Rect = Rect::new(12.0 * CELL + 16.0, 16.0, 4.0 * CELL - 32.0, 4.0 * CELL - 32.0);

pub(super) fn boulder(variant: u64) -> Rect {
    let (column, row) = (12 + variant % 2 * 2, 4 + variant / 2 % 2 * 2);
    Rect::new(column as f64 * CELL, row as f64 * CELL, 2.0 * CELL, 2.0 * CELL)
}

/// The layer that takes a species' colour. An animal's poses are standing and two strides; a
/// plant's are whole, bitten and badly bitten.
pub(super) fn base(sprite: Sprite, pose: usize) -> Rect {
    match sprite {
        Sprite::Dot => cell(MARKS + 13),
        Sprite::Arrow => cell(MARKS + 14),
        _ => cell(4 * sprite as usize + pose),
    }
}

/// The layer in its own colours. The plain shapes have none.
pub(super) fn details(sprite: Sprite) -> Option<Rect> {
    (!matches!(sprite, Sprite::Dot | Sprite::Arrow)).then(|| base(sprite, 3))
}

/// Whether it passes over the ground without a ripple or a track.
pub(super) fn flies(sprite: Sprite) -> bool {
    matches!(sprite, Sprite::Bird | Sprite::Moth | Sprite::Hawk | Sprite::Dove)
}

/// Whether it is drawn from the side, and so never turns.
pub(super) fn is_upright(sprite: Sprite) -> bool {
    matches!(sprite, Sprite::Person | Sprite::House | Sprite::Dot)
}
