//! Decides who replans when the land changes. Otherwise each small wall would cost a search for every walker.

use super::state::{Journey, JourneyPhase};
use crate::geometry::{Point, Rect, Square, TOLERANCE};
use crate::navigation::Terrain;

/// What a change to some areas of ground means for one cost map.
pub(crate) struct GroundChange<'a> {
    before: &'a Terrain,
    after: &'a Terrain,
    areas: Vec<ChangedArea>,
    /// The areas in which a way between obstacles may have opened.
    openings: Vec<Rect>,
}

/// Each flag is conservative: it is set if it may be true of any part of the area.
struct ChangedArea {
    area: Rect,
    is_cheaper: bool,
    was_barred: bool,
    is_barred: bool,
}

impl<'a> GroundChange<'a> {
    /// `radius` is that of the widest body that uses the cost map.
    pub fn new(before: &'a Terrain, after: &'a Terrain, areas: &[Rect], radius: f64) -> Self {
        let changed = |&area: &Rect| {
            let ([_, worst_before], [best, worst]) = (before.cost_range_in(area), after.cost_range_in(area));
            ChangedArea {
                area,
                is_cheaper: best < worst_before,
                was_barred: worst_before.is_infinite(),
                is_barred: worst.is_infinite(),
            }
        };
        let areas = Vec::from_iter(areas.iter().map(changed));
        let opened = areas.iter().filter(|it| it.was_barred && it.is_cheaper).map(|it| it.area);
        let openings = opened.filter(|area| may_hold_a_passage(area.padded(2.0 * radius), after)).collect();
        Self { before, after, areas, openings }
    }
}

/// Whether `area` has obstacles that are not all joined within it. If they are, as on a shore, any way through it is
/// little shorter than one round it.
fn may_hold_a_passage(area: Rect, terrain: &Terrain) -> bool {
    const FEW: usize = 64;
    let mut apart = Vec::from_iter(terrain.obstacles_in(area).into_iter().map(|obstacle| obstacle.clipped_to(area)));
    apart.extend(area.without(terrain.bounds()));
    if apart.len() > FEW {
        return true;
    }
    let mut joined = Vec::from_iter(apart.pop());
    while let Some(next) = joined.pop() {
        joined.extend(apart.extract_if(.., |other| other.padded(2.0 * TOLERANCE).overlaps(next)));
    }
    !apart.is_empty()
}

impl Journey {
    fn legs(&self, position: Point) -> impl Iterator<Item = (Point, Point)> {
        [position].into_iter().chain(self.planned_points()).zip(self.planned_points())
    }

    /// Drops the path if the ground has blocked it or made it dearer, or may offer a better one.
    pub fn on_ground_changed(&mut self, body: Square, change: &GroundChange) {
        let GroundChange { before, after, .. } = change;
        let matters = |&ChangedArea { area, is_cheaper, was_barred, is_barred }: &ChangedArea| {
            let area = area.padded(2.0 * body.radius);
            let is_goal_moved =
                self.is_adjusted() && area.clamp(self.asked).is_within(self.asked.distance(self.goal), self.asked);
            let has_no_path = matches!(self.phase, JourneyPhase::WalledOff | JourneyPhase::Overgrown);
            let affects = |(from, to): (Point, Point)| {
                let comes_within = |gap: f64| area.padded(gap).crossing(from, to).is_some();
                // Cheaper ground is worth a detour of about its own size.
                (is_cheaper && comes_within(area.width().max(area.height())))
                    || (comes_within(0.0)
                        && (is_barred || after.travel_cost(&[from, to]) > before.travel_cost(&[from, to])))
            };
            ((was_barred || is_barred) && (has_no_path || is_goal_moved)) || self.legs(body.centre).any(affects)
        };
        if change.areas.iter().any(matters) {
            self.forget_way();
        } else if !change.openings.is_empty() {
            self.on_walls_removed(body, &change.openings, after);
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
    fn only_dearer_ground_on_its_way_or_cheaper_ground_near_that_makes_it_search_again() {
        let grass = Terrain::new(1000.0, 1000.0, []).unwrap();
        let keeps = |x, y, paces: [f64; 2]| {
            let area = Rect::new(x, y, 10.0, 10.0);
            let [before, after] = paces.map(|pace| grass.with_paces([(area, pace)]).unwrap());
            keeps_its_way(|journey| {
                journey.on_ground_changed(BODY, &GroundChange::new(&before, &after, &[area], BODY.radius))
            })
        };
        let by_distance = |paces| [95.0, 103.0, 120.0, 200.0].map(|y| keeps(50.0, y, paces));
        assert_eq!(by_distance([1.0, 0.5]), [false, true, true, true]);
        assert_eq!(by_distance([1.0, 0.0]), [false, false, true, true]);
        assert_eq!(by_distance([0.5, 1.0]), [false, false, false, true]);
    }

    #[test]
    fn a_way_through_a_river_makes_it_search_again_from_afar_but_a_change_to_a_bank_does_not() {
        let (grass, river) = (Terrain::new(1000.0, 1000.0, []).unwrap(), Rect::new(40.0, 0.0, 20.0, 90.0));
        let keeps = |width| {
            let area = Rect::new(40.0, 30.0, width, 12.0);
            let [before, after] = [0.0, 1.0].map(|pace| grass.with_paces([(river, 0.0), (area, pace)]).unwrap());
            let change = GroundChange::new(&before, &after, &[area], 1.0);
            keeps_its_way(|journey| journey.on_ground_changed(Square { radius: 1.0, ..BODY }, &change))
        };
        assert_eq!([keeps(10.0), keeps(20.0)], [true, false]);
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
