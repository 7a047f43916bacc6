//! Predicts a journey from its path, without simulating its ticks, so the work does not grow with their number.

use super::Terrain;
use super::quickest_paths::length_by;
use crate::geometry::{Point, Rect};
use crate::navigation::mode::Navigation;
use crate::navigation::planner::TieBreaks;
use crate::navigation::quickest::Precision;
use crate::random::StreamKey;

/// The corner rule alone is followed round this many corners at most.
const MAX_CORNERS: usize = 256;

// Work is charged to a script's budget, in units of about one script step.
const WORK_PER_ROUTE: f64 = 20.0;
const WORK_PER_OBSTACLE: f64 = 4.0;
const WORK_PER_LATTICE: f64 = 100.0;
const WORK_PER_NODE: f64 = 1.0 / 16.0;
/// Coarse ground is still searched on about this many nodes.
const MIN_NODES: f64 = 65_536.0;

/// The way that an animal would walk to a point, if no one were in its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// In units.
    pub length: f64,
    /// At its top speed and its own paces. It is not rounded.
    pub ticks: f64,
    /// Those ticks, each multiplied by its species' `cost` of the ground.
    pub cost: f64,
    /// A box round every path that costs no more, which is all that a search needs.
    searched: Rect,
}

/// The walker that a route is for.
pub(crate) struct Traveller {
    pub radius: f64,
    pub usual_radius: f64,
    pub speed: f64,
    pub mode: Navigation,
    /// The tie-break key that all walkers share, and its own.
    pub tie_breaks: [StreamKey; 2],
}

impl Terrain {
    /// From a free point. As in a walk, a target where the body does not fit moves to the nearest point where it does.
    pub(crate) fn route(&self, from: Point, target: Point, traveller: &Traveller) -> Option<Route> {
        let &Traveller { radius, usual_radius, speed, mode, tie_breaks: [shared, own] } = traveller;
        let target = self.topology.nearest_image(target, from);
        let to = self.nearest_free_with_tie_break(target, radius, own).filter(|_| speed > 0.0)?;
        let path = match mode {
            Navigation::Straight => self.is_clear(from, to, radius).then(|| vec![from, to])?,
            Navigation::Corners => {
                [vec![from], self.rehearsal([from, to], radius, f64::INFINITY, MAX_CORNERS)?, vec![to]].concat()
            }
            Navigation::Auto | Navigation::Shortest => {
                let precision = if mode == Navigation::Auto { Precision::Medium } else { Precision::High };
                let tie_breaks = TieBreaks { shared, own };
                let search = |ends, radius| self.quick_bends(ends, radius, precision, tie_breaks);
                let bends = self.bends_by_class([from, to], radius, usual_radius, tie_breaks, search)?;
                self.refined_path(from, &bends, to, radius)
            }
        };
        let cost = self.travel_cost(&path);
        let longest = self.longest_for(cost);
        let sideways = (longest * longest - from.distance_squared(to)).max(0.0).sqrt() / 2.0;
        let route = Route {
            length: length_by(from, &path[1..], to),
            ticks: self.travel_time(&path) / speed,
            cost: cost / speed,
            searched: Rect::between(from, to).padded(sideways + radius + self.bounds.clamp(target).distance(to)),
        };
        (route.ticks + route.cost).is_finite().then_some(route)
    }

    /// An estimate of the work that finding `route`, or finding none, takes with nothing cached.
    pub(crate) fn work_of(&self, route: Option<&Route>) -> usize {
        let area = route.map_or(self.bounds, |route| route.searched.clipped_to(self.bounds));
        let cells = self.slow.as_ref().map_or(0, |slow| slow.costs.ground.kinds().len());
        // A line crosses about the square root of a grid's cells.
        let lines = ((cells + self.obstacles().len()) as f64).sqrt() / 4.0;
        let nodes = (cells as f64).max(MIN_NODES) * area.area() / self.bounds.area();
        let lattice = self.uneven_costs().map_or(0.0, |_| WORK_PER_LATTICE + WORK_PER_NODE * nodes);
        (WORK_PER_ROUTE + lines + lattice + WORK_PER_OBSTACLE * self.obstacles_in(area).len() as f64) as usize
    }
}
