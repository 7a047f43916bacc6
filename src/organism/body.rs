//! The plain data of an organism. The simulation stores it; behaviours read it through their senses.

use std::fmt;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::{Feedback, Numbers, Refusal, Species};
use crate::geometry::{Point, Square};
use crate::hash::{HashState, StateHasher};
use crate::navigation::Stance;

/// An organism's number. It is never reused, and stays with the carcass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(NonZeroU64);

impl Id {
    pub(crate) const FIRST: Self = Self(NonZeroU64::MIN);

    pub(crate) fn new(number: u64) -> Option<Self> {
        NonZeroU64::new(number).map(Self)
    }

    pub(crate) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// The number, from 1.
    pub fn get(self) -> u64 {
        self.0.get()
    }
}

impl HashState for Id {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.get());
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Bodies are stored and indexed in three groups. The solid ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Plants,
    Animals,
    Carcasses,
}

impl Layer {
    pub const ALL: [Self; 3] = [Self::Plants, Self::Animals, Self::Carcasses];
}

/// All that others can see of a plant, an animal or a carcass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub id: Id,
    pub species: u16,
    pub position: Point,
    /// The last tick's step.
    pub velocity: Point,
    pub radius: f64,
    pub energy: f64,
    /// The most energy that it holds.
    pub capacity: f64,
    /// From 0 to 1.
    pub health: f64,
    /// The share by which others' sight of it is shortened now.
    pub concealment: f32,
    pub signal: u8,
    pub stance: Stance,
}

impl Body {
    #[inline]
    pub fn square(&self) -> Square {
        Square { centre: self.position, radius: self.radius }
    }

    /// The health that it has when unhurt, which grows with its size.
    pub fn full_health(&self, numbers: &Numbers) -> f64 {
        numbers.health * self.radius / numbers.radius
    }

    /// The energy that can be eaten: all but a plant's roots.
    #[inline]
    pub fn edible(&self, species: &Species) -> f64 {
        (self.energy - species.numbers.roots * self.capacity).max(0.0)
    }

    /// How full it is, from 0 to 1, leaving out a plant's roots.
    #[inline]
    pub fn fullness(&self, species: &Species) -> f64 {
        let room = self.capacity * (1.0 - species.numbers.roots);
        if room > 0.0 { (self.edible(species) / room).min(1.0) } else { 0.0 }
    }
}

/// An organism's age and ancestry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Life {
    pub age: u64,
    /// Its own span as a share of its species' `lifespan`.
    pub longevity: f32,
    pub parent: Option<Id>,
    pub generation: u32,
}

impl Life {
    pub fn is_adult(&self, numbers: &Numbers) -> bool {
        self.age as f64 >= numbers.maturity
    }

    pub fn is_spent(&self, numbers: &Numbers) -> bool {
        self.age as f64 >= numbers.lifespan * f64::from(self.longevity)
    }
}

/// What an animal inherits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Traits {
    /// As an adult.
    pub radius: f64,
    pub speed: f64,
    pub sight: f64,
    pub strength: f64,
    pub camouflage: f64,
}

impl Traits {
    pub const NAMES: [&str; 5] = ["radius", "speed", "sight", "strength", "camouflage"];

    pub fn of(numbers: &Numbers) -> Self {
        let Numbers { radius, speed, sight, strength, camouflage, .. } = *numbers;
        Self { radius, speed, sight, strength, camouflage }
    }

    /// In the order of [`Self::NAMES`].
    pub fn values(self) -> [f64; 5] {
        [self.radius, self.speed, self.sight, self.strength, self.camouflage]
    }

    pub fn from_values([radius, speed, sight, strength, camouflage]: [f64; 5]) -> Self {
        Self { radius, speed, sight, strength, camouflage }
    }
}

/// What an animal knows of itself beyond its body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Animal {
    pub traits: Traits,
    pub goal: Option<Point>,
    /// The age at which it last bred.
    pub bred_at: Option<u64>,
    pub feedback: Feedback,
}

impl Animal {
    /// Why it cannot breed now, if it cannot. Room is only known later in the tick.
    pub fn breeding_refusal(&self, body: &Body, life: &Life, numbers: &Numbers) -> Option<Refusal> {
        if !life.is_adult(numbers) {
            Some(Refusal::TooYoung)
        } else if self.bred_at.is_some_and(|age| (life.age.saturating_sub(age) as f64) < numbers.breed_interval) {
            Some(Refusal::TooSoon)
        } else if body.energy < numbers.breed_energy.max(numbers.breed_cost) * body.capacity {
            Some(Refusal::TooHungry)
        } else {
            None
        }
    }
}
