//! The starting state of a placed organism.

use super::newcomer::{Newcomer, longevity};
use crate::geometry::{Point, Square};
use crate::organism::{Genes, Life, Numbers, Species, Table, Traits};
use crate::random::{Purpose, Random, StreamKey};
use crate::scenario::{Placed, Scenario};

/// Only the random values, to keep it small: millions may be held at once.
pub(super) struct Founder {
    pub species: u16,
    pub at: Point,
    /// An index into its species' `individuals`. A listed organism ignores it.
    pub turn: u16,
    age: u64,
    longevity: f32,
    bred_at: Option<u64>,
}

impl Founder {
    /// Ages vary, so that the founders do not all die together. So does the time since they last
    /// bred, except for those that a user placed one by one.
    pub fn new(placed: &Placed, is_listed: bool, scenario: &Scenario, random: &mut Random) -> Self {
        let numbers = &scenario.species[usize::from(placed.species)].numbers;
        let drawn = numbers.maturity.ceil() + random.fraction() * (0.5 * numbers.lifespan - numbers.maturity).max(0.0);
        let age = placed.age.unwrap_or(drawn as u64);
        let longevity = longevity(placed.age.map_or(0.0, |age| age as f64 / numbers.lifespan.max(1.0)), random);
        let bred_at = if is_listed {
            placed.bred_ago.map(|ticks| age.saturating_sub(ticks))
        } else {
            Some((drawn - random.fraction() * numbers.breed_interval) as u64)
        };
        Self { species: placed.species, at: placed.at, turn: 0, age, longevity, bred_at }
    }

    /// `listed` is its entry in the scenario, if any. `genes` keys the streams for its genes and brain.
    pub fn newcomer(self, listed: Option<&Placed>, scenario: &Scenario, genes: StreamKey) -> Newcomer {
        let Self { species, at, turn, age, longevity, bred_at } = self;
        let (own, life_cycle) = (&scenario.species[usize::from(species)], scenario.rules().life_cycle);
        let numbers = &own.numbers;
        let usual_energy = if life_cycle { numbers.start_energy } else { 1.0 };
        let individual = listed.map(|listed| &listed.individual).or(own.individual(turn.into()));
        let traits = individual.map_or(Traits::of(numbers), |individual| individual.traits(own));
        let capacity = numbers.energy * (traits.radius / numbers.radius);
        Newcomer {
            species,
            square: Square { centre: at, radius: starting_radius(Some(age), traits.radius, numbers, life_cycle) },
            traits,
            energy: capacity * listed.and_then(|listed| listed.start_energy).unwrap_or(usual_energy),
            life: Life { age, longevity },
            goal: listed.and_then(|listed| listed.goal),
            bred_at,
            memory: listed.map_or_else(Table::new, |listed| listed.memory.clone()),
            genes: Genes::for_founder(&own.genes, individual.map_or(&[], |it| &it.genes), genes),
            brain: individual
                .and_then(|it| it.brain.clone())
                .or_else(|| Some(own.brain.as_ref()?.for_founder(genes.of(Purpose::Brain as u64)))),
            ancestry: None,
        }
    }
}

/// One with no `age` is an adult.
pub(crate) fn starting_radius(age: Option<u64>, as_adult: f64, numbers: &Numbers, life_cycle: bool) -> f64 {
    let life = Life { age: age.unwrap_or(u64::MAX), longevity: 1.0 };
    life.radius_for_age(as_adult, numbers, life_cycle)
}

pub(crate) fn starting_body<'a>(scenario: &'a Scenario, placed: &Placed) -> (&'a Species, Square) {
    let (species, life_cycle) = (&scenario.species[usize::from(placed.species)], scenario.rules().life_cycle);
    let radius = starting_radius(placed.age, placed.individual.traits(species).radius, &species.numbers, life_cycle);
    (species, Square { centre: placed.at, radius })
}
