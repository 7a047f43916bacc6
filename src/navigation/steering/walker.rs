use super::Compass;
use crate::geometry::{Point, Square};
use crate::navigation::Navigation;
use crate::random::StreamKey;

/// A moving body, as navigation sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub position: Point,
    pub last_step: Point,
    pub radius: f64,
    /// The radius that is typical of its species, from which size classes are counted.
    pub usual_radius: f64,
    /// How far it wants to go this tick, and how far it could.
    pub step: f64,
    pub top_speed: f64,
    pub sight: f64,
    pub mode: Navigation,
    /// Its own tie-break key. It lasts for many ticks, so that the walker does not oscillate.
    pub tie_break: StreamKey,
}

impl Walker {
    pub fn square(&self) -> Square {
        Square { centre: self.position, radius: self.radius }
    }

    /// The direction of `point`, or a random one if the walker is exactly on it.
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
