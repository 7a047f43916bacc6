//! Points, rectangles, the one tolerance, and the grids that find them quickly.

mod buckets;
mod first_hit;
mod point;
mod rect;
mod rect_grid;
mod square;
mod square_grid;

pub(crate) use first_hit::FirstHit;
pub use point::Point;
pub(crate) use rect::Corner;
pub use rect::Rect;
pub(crate) use rect_grid::RectGrid;
pub(crate) use square::Square;
pub(crate) use square_grid::{Entry, SquareGrid};

/// How far inside a rectangle a point may lie and still only touch it.
///
/// Far above the rounding error of the largest world, far below the smallest body.
pub(crate) const TOLERANCE: f64 = 1e-7;
