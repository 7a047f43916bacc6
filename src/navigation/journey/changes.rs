//! Decides who replans when the land changes. Otherwise each small wall would cost a search for every walker.

use super::state::{Journey, JourneyPhase};
use crate::geometry::{Point, Rect, Square};
use crate::navigation::Terrain;

impl Journey {
    fn legs(&self, position: Point) -> impl Iterator<Item = (Point, Point)> {
        [position].into_iter().chain(self.planned_points()).zip(self.planned_points())
    }

    /// Drops the path if it has failed, or may touch one of the `areas` of ground that have changed.
    pub fn on_ground_changed(&mut self, body: Square, areas: &[Rect]) {
        let touches = |leg: Rect| areas.iter().any(|area| area.padded(2.0 * body.radius).overlaps(leg));
        let is_near = self.legs(body.centre).any(|(from, to)| touches(Rect::between(from, to)));
        if is_near || self.phase != JourneyPhase::Moving || self.is_adjusted() {
            self.forget_way();
        }
    }

    /// Drops the path if one of `walls` blocks it. A new wall cannot shorten or open any other path.
    pub fn on_walls_added(&mut self, body: Square, walls: &Terrain) {
        let is_cut = match self.phase {
            JourneyPhase::WalledOff => !walls.fits(self.goal, body.radius),
            _ => self.legs(body.centre).any(|(from, to)| !walls.is_clear(from, to, body.radius)),
        };
        if is_cut {
            self.forget_way();
        }
    }

    /// Drops the path if it has failed, or if one through the `areas` where walls were removed could cost less.
    pub fn on_walls_removed(&mut self, body: Square, areas: &[Rect], cost_map: &Terrain) {
        let cost: f64 = self.legs(body.centre).map(|(from, to)| cost_map.travel_cost(&[from, to])).sum();
        let longest = cost_map.longest_for(cost);
        let could_help = |area: &Rect| {
            let gap = |point: Point| area.padded(body.radius).clamp(point).distance(point);
            let is_goal_freed = self.is_adjusted() && gap(self.asked) <= self.asked.distance(self.goal);
            gap(body.centre) + gap(self.goal) <= longest || is_goal_freed
        };
        if self.phase != JourneyPhase::Moving || areas.iter().any(could_help) {
            self.forget_way();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: Square = Square { centre: Point::ZERO, radius: 5.0 };

    /// Whether a walker heading for (100, 100) via (0, 100) keeps that path.
    fn keeps_its_way(change: impl FnOnce(&mut Journey)) -> bool {
        let (goal, bends) = (Point::new(100.0, 100.0), [Point::new(0.0, 100.0)].into());
        let mut journey = Journey { phase: JourneyPhase::Moving, asked: goal, goal, bends, ..Journey::default() };
        change(&mut journey);
        journey.planned_points().count() == 2
    }

    #[test]
    fn only_a_wall_on_its_way_or_an_opening_that_could_shorten_that_makes_it_search_again() {
        let with = |walls: Vec<Rect>| Terrain::new(1000.0, 1000.0, walls).unwrap();
        let [on_its_way, between, far_off] =
            [(50.0, 104.0), (50.0, 50.0), (300.0, 50.0)].map(|(x, y)| Rect::new(x, y, 9.0, 9.0));
        let built = |wall| keeps_its_way(|journey| journey.on_walls_added(BODY, &with(vec![wall])));
        let removed = |wall| keeps_its_way(|journey| journey.on_walls_removed(BODY, &[wall], &with(Vec::new())));
        assert_eq!([built(on_its_way), built(between), removed(between), removed(far_off)], [false, true, false, true]);
    }
}
