//! Where each drawing is in the atlas. `assets/draw_atlas.py` lays them out in this order.

use crate::geometry::Rect;
use crate::organism::Sprite;

const CELL: f64 = 128.0;
const CELLS_A_ROW: usize = 12;

const fn cell(index: usize) -> Rect {
    Rect::new((index % CELLS_A_ROW) as f64 * CELL, (index / CELLS_A_ROW) as f64 * CELL, CELL, CELL)
}

/// A cell less a margin, for drawings that run up to its edge.
const fn middle(index: usize, margin_x: f64, margin_y: f64) -> Rect {
    let corner = cell(index).min;
    Rect::new(corner.x + margin_x, corner.y + margin_y, CELL - 2.0 * margin_x, CELL - 2.0 * margin_y)
}

pub(super) const SOLID: Rect = middle(60, 48.0, 48.0);
pub(super) const DISC: Rect = cell(61);
pub(super) const RING: Rect = cell(62);
pub(super) const GLOW: Rect = cell(63);
pub(super) const BLOW: Rect = cell(64);
pub(super) const HEART: Rect = cell(65);
pub(super) const BONES: Rect = cell(66);
pub(super) const TUFT: Rect = cell(67);
pub(super) const PEBBLES: Rect = cell(68);
pub(super) const DAISY: Rect = cell(69);
/// Repeats seamlessly.
pub(super) const MASONRY: Rect = middle(70, 16.0, 16.0);
/// A piece of a line, with smooth sides.
pub(super) const STRIPE: Rect = middle(71, 48.0, 0.0);
pub(super) const CHEVRON: Rect = cell(72);
pub(super) const GROUND: Rect = Rect::new(12.0 * CELL + 16.0, 16.0, 4.0 * CELL - 32.0, 4.0 * CELL - 32.0);

/// One of four boulders.
pub(super) fn boulder(variant: u64) -> Rect {
    let (column, row) = (12 + variant % 2 * 2, 4 + variant / 2 % 2 * 2);
    Rect::new(column as f64 * CELL, row as f64 * CELL, 2.0 * CELL, 2.0 * CELL)
}

/// The layer that takes a species' colour. An animal's poses are standing and two strides; a
/// plant's are whole, bitten and badly bitten.
pub(super) fn coat(sprite: Sprite, pose: usize) -> Rect {
    cell(4 * sprite as usize + pose)
}

/// The layer that keeps its own colours.
pub(super) fn details(sprite: Sprite) -> Rect {
    coat(sprite, 3)
}
