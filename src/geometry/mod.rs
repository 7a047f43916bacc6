//! Points, rectangles, the one tolerance, and the grids that find them quickly.

mod buckets;
mod cell_scale;
mod empty_space;
mod first_hit;
mod lanes;
mod merged_cells;
mod point;
mod point_sum;
mod prefilter;
mod rect;
mod rect_cells;
mod rect_grid;
mod square;
mod square_grid;
mod swath;
mod topology;
mod wrapped_cells;

pub(crate) use first_hit::FirstHit;
pub(crate) use lanes::{splat2, splat8};
pub(crate) use merged_cells::merged_cells;
pub use point::Point;
pub(crate) use point_sum::PointSum;
pub use rect::Rect;
pub(crate) use rect::{Corner, TOLERANCE, fast_max, fast_min};
pub(crate) use rect_grid::RectGrid;
pub(crate) use square::Square;
pub(crate) use square_grid::{Entry, SquareGrid, resize_for_rewriting};
pub(crate) use swath::Swath;
pub(crate) use topology::Topology;
