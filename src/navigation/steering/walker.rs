use super::Compass;
use crate::geometry::{Point, Square, fast_max, fast_min};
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
    /// Whether it follows a heading or a body. Its line will soon change, so avoidance looks less far ahead.
    pub is_roaming: bool,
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

    /// Whether going to `point` would undo the last step.
    #[inline]
    pub fn turns_back(&self, point: Point) -> bool {
        let way = point - self.position;
        let along = way.dot(self.last_step);
        along < 0.0 && along < -0.3 * way.length() * self.last_step.length()
    }

    /// Whether its last step was off the line to `point`.
    #[inline]
    pub fn has_swerved_from(&self, point: Point) -> bool {
        let line = point - self.position;
        self.last_step.cross(line).abs() > 0.01 * self.last_step.dot(line).abs()
    }

    /// 1 if its last step was to the right of `way`, and -1 if to the left. Otherwise it is one of them at random.
    pub fn side_of(&self, way: Point) -> f64 {
        let lean = way.cross(self.last_step);
        if lean < 0.0 || (lean == 0.0 && self.tie_break.is_heads()) { -1.0 } else { 1.0 }
    }

    /// How far ahead it reacts to animals that are on the move: four steps or four body widths, or two if it is roaming.
    #[inline]
    pub fn horizon(&self) -> f64 {
        let radii = if self.is_roaming { 4.0 } else { 8.0 };
        fast_max(fast_min(fast_max(radii * self.radius, 4.0 * self.step), self.sight), self.step)
    }

    #[inline]
    pub fn sees(&self, body: Square) -> bool {
        self.position.is_within(self.sight + body.radius, body.centre)
    }
}
