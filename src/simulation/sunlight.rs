//! How much light plants get: the weather, and each other's shade.

use crate::geometry::{Point, Rect, SquareGrid};
use crate::navigation::Occupant;
use crate::organism::Numbers;
use crate::scenario::{Scenario, TimedEvent};

/// Shade is summed in whole numbers of this size, so that the order of neighbours cannot matter.
const SHADE_UNIT: f64 = 1.0 / 65_536.0;

/// The share of full light that reaches `at`. Each neighbour shades by its size and nearness.
pub(super) fn light(at: Point, numbers: &Numbers, plants: &SquareGrid<Occupant>) -> f64 {
    let mut shade: u64 = 0;
    let (range, per_radius) = (numbers.shade, 1.0 / numbers.radius);
    plants.near(Rect::around(at, range), |plant| {
        let distance_squared = at.distance_squared(plant.square.centre);
        if distance_squared > 0.0 && distance_squared < range * range {
            let size = (plant.square.radius * per_radius).min(2.0);
            shade += u64::from((size * (1.0 - distance_squared.sqrt() / range) / SHADE_UNIT) as u32);
        }
    });
    1.0 / (1.0 + shade as f64 * SHADE_UNIT)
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
