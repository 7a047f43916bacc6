use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Point;
use super::lanes::splat2;

/// How far inside a rectangle a point may lie and still only touch it.
///
/// Far above the rounding error of the largest world, far below the smallest body.
pub(crate) const TOLERANCE: f64 = 1e-7;

/// An axis-aligned rectangle. Its edges are outside it: things may touch them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rect {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

/// The name of one of a rectangle's corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    pub const ALL: [Self; 4] = [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight];

    /// The diagonal that points away from the rectangle, as ±1 on each axis.
    #[inline]
    pub fn outwards(self) -> Point {
        match self {
            Self::TopLeft => Point::new(-1.0, -1.0),
            Self::TopRight => Point::new(1.0, -1.0),
            Self::BottomLeft => Point::new(-1.0, 1.0),
            Self::BottomRight => Point::new(1.0, 1.0),
        }
    }
}

impl Rect {
    /// The rectangle whose top left corner is at `x`, `y`.
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { min: Point::new(x, y), max: Point::new(x + width, y + height) }
    }

    /// The extent along x.
    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    /// The extent along y.
    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    /// The middle.
    pub fn centre(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// The box with two points as opposite corners.
    #[inline]
    pub(crate) fn between(a: Point, b: Point) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    #[inline]
    pub(crate) fn around(centre: Point, radius: f64) -> Self {
        Self { min: centre, max: centre }.padded(radius)
    }

    #[inline]
    pub(crate) fn padded(self, padding: f64) -> Self {
        let padding = Point::new(padding, padding);
        Self { min: self.min - padding, max: self.max + padding }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(fast_min(self.min.x, other.min.x), fast_min(self.min.y, other.min.y)),
            max: Point::new(fast_max(self.max.x, other.max.x), fast_max(self.max.y, other.max.y)),
        }
    }

    /// The part of this inside `other`; it has no area if they are apart.
    #[inline]
    pub(crate) fn clipped_to(self, other: Self) -> Self {
        Self { min: other.clamp(self.min), max: other.clamp(self.max) }
    }

    pub(crate) fn shifted(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn area(self) -> f64 {
        self.width() * self.height()
    }

    #[inline]
    pub(crate) fn corner(self, corner: Corner) -> Point {
        match corner {
            Corner::TopLeft => self.min,
            Corner::TopRight => Point::new(self.max.x, self.min.y),
            Corner::BottomLeft => Point::new(self.min.x, self.max.y),
            Corner::BottomRight => self.max,
        }
    }

    /// The nearest point in or on the rectangle.
    #[inline]
    pub(crate) fn clamp(self, point: Point) -> Point {
        Point::new(
            fast_min(fast_max(point.x, self.min.x), self.max.x),
            fast_min(fast_max(point.y, self.min.y), self.max.y),
        )
    }

    /// Whether `point` is strictly inside.
    #[inline]
    pub(crate) fn covers(self, point: Point) -> bool {
        self.overlaps(Self { min: point, max: point })
    }

    /// Whether `point` is inside or on an edge, with no tolerance.
    #[inline(always)]
    pub(crate) fn holds(self, point: Point) -> bool {
        (self.min.lanes().simd_le(point.lanes()) & point.lanes().simd_le(self.max.lanes())).all()
    }

    /// Whether `point` is inside or on an edge.
    #[inline]
    pub(crate) fn admits(self, point: Point) -> bool {
        self.padded(2.0 * TOLERANCE).covers(point)
    }

    /// Whether the two share more than an edge.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        // As four comparisons, this would be compiled to four branches.
        let (min, max) = (self.min.lanes() + splat2(TOLERANCE), self.max.lanes() - splat2(TOLERANCE));
        (min.simd_lt(other.max.lanes()) & other.min.lanes().simd_lt(max)).all()
    }

    /// How far along the line, from 0 to 1, it first gets strictly inside.
    ///
    /// This is the one boundary rule that the corner rule, the planner and the mover share.
    #[inline]
    pub(crate) fn entered(self, from: Point, to: Point) -> Option<f64> {
        if !self.overlaps(Self::between(from, to)) {
            return None;
        }
        self.padded(-TOLERANCE).crossing(from, to).map(|(enter, _)| enter)
    }

    /// Rounding can leave a body just inside a region. It may always move out, or along the side.
    #[inline]
    pub(crate) fn is_being_left(self, from: Point, to: Point) -> bool {
        let step = to - from;
        let sides = [
            (from.x - self.min.x, -step.x),
            (self.max.x - from.x, step.x),
            (from.y - self.min.y, -step.y),
            (self.max.y - from.y, step.y),
        ];
        self.covers(from) && sides.into_iter().any(|(depth, outwards)| depth < 1e-5 && outwards >= 0.0)
    }

    /// The part of the line, as fractions of it, that lies between the edges.
    #[inline]
    pub(crate) fn crossing(self, from: Point, to: Point) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0.0, 1.0);
        for (low, high, step) in [
            (self.min.x - from.x, self.max.x - from.x, to.x - from.x),
            (self.min.y - from.y, self.max.y - from.y, to.y - from.y),
        ] {
            if step != 0.0 {
                let (a, b) = (low / step, high / step);
                (enter, leave) = (fast_max(enter, fast_min(a, b)), fast_min(leave, fast_max(a, b)));
            } else if low >= 0.0 || high <= 0.0 {
                return None;
            }
        }
        (enter < leave).then_some((enter, leave))
    }

    /// What is left once `hole` is cut out: up to four rectangles.
    pub(crate) fn without(self, hole: Self) -> Vec<Self> {
        if !self.overlaps(hole) {
            return vec![self];
        }
        let hole = hole.clipped_to(self);
        let pieces = [
            Self { min: self.min, max: Point::new(self.max.x, hole.min.y) },
            Self { min: Point::new(self.min.x, hole.max.y), max: self.max },
            Self::between(Point::new(self.min.x, hole.max.y), hole.min),
            Self::between(hole.max, Point::new(self.max.x, hole.min.y)),
        ];
        pieces.into_iter().filter(|piece| piece.width().min(piece.height()) > 1e-3).collect()
    }

    /// An order that depends on shape and position alone, for breaking ties.
    pub(crate) fn order(self, other: Self) -> Ordering {
        self.min.order(other.min).then(self.max.order(other.max))
    }

    #[inline]
    pub(crate) fn transposed(self) -> Self {
        Self { min: self.min.transposed(), max: self.max.transposed() }
    }
}

// Unlike `f64::min` and `max`, these need not handle NaN, so each is one instruction.
#[inline]
pub(crate) fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn fast_max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLOCK: Rect = Rect::new(10.0, 10.0, 10.0, 10.0);

    #[test]
    fn a_line_may_run_along_an_edge_or_graze_a_corner() {
        assert_eq!(BLOCK.entered(Point::new(0.0, 10.0), Point::new(30.0, 10.0)), None);
        assert_eq!(BLOCK.entered(Point::new(0.0, 20.0), Point::new(20.0, 0.0)), None);
    }

    #[test]
    fn a_line_through_the_middle_enters_at_the_near_side() {
        let time = BLOCK.entered(Point::new(0.0, 15.0), Point::new(40.0, 15.0)).unwrap();
        assert!((time - 0.25).abs() < 1e-6);
    }

    #[test]
    fn cutting_a_hole_leaves_the_rest_of_the_area() {
        let left = |hole| BLOCK.without(hole).into_iter().map(Rect::area).sum::<f64>();
        assert_eq!(left(Rect::new(12.0, 12.0, 2.0, 3.0)), 94.0);
        assert_eq!(left(Rect::new(0.0, 0.0, 15.0, 100.0)), 50.0);
        assert_eq!(left(Rect::new(0.0, 0.0, 100.0, 100.0)), 0.0);
    }
}
