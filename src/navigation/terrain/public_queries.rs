//! The public queries, for users who supply their own rectangles and move their own bodies.

use super::{Terrain, usable};
use crate::geometry::{Corner, Point, Rect};
use crate::navigation::corner_rule::{self, RuleStep};
use crate::navigation::planner::TieBreaks;
use crate::navigation::quickest::Precision;

/// The relative rounding error of an `f32`.
const F32_ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// A query's ends, moved to where the body fits.
struct Endpoints {
    from: Point,
    to: Point,
    radius: f64,
}

impl Terrain {
    /// The point that the corner rule walks a body straight towards this tick. Ask again on every tick.
    ///
    /// The rule is cheap and needs no preparation, but it looks at one obstacle at a time: in a dead
    /// end it may give `None`, or lead to and fro for ever. [`Self::shortest_path`] always arrives.
    /// An end where the body does not fit moves to [the nearest point](Self::nearest_free) where it does.
    ///
    /// ```
    /// # use terrarium::{Point, Rect, Terrain};
    /// let terrain = Terrain::new(400.0, 400.0, [Rect::new(150.0, 150.0, 100.0, 100.0)])?;
    /// let (mut at, goal, speed) = (Point::new(100.0, 200.0), Point::new(300.0, 210.0), 3.0);
    /// for _tick in 0..100 {
    ///     let Some(waypoint) = terrain.waypoint(at, goal, 5.0) else { break };
    ///     at = at.towards(waypoint, speed);
    /// }
    /// assert_eq!(at, goal);
    /// # Ok::<(), terrarium::Error>(())
    /// ```
    pub fn waypoint(&self, from: Point, to: Point, radius: f64) -> Option<Point> {
        let Endpoints { from, to, radius } = self.endpoints(from, to, radius)?;
        corner_rule::waypoint(&self.padded(radius), from, to, |_| ())
    }

    /// The shortest path for a body: its start, each bend, and its end. `None` if there is none. An end where the body
    /// does not fit moves to [the nearest point](Self::nearest_free) where it does.
    pub fn shortest_path(&self, from: Point, to: Point, radius: f64) -> Option<Vec<Point>> {
        let Endpoints { from, to, radius } = self.endpoints(from, to, radius)?;
        let bends = self.bends(from, to, radius, TieBreaks::FIXED)?.into_iter().filter(|&bend| bend != from);
        Some([from].into_iter().chain(bends).chain([to]).collect())
    }

    /// As [`Self::shortest_path`], for the path that has the least [cost](Self::travel_cost) over slow ground, to
    /// within 5%. A strip narrower than a 512th of the world may be overlooked on a long path, unless it is a whole
    /// cell.
    pub fn quickest_path(&self, from: Point, to: Point, radius: f64) -> Option<Vec<Point>> {
        let Endpoints { from, to, radius } = self.endpoints(from, to, radius)?;
        let bends = self.quick_bends([from, to], radius, Precision::High, TieBreaks::FIXED)?;
        Some(self.refined_path(from, &bends, to, radius))
    }

    /// Whether a body fits at both points and all along the straight line between them.
    pub fn can_walk_straight(&self, from: Point, to: Point, radius: f64) -> bool {
        usable(radius)
            .is_some_and(|radius| self.fits(from, radius) && self.fits(to, radius) && self.is_clear(from, to, radius))
    }

    /// The steps by which the corner rule comes to its waypoint.
    pub(crate) fn explain(&self, from: Point, to: Point, radius: f64) -> Vec<RuleStep> {
        let mut steps = Vec::new();
        if let Some(Endpoints { from, to, radius }) = self.endpoints(from, to, radius) {
            corner_rule::waypoint(&self.padded(radius), from, to, |step| steps.push(step));
        }
        steps
    }

    fn endpoints(&self, from: Point, to: Point, radius: f64) -> Option<Endpoints> {
        let (radius, from) = (usable(radius)?, self.topology.wrap(from));
        let to = self.topology.nearest_image(to, from);
        let (from, to) = (self.nearest_free(from, radius)?, self.nearest_free(to, radius)?);
        Some(Endpoints { from: self.snapped_corner(from, radius).unwrap_or(from), to, radius })
    }

    /// Most games keep positions as `f32`. A body that such rounding leaves just short of a region's corner would be
    /// sent to that corner for ever, so it counts as standing on it.
    fn snapped_corner(&self, at: Point, radius: f64) -> Option<Point> {
        let slack = F32_ROUNDING * at.max_norm();
        let mut nearest: Option<Point> = None;
        self.grid.near(Rect::around(at, radius + slack), |_, obstacle| {
            for corner in Corner::ALL.map(|corner| obstacle.padded(radius).corner(corner)) {
                if (corner - at).max_norm() <= slack
                    && nearest.is_none_or(|held| corner.distance(at) < held.distance(at))
                    && self.fits(corner, radius)
                {
                    nearest = Some(corner);
                }
            }
        });
        nearest
    }
}
