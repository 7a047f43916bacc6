//! Paths where the pace varies: the shortest if it is quick enough, or else the smallest search that can beat it.

use super::Terrain;
use crate::geometry::Point;
use crate::navigation::corner_rule;
use crate::navigation::planner::TieBreaks;
use crate::navigation::quickest::{GroundCosts, PathQuery, Precision, refined, straightened};

/// Up to this many ground cells apart, the path by the corners is tried first.
const NEAR: f64 = 32.0;
const LONGEST_REHEARSAL: usize = 6;

impl Terrain {
    /// `None` if all passable ground costs the same.
    #[inline]
    pub(in crate::navigation) fn uneven_costs(&self) -> Option<&GroundCosts> {
        self.slow.as_deref().map(|slow| &slow.costs).filter(|costs| costs.is_uneven)
    }

    /// The bends of a quick path between two free points, in walking order. Each is still to be
    /// [refined](Self::refine).
    pub(in crate::navigation) fn quick_bends(
        &self,
        [from, to]: [Point; 2],
        radius: f64,
        precision: Precision,
        tie_breaks: TieBreaks,
    ) -> Option<Vec<Point>> {
        let Some(slow) = self.slow.as_deref().filter(|slow| slow.costs.is_uneven && from.distance(to) > 1e-3) else {
            return self.bends(from, to, radius, tie_breaks);
        };
        let (costs, (slack, nodes), distance) = (&slow.costs, precision.slack_and_nodes(), from.distance(to));
        let query = PathQuery { from, to, radius, costs, walls: &self.grid };
        let straighten = |way: Vec<_>| straightened(&query, &way, |from, to| self.bends(from, to, radius, tie_breaks));
        let is_clear = self.is_clear(from, to, radius);
        if !is_clear && precision != Precision::Low && distance > NEAR * costs.ground.cell() {
            let way = query.search_everywhere(&slow.lattices, tie_breaks)?;
            return straighten(way).or_else(|| self.bends(from, to, radius, tie_breaks));
        }
        let rehearsed = if is_clear {
            Some(Vec::new())
        } else {
            self.rehearsal([from, to], radius, slack * distance, LONGEST_REHEARSAL)
        };
        let is_shortest = rehearsed.is_none();
        let plain = rehearsed.or_else(|| self.bends(from, to, radius, tie_breaks))?;
        let length = if is_shortest { length_by(from, &plain, to) } else { distance };
        let time = costs.time_by(from, &plain, to);
        if time <= slack * length * costs.min_cost {
            return Some(plain);
        }
        let reach = costs.reach_of(from, to, time);
        let is_small = reach.max.distance(reach.min) < 4.0 * NEAR * costs.ground.cell();
        if is_small && !costs.has_quicker_in(reach, time / (slack * length)) {
            return Some(plain);
        }
        let spacing = (length / nodes).max(reach.area().sqrt() / (3.0 * nodes));
        let spacing = if precision == Precision::Low { spacing } else { spacing.min(query.max_spacing()) };
        let everywhere =
            || (precision != Precision::Low).then(|| query.search_everywhere(&slow.lattices, tie_breaks))?;
        let found = query.search_within(reach, spacing, tie_breaks).or_else(everywhere).and_then(straighten);
        Some(found.filter(|bends| costs.time_by(from, bends, to) < time).unwrap_or(plain))
    }

    /// A dry run of the corner rule: the corners by which it reaches `to`. `None` if it fails, goes further than
    /// `longest`, or needs `max_corners` or more.
    pub(super) fn rehearsal(
        &self,
        [from, to]: [Point; 2],
        radius: f64,
        longest: f64,
        max_corners: usize,
    ) -> Option<Vec<Point>> {
        let (regions, mut corners) = (self.padded(radius), Vec::new());
        while corners.len() < max_corners && length_by(from, &corners, to) <= longest {
            match corner_rule::waypoint(&regions, corners.last().copied().unwrap_or(from), to, |_| ())? {
                end if end == to => return Some(corners),
                corner if corners.contains(&corner) => return None,
                corner => corners.push(corner),
            }
        }
        None
    }

    /// A better place for `bend`, between the points before and after it.
    pub(in crate::navigation) fn refine(&self, [from, bend, to]: [Point; 3], radius: f64) -> Point {
        self.uneven_costs()
            .map_or(bend, |costs| refined(&PathQuery { from, to, radius, costs, walls: &self.grid }, bend))
    }

    /// The whole path, with each bend refined or dropped in turn, as a walker does on its way.
    pub(super) fn refined_path(&self, from: Point, bends: &[Point], to: Point, radius: f64) -> Vec<Point> {
        let mut path = vec![from];
        for (&bend, &after) in bends.iter().zip(bends.iter().skip(1).chain([&to])) {
            let before = path[path.len() - 1];
            let is_needless = self.travel_cost(&[before, after])
                <= self.travel_cost(&[before, bend, after]) * (1.0 + 1e-9)
                && self.is_clear(before, after, radius);
            path.extend((!is_needless).then(|| self.refine([before, bend, after], radius)));
        }
        path.push(to);
        path
    }
}

pub(super) fn length_by(from: Point, bends: &[Point], to: Point) -> f64 {
    let ends = [from].into_iter().chain(bends.iter().copied()).zip(bends.iter().copied().chain([to]));
    ends.map(|(start, end)| start.distance(end)).sum()
}
