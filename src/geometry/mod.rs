//! Points, rectangles, the one tolerance, and the grids that find them quickly.

mod buckets;
mod cell_scale;
mod first_hit;
mod lanes;
mod merged_cells;
mod open_ground;
mod point;
mod prefilter;
mod rect;
mod rect_cells;
mod rect_grid;
mod square;
mod square_grid;
mod swath;
mod wrapped_cells;

pub(crate) use first_hit::FirstHit;
pub(crate) use lanes::{eight_times, twice};
pub(crate) use merged_cells::merged_cells;
pub use point::Point;
pub use rect::Rect;
pub(crate) use rect::{Corner, TOLERANCE, greater, lesser};
pub(crate) use rect_grid::RectGrid;
pub(crate) use square::Square;
pub(crate) use square_grid::{Entry, SquareGrid, resize_for_rewriting};
pub(crate) use swath::Swath;
