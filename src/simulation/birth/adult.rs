//! What a placed organism is like.

use super::newcomer::{Newcomer, longevity};
use crate::geometry::{Point, Square};
use crate::organism::{Life, Table, Traits};
use crate::random::Random;
use crate::scenario::{Placed, Scenario};

/// Only what is drawn by lot, so that millions can wait to be stored.
pub(super) struct Adult {
    pub species: u16,
    pub at: Point,
    age: u64,
    longevity: f32,
    bred_at: Option<u64>,
}

impl Adult {
    /// Ages vary, so that the founders do not all die together. So does the time since they last
    /// bred, except for those that a user placed one by one.
    pub fn new(Placed { species, at, .. }: Placed, is_listed: bool, scenario: &Scenario, random: &mut Random) -> Self {
        let numbers = &scenario.species[usize::from(species)].numbers;
        let age = numbers.maturity.ceil() + random.fraction() * (0.5 * numbers.lifespan - numbers.maturity).max(0.0);
        let longevity = longevity(random);
        let bred_at = (!is_listed).then(|| (age - random.fraction() * numbers.breed_interval) as u64);
        Self { species, at, age: age as u64, longevity, bred_at }
    }

    pub fn newcomer(self, scenario: &Scenario) -> Newcomer {
        let Self { species, at, age, longevity, bred_at } = self;
        let numbers = &scenario.species[usize::from(species)].numbers;
        Newcomer {
            species,
            square: Square { centre: at, radius: numbers.radius },
            traits: Traits::of(numbers),
            energy: numbers.energy * if scenario.rules().life_cycle { numbers.start_energy } else { 1.0 },
            life: Life { age, longevity, parent: None, generation: 0 },
            goal: None,
            bred_at,
            memory: Table::new(),
        }
    }
}
