use super::Compass;
use crate::geometry::{Point, Square};
use crate::navigation::Navigation;
use crate::random::StreamKey;

/// The body that is finding its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub position: Point,
    pub last_step: Point,
    pub radius: f64,
    /// The radius that most of its kind have, from which size classes are counted.
    pub usual_radius: f64,
    /// How far it wants to go this tick, and how far it could.
    pub step: f64,
    pub top_speed: f64,
    pub sight: f64,
    pub mode: Navigation,
    /// Draws its own ties. It lasts for many ticks, so that the walker does not dither.
    pub tie_break: StreamKey,
}

impl Walker {
    pub fn square(&self) -> Square {
        Square { centre: self.position, radius: self.radius }
    }

    /// The direction of `point`, or one drawn by lot if it is underfoot.
    #[inline]
    pub fn way_to(&self, point: Point) -> Point {
        if point == self.position { self.tie_break.stream().direction() } else { point - self.position }
    }

    #[inline]
    pub fn compass_to(&self, point: Point) -> Compass {
        Compass::of(self.way_to(point))
    }

    #[inline]
    pub fn sees(&self, body: Square) -> bool {
        self.position.is_within(self.sight + body.radius, body.centre)
    }
}
