use super::{Point, Rect};

/// The shape of a body: `radius` is half its side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Square {
    pub centre: Point,
    pub radius: f64,
}

impl Square {
    /// The area that the centre of a body of `radius` must keep out of.
    #[inline]
    pub fn region(self, radius: f64) -> Rect {
        Rect::around(self.centre, self.radius + radius)
    }

    /// Compares centres without a branch.
    #[inline(always)]
    pub fn is_at(self, point: Point) -> bool {
        (self.centre.x == point.x) & (self.centre.y == point.y)
    }

    #[inline]
    pub fn shifted(self, by: Point) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    pub fn rect(self) -> Rect {
        self.region(0.0)
    }

    /// The space between two bodies; 0 when they touch.
    #[inline]
    pub fn gap(self, other: Self) -> f64 {
        (self.centre - other.centre).max_norm() - (self.radius + other.radius)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.region(other.radius).covers(other.centre)
    }
}
