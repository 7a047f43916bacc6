//! How much light plants get: the weather, and each other's shade.

use rustc_hash::FxHashMap;

use crate::geometry::{Point, SquareGrid};
use crate::navigation::Occupant;
use crate::organism::Numbers;
use crate::scenario::{Scenario, TimedEvent};

/// Shade is summed in whole numbers of this size, so that the order of neighbours cannot matter.
const SHADE_UNIT: f64 = 1.0 / 65_536.0;
/// With more than this many in the square round a plant, a [`Canopy`] with so many cells to its range stands for them.
const MOST_NEIGHBOURS: f64 = 2000.0;
const CELLS_IN_RANGE: i64 = 6;

/// The share of full light that reaches `at`. Each neighbour shades by its size and nearness.
pub(super) fn light(at: Point, numbers: &Numbers, plants: &SquareGrid<Occupant>) -> f64 {
    let mut shade: u64 = 0;
    let range = numbers.shade;
    plants.in_ring(at, [0.0, range], false, |plant| {
        let distance_squared = at.distance_squared(plant.square.centre);
        if distance_squared > 0.0 && distance_squared < range * range {
            shade += u64::from(
                (size(plant.square.radius, numbers) * (1.0 - distance_squared.sqrt() / range) / SHADE_UNIT) as u32,
            );
        }
    });
    1.0 / (1.0 + shade as f64 * SHADE_UNIT)
}

/// How much a plant of this radius shades one with these numbers, from right beside it.
#[inline]
fn size(radius: f64, numbers: &Numbers) -> f64 {
    (radius * (1.0 / numbers.radius)).min(2.0)
}

/// The plants as one species feels them, where each feels so many that it takes them a cell at a time.
pub(super) struct Canopy {
    cell: f64,
    /// The sum of their sizes, in [`SHADE_UNIT`]s.
    cells: FxHashMap<[i64; 2], u64>,
}

impl Canopy {
    /// `None` where few enough are in range to be taken one by one.
    pub fn for_deep_shade(numbers: &Numbers, plants: &SquareGrid<Occupant>) -> Option<Self> {
        let extent = plants.extent();
        let share = |side: f64| (2.0 * numbers.shade / side).min(1.0);
        let in_range = plants.entries().len() as f64 * share(extent.width()) * share(extent.height());
        (in_range > MOST_NEIGHBOURS && numbers.shade > 0.0).then(|| {
            let mut canopy = Self { cell: numbers.shade / CELLS_IN_RANGE as f64, cells: FxHashMap::default() };
            for plant in plants.entries() {
                let cell = canopy.cell_of(plant.square.centre);
                *canopy.cells.entry(cell).or_default() += (size(plant.square.radius, numbers) / SHADE_UNIT) as u64;
            }
            canopy
        })
    }

    fn cell_of(&self, point: Point) -> [i64; 2] {
        [point.x, point.y].map(|along| (along / self.cell) as i64)
    }

    /// As [`light`], with each plant in the middle of its cell.
    pub fn light(&self, at: Point) -> f64 {
        let ([column, row], range) = (self.cell_of(at), self.cell * CELLS_IN_RANGE as f64);
        let around = |middle: i64| middle - CELLS_IN_RANGE..=middle + CELLS_IN_RANGE;
        let shades = around(row).flat_map(|y| around(column).map(move |x| [x, y])).filter_map(|cell @ [x, y]| {
            let middle = Point::new(x as f64 + 0.5, y as f64 + 0.5) * self.cell;
            Some(*self.cells.get(&cell)? as f64 * (1.0 - at.distance(middle) / range).max(0.0))
        });
        1.0 / (1.0 + shades.sum::<f64>() * SHADE_UNIT)
    }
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
    use crate::geometry::Square;
    use crate::random::StreamKey;

    #[test]
    fn a_canopy_is_used_only_in_deep_shade_and_gives_nearly_the_same_light() {
        let (mut random, mut plants) = (StreamKey::FIXED.stream(), SquareGrid::default());
        let mut place = || Point::new(random.fraction(), random.fraction()) * 3000.0;
        let squares = Vec::from_iter((0..9000).map(|_| Square { centre: place(), radius: 5.0 }));
        plants.rebuild(squares.iter().copied(), |_| Occupant::default());
        let scenario = Scenario::built_in("meadow").unwrap();
        let usual = &scenario.species.iter().find(|species| species.is_plant()).unwrap().numbers;
        let wide = Numbers { shade: 1200.0, ..usual.clone() };
        assert!(Canopy::for_deep_shade(usual, &plants).is_none());
        let canopy = Canopy::for_deep_shade(&wide, &plants).unwrap();
        for Square { centre, .. } in squares.into_iter().take(100) {
            assert!((canopy.light(centre) / light(centre, &wide, &plants) - 1.0).abs() < 0.02, "{centre:?}");
        }
    }
}
