//! Bringing an organism into the world, whether it is placed or born.

use super::components::Mind;
use super::metabolism::concealment;
use super::{Event, Simulation};
use crate::geometry::{Point, Square};
use crate::navigation::Stance;
use crate::organism::{Animal, Body, Feedback, Life, Numbers, Table, Traits};
use crate::random::Random;

/// An organism that has room, but no id yet.
pub(super) struct Newcomer {
    pub species: u16,
    pub square: Square,
    pub traits: Traits,
    pub energy: f64,
    pub life: Life,
    pub goal: Option<Point>,
    pub bred_at: Option<u64>,
    pub memory: Table,
}

/// The most energy that an organism holds: its species', in proportion to its adult size.
pub(super) fn capacity(traits: &Traits, numbers: &Numbers) -> f64 {
    numbers.energy * traits.radius / numbers.radius
}

pub(super) fn longevity(random: &mut Random) -> f32 {
    random.between(0.75, 1.25) as f32
}

impl Simulation {
    /// Brings newcomers into the world. Those with no parent count as placed, not born.
    pub(super) fn deliver(&mut self, newcomers: impl IntoIterator<Item = Newcomer>) {
        for Newcomer { species, square, traits, energy, life, goal, bred_at, memory } in newcomers {
            let id = self.store.take_id();
            let its_species = &self.scenario.species[usize::from(species)];
            let capacity = capacity(&traits, &its_species.numbers);
            let body = Body {
                id,
                species,
                position: square.centre,
                velocity: Point::ZERO,
                radius: square.radius,
                energy: energy.min(capacity),
                capacity,
                health: 1.0,
                concealment: concealment(&traits, Point::ZERO),
                signal: 0,
                stance: if traits.speed > 0.0 { Stance::Idle } else { Stance::Fixed },
            };
            if its_species.is_plant() {
                self.store.add_plant(body, life);
            } else {
                self.store.add_animal(
                    body,
                    life,
                    Animal { traits, goal, bred_at, feedback: Feedback::default() },
                    Mind { memory, ..Mind::default() },
                );
            }
            match life.parent {
                Some(_) => self.record(Event::Born { species, at: square.centre }),
                None => self.censuses[usize::from(species)].count_placed(),
            }
        }
    }
}
