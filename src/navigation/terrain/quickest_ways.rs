//! Choosing a way where the pace varies: the plain one if it will do, and else the least search that can better it.

use super::Terrain;
use crate::geometry::Point;
use crate::navigation::corner_rule;
use crate::navigation::planner::TieBreaks;
use crate::navigation::quickest::{Care, Going, Trip, polished, straightened};

/// A trip of up to this many of the ground's cells is first tried by the corners.
const NEAR: f64 = 32.0;
const LONGEST_REHEARSAL: usize = 6;

impl Terrain {
    /// Unless the pace is the same wherever a body can go.
    #[inline]
    pub(in crate::navigation) fn uneven_going(&self) -> Option<&Going> {
        self.paced.as_deref().map(|paced| &paced.going).filter(|going| going.is_uneven)
    }

    /// The bends of a quick way between two free points, in walking order. Each is still to be [polished](Self::polish).
    pub(in crate::navigation) fn quick_bends(
        &self,
        [from, to]: [Point; 2],
        radius: f64,
        care: Care,
        tie_breaks: TieBreaks,
    ) -> Option<Vec<Point>> {
        let Some(paced) = self.paced.as_deref().filter(|paced| paced.going.is_uneven && from.distance(to) > 1e-3)
        else {
            return self.bends(from, to, radius, tie_breaks);
        };
        let (going, (slack, nodes), distance) = (&paced.going, care.standards(), from.distance(to));
        let trip = Trip { from, to, radius, going, walls: &self.grid };
        let straighten = |way: Vec<_>| straightened(&trip, &way, |from, to| self.bends(from, to, radius, tie_breaks));
        let is_clear = self.is_clear(from, to, radius);
        if !is_clear && care != Care::Hasty && distance > NEAR * going.ground.cell() {
            let way = trip.search_everywhere(&paced.lattices, tie_breaks)?;
            return straighten(way).or_else(|| self.bends(from, to, radius, tie_breaks));
        }
        let rehearsed = if is_clear { Some(Vec::new()) } else { self.rehearsal(from, to, radius, slack * distance) };
        let is_shortest = rehearsed.is_none();
        let plain = rehearsed.or_else(|| self.bends(from, to, radius, tie_breaks))?;
        let length = if is_shortest { length_by(from, &plain, to) } else { distance };
        let time = going.time_by(from, &plain, to);
        if time <= slack * length * going.min_slowness {
            return Some(plain);
        }
        let reach = going.reach_of(from, to, time);
        let is_small = reach.max.distance(reach.min) < 4.0 * NEAR * going.ground.cell();
        if is_small && !going.has_quicker_in(reach, time / (slack * length)) {
            return Some(plain);
        }
        let spacing = (length / nodes).max(reach.area().sqrt() / (3.0 * nodes));
        let spacing = if care == Care::Hasty { spacing } else { spacing.min(trip.revealing_spacing()) };
        let everywhere = || (care != Care::Hasty).then(|| trip.search_everywhere(&paced.lattices, tie_breaks))?;
        let found = trip.search_within(reach, spacing, tie_breaks).or_else(everywhere).and_then(straighten);
        Some(found.filter(|bends| going.time_by(from, bends, to) < time).unwrap_or(plain))
    }

    /// The corners by which the rule alone gets there, if that is no further than `longest`.
    fn rehearsal(&self, from: Point, to: Point, radius: f64, longest: f64) -> Option<Vec<Point>> {
        let (regions, mut corners) = (self.padded(radius), Vec::new());
        while corners.len() < LONGEST_REHEARSAL && length_by(from, &corners, to) <= longest {
            match corner_rule::waypoint(&regions, corners.last().copied().unwrap_or(from), to, |_| ())? {
                end if end == to => return Some(corners),
                corner => corners.push(corner),
            }
        }
        None
    }

    /// A better place for `bend`, between the points before and after it.
    pub(in crate::navigation) fn polish(&self, [from, bend, to]: [Point; 3], radius: f64) -> Point {
        self.uneven_going().map_or(bend, |going| polished(&Trip { from, to, radius, going, walls: &self.grid }, bend))
    }
}

fn length_by(from: Point, bends: &[Point], to: Point) -> f64 {
    let ends = [from].into_iter().chain(bends.iter().copied()).zip(bends.iter().copied().chain([to]));
    ends.map(|(start, end)| start.distance(end)).sum()
}
