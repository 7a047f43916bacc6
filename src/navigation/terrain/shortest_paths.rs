//! Shortest-path queries, for an exact radius or by size class.

use super::Terrain;
use crate::geometry::Point;
use crate::navigation::planner::{Obstacles, TieBreaks};

/// Neighbouring size classes differ by this factor.
const CLASS_RATIO: f64 = 1.25;

impl Terrain {
    fn obstacles_for(&self, radius: f64) -> Obstacles<'_> {
        Obstacles { rects: self.obstacles(), world: self.bounds, radius }
    }

    /// The bends of the shortest path between two free points, in walking order.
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

    /// Runs `search` for a size class where it can, so that bodies of similar size share a cached graph.
    ///
    /// Size classes are steps of [`CLASS_RATIO`] from `usual_radius`. A path for the class above is valid, and no path
    /// for the class below means that there is none. Only otherwise is the exact size searched.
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
            if let Some(bends) = self.larger_class_bends([from, to], radius, above, tie_breaks, &search) {
                return Some(bends);
            }
            self.bends(from, to, above / CLASS_RATIO, tie_breaks)?;
        }
        search([from, to], radius)
    }

    /// The path of a bigger body, joined to ends that may be too tight for it.
    fn larger_class_bends(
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

    /// A trace of the search on corners, ignoring pace. Its last two places are the goal and the start.
    pub(crate) fn search(&self, from: Point, to: Point, radius: f64) -> Option<crate::navigation::trace::SearchTrace> {
        let (from, to) = (self.nearest_free(from, radius)?, self.nearest_free(to, radius)?);
        Some(self.planner.search(self.obstacles_for(radius), from, to))
    }

    /// Every corner with a path to `goal` (on uneven ground, a grid of points), each paired with its next point.
    pub(crate) fn tree_to(&self, goal: Point, radius: f64) -> Vec<[Point; 2]> {
        let goal = self.nearest_free(goal, radius);
        let by_corners = |goal| self.planner.tree_to(self.obstacles_for(radius), goal);
        goal.map(|goal| self.quickest_tree_to(goal, radius).unwrap_or_else(|| by_corners(goal))).unwrap_or_default()
    }
}
