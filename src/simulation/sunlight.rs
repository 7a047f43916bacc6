//! How much light plants get: the weather, and each other's shade.

use std::sync::OnceLock;

use super::canopy::{Canopy, Crown};
use crate::geometry::{Point, Rect, Square, SquareGrid, Topology};
use crate::navigation::Occupant;
use crate::organism::{Numbers, Species};
use crate::scenario::{Scenario, TimedEvent};

/// Shade is summed in whole numbers of this size, so that the order of neighbours cannot matter.
const SHADE_UNIT: f64 = 1.0 / 65_536.0;
/// With more than this many plants in range, a [`Canopy`] sums their shade.
const MANY: usize = 1000;

/// The plants as they stand, and the light that they leave each other.
pub(super) struct Shade<'a> {
    plants: &'a SquareGrid<Occupant>,
    species: &'a [Species],
    topology: &'a Topology,
    /// For each species, once one of its plants may have many in range.
    canopies: Vec<OnceLock<Canopy>>,
}

impl<'a> Shade<'a> {
    pub fn new(plants: &'a SquareGrid<Occupant>, species: &'a [Species], topology: &'a Topology) -> Self {
        Self { plants, species, topology, canopies: species.iter().map(|_| OnceLock::new()).collect() }
    }

    /// The share of full light that reaches a seed of a species at `at`.
    pub fn light_at(&self, at: Point, species: usize) -> f64 {
        light(self.units(at, species))
    }

    /// The share of full light that reaches one of the plants. It does not shade itself, but another in its place does.
    pub fn light_on(&self, plant: Square, species: usize) -> f64 {
        let numbers = &self.species[species].numbers;
        let own = shade_of(crown(plant, numbers), plant.centre, numbers.shade).unwrap_or(0);
        light(self.units(plant.centre, species).saturating_sub(own))
    }

    /// Each plant in range shades by its size and nearness.
    fn units(&self, at: Point, species: usize) -> u64 {
        let at = self.topology.wrap(at);
        let images =
            self.topology.shifts(Rect::around(at, self.species[species].numbers.shade)).map(|shift| at + shift);
        images.map(|at| self.of_many(at, species).unwrap_or_else(|| self.one_by_one(at, species))).sum()
    }

    fn one_by_one(&self, at: Point, species: usize) -> u64 {
        let (numbers, mut units) = (&self.species[species].numbers, 0);
        self.plants.in_ring(at, [0.0, numbers.shade], false, |plant| {
            units += shade_of(crown(plant.square, numbers), at, numbers.shade).unwrap_or(0);
        });
        units
    }

    /// `None` unless more than [`MANY`] are in range.
    fn of_many(&self, at: Point, species: usize) -> Option<u64> {
        let (numbers, plants, mut near) = (&self.species[species].numbers, self.plants.entries(), 0);
        if plants.len() > MANY {
            self.plants.runs_near(Rect::around(at, numbers.shade), |run| near += run.len());
        }
        if near <= MANY {
            return None;
        }
        let canopy =
            self.canopies[species].get_or_init(|| Canopy::new(plants.iter().map(|it| crown(it.square, numbers))));
        let (in_range, units) = canopy.shade_on(at, numbers.shade);
        (in_range > MANY).then_some(units)
    }
}

fn light(units: u64) -> f64 {
    1.0 / (1.0 + units as f64 * SHADE_UNIT)
}

/// A plant's crown as felt by a species with these numbers, in [`SHADE_UNIT`]s.
#[inline]
fn crown(Square { centre, radius }: Square, numbers: &Numbers) -> Crown {
    Crown { centre, size: (radius * (1.0 / numbers.radius)).min(2.0) / SHADE_UNIT }
}

/// In [`SHADE_UNIT`]s, unless it is out of range.
#[inline]
fn shade_of(Crown { centre, size }: Crown, at: Point, range: f64) -> Option<u64> {
    let distance_squared = at.distance_squared(centre);
    (distance_squared < range * range).then(|| u64::from((size * (1.0 - distance_squared.sqrt() / range)) as u32))
}

/// The factor on plants' growth in the tick after `completed` ones: the sunlight, less any drought.
pub(super) fn weather(scenario: &Scenario, completed: u64) -> f64 {
    let now = completed + 1;
    let begun = scenario.timed_events.iter().take_while(|&&(start, _)| start <= now);
    let droughts = begun.filter_map(|&(start, event)| match event {
        TimedEvent::Drought { ticks, growth } if now - start < ticks => Some(growth),
        _ => None,
    });
    scenario.rules().sunlight * droughts.fold(1.0, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    const RANGE: f64 = 500.0;

    fn scattered(count: usize, area: Rect, seed: u64) -> Vec<Square> {
        let mut random = Random::for_test(seed);
        (0..count).map(|_| Square { centre: random.point_in(area), radius: random.between(0.2, 3.0) }).collect()
    }

    fn among<Found>(plants: &[Square], ask: impl FnOnce(&Shade) -> Found) -> Found {
        let (scenario, mut grid) = (Scenario::built_in("meadow").unwrap(), SquareGrid::default());
        let mut plant = scenario.species.iter().find(|species| species.is_plant()).unwrap().clone();
        plant.numbers.shade = RANGE;
        grid.rebuild(plants.iter().copied(), |_| Occupant::default());
        ask(&Shade::new(&grid, &[plant], &Topology::default()))
    }

    #[test]
    fn many_plants_give_the_shade_that_they_would_one_by_one() {
        let clump = scattered(3000, Rect::new(700.0, 700.0, 20.0, 3.0), 2);
        let plants = [scattered(20_000, Rect::new(0.0, 0.0, 1500.0, 1500.0), 1), clump].concat();
        among(&plants, |shade| {
            for plant in plants.iter().step_by(97) {
                let ratio = shade.of_many(plant.centre, 0).unwrap() as f64 / shade.one_by_one(plant.centre, 0) as f64;
                assert!((ratio - 1.0).abs() < 1e-4, "{plant:?}: {ratio}");
            }
        });
    }

    #[test]
    fn no_plant_out_of_range_changes_the_light() {
        let tree @ Square { centre: at, .. } = Square { centre: Point::new(777.0, 801.0), radius: 3.0 };
        for count in [0, 50, 2800, 3000, 30_000] {
            let [mut near, mut far] =
                [(count, 1), (9000, 2)].map(|(count, seed)| scattered(count, Rect::around(at, 750.0), seed));
            near.retain(|plant| plant.centre.distance(at) < RANGE);
            near.push(tree);
            far.retain(|plant| plant.centre.distance(at) > RANGE);
            let [alone, beside] =
                [near.clone(), [far, near].concat()].map(|all| among(&all, |shade| shade.light_on(tree, 0)));
            assert_eq!(alone, beside, "{count}");
            assert_eq!(alone == 1.0, count == 0);
        }
    }

    #[test]
    fn plants_in_one_place_shade_each_other() {
        let plant = Square { centre: Point::new(77.7, 80.1), radius: 3.0 };
        let shade = |count| 1.0 / among(&vec![plant; count], |shade| shade.light_on(plant, 0)) - 1.0;
        for count in [MANY, MANY + 1, 9000] {
            assert!((shade(count) / shade(2) / (count - 1) as f64 - 1.0).abs() < 1e-4, "{count}");
        }
    }
}
