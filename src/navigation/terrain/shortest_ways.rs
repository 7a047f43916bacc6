//! Asking the planner, for bodies of one size or of many.

use super::Terrain;
use crate::geometry::Point;
use crate::navigation::planner::{Obstacles, TieBreaks};

/// Neighbouring size classes differ by this factor.
const CLASS_RATIO: f64 = 1.25;

impl Terrain {
    fn obstacles_for(&self, radius: f64) -> Obstacles<'_> {
        Obstacles { rects: self.obstacles(), world: self.bounds, radius }
    }

    /// The bends of the shortest way between two free points, in walking order.
    pub(in crate::navigation) fn bends(
        &self,
        from: Point,
        to: Point,
        radius: f64,
        tie_breaks: TieBreaks,
    ) -> Option<Vec<Point>> {
        if self.is_clear(from, to, radius) {
            return Some(Vec::new());
        }
        self.planner.bends(self.obstacles_for(radius), from, to, tie_breaks)
    }

    /// The bends that `search` gives, for a body whose size may be its own alone.
    ///
    /// Size classes are steps of [`CLASS_RATIO`] from `usual_radius`. A way for the class above
    /// will do, and no way for the class below settles it; only between them is the exact size searched.
    pub(in crate::navigation) fn bends_by_class(
        &self,
        [from, to]: [Point; 2],
        radius: f64,
        usual_radius: f64,
        tie_breaks: TieBreaks,
        search: impl Fn([Point; 2], f64) -> Option<Vec<Point>>,
    ) -> Option<Vec<Point>> {
        let mut above = usual_radius;
        while above < radius {
            above *= CLASS_RATIO;
        }
        while above / CLASS_RATIO >= radius {
            above /= CLASS_RATIO;
        }
        if above > radius {
            if let Some(bends) = self.roomy_bends([from, to], radius, above, tie_breaks, &search) {
                return Some(bends);
            }
            self.bends(from, to, above / CLASS_RATIO, tie_breaks)?;
        }
        search([from, to], radius)
    }

    /// The way of a bigger body, joined to ends that may be too tight for it.
    fn roomy_bends(
        &self,
        [from, to]: [Point; 2],
        radius: f64,
        bigger: f64,
        tie_breaks: TieBreaks,
        search: impl Fn([Point; 2], f64) -> Option<Vec<Point>>,
    ) -> Option<Vec<Point>> {
        let roomy = |end| {
            self.nearest_free_with_tie_break(end, bigger, tie_breaks.own)
                .filter(|&free| self.is_clear(end, free, radius))
        };
        let (start, goal) = (roomy(from)?, roomy(to)?);
        let mut bends = search([start, goal], bigger)?;
        if !self.is_clear(from, bends.first().copied().unwrap_or(goal), radius) {
            bends.insert(0, start);
        }
        if !self.is_clear(bends.last().copied().unwrap_or(from), to, radius) {
            bends.push(goal);
        }
        Some(bends)
    }

    /// The search on corners, by length alone. Its last two places are the goal and the start.
    pub(crate) fn search(&self, from: Point, to: Point, radius: f64) -> Option<crate::navigation::trace::Search> {
        let (from, to) = (self.nearest_free(from, radius)?, self.nearest_free(to, radius)?);
        Some(self.planner.search(self.obstacles_for(radius), from, to))
    }

    /// Every corner that has a way to `goal`, or on uneven ground points all over, each paired with the next point on that way.
    pub(crate) fn tree_to(&self, goal: Point, radius: f64) -> Vec<[Point; 2]> {
        let goal = self.nearest_free(goal, radius);
        let by_corners = |goal| self.planner.tree_to(self.obstacles_for(radius), goal);
        goal.map(|goal| self.quickest_tree_to(goal, radius).unwrap_or_else(|| by_corners(goal))).unwrap_or_default()
    }
}
