//! The small components. The table in `mod.rs` says who carries which.

use hecs::Entity;

use super::{Handle, Id, Numbers, Refusal, Species, Table, Traits};
use crate::geometry::{Point, Square};
use crate::hash::{HashState, StateHasher};
use crate::navigation::{Move, Stance};
use crate::random::{Purpose, StreamKey};

/// A newborn's radius as a share of the adult's. It grows in a few stages, so that its plans and
/// the search for room are rarely redone.
pub(crate) const NEWBORN_SIZE: f64 = 0.55;
const GROWTH_STAGES: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Identity {
    pub id: Id,
    /// An index into the scenario's sorted species.
    pub species: u16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub position: Point,
    pub radius: f64,
}

impl Body {
    #[inline]
    pub fn square(self) -> Square {
        Square { centre: self.position, radius: self.radius }
    }

    /// The health that it has when unhurt, which grows with its size.
    pub fn full_health(self, numbers: &Numbers) -> f64 {
        numbers.health * self.radius / numbers.radius
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Energy {
    pub amount: f64,
    pub capacity: f64,
}

impl Energy {
    /// What can be eaten: all but a plant's roots.
    #[inline]
    pub fn edible(self, species: &Species) -> f64 {
        (self.amount - species.numbers.roots * self.capacity).max(0.0)
    }

    /// From 0 to 1, leaving out a plant's roots.
    #[inline]
    pub fn fullness(self, species: &Species) -> f64 {
        let room = self.capacity * (1.0 - species.numbers.roots);
        if room > 0.0 { (self.edible(species) / room).min(1.0) } else { 0.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Life {
    pub age: u64,
    /// Its own span as a share of its species' `lifespan`.
    pub longevity: f32,
}

impl Life {
    pub fn is_adult(&self, numbers: &Numbers) -> bool {
        self.age as f64 >= numbers.maturity
    }

    pub fn is_too_old(&self, numbers: &Numbers) -> bool {
        self.age as f64 >= numbers.lifespan * f64::from(self.longevity)
    }

    #[inline]
    pub fn radius_for_age(&self, adult_radius: f64, numbers: &Numbers, life_cycle: bool) -> f64 {
        if !life_cycle || self.is_adult(numbers) {
            return adult_radius;
        }
        let stage = (GROWTH_STAGES * self.age as f64 / numbers.maturity) as u32;
        adult_radius * (NEWBORN_SIZE + (1.0 - NEWBORN_SIZE) * f64::from(stage) / GROWTH_STAGES)
    }
}

/// An animal that carries this burns energy, ages, and can be hurt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metabolism {
    /// From 0 to 1.
    pub health: f64,
}

/// The move that an animal has decided on. Each tick writes it afresh, so no save holds it.
#[derive(Clone, Debug)]
pub(crate) struct Locomotion {
    pub movement: Move<Handle>,
    /// The entity of the organism that it moves after, which spares a search by id on the next tick.
    pub target: Entity,
    /// The longest step that it wants to take.
    pub speed: f64,
    /// The point that steering is heading for, or its own position if there is none.
    pub waypoint: Point,
}

impl Locomotion {
    pub fn standing_at(position: Point) -> Self {
        Self { movement: Move::Stand, target: Entity::DANGLING, speed: 0.0, waypoint: position }
    }
}

/// How an animal moved on the last tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub has_stepped: bool,
    pub stance: Stance,
    /// The last velocity that was not zero. It is zero until the first step.
    pub last_step: Point,
}

impl Motion {
    pub const FIXED: Self = Self { has_stepped: false, stance: Stance::Fixed, last_step: Point::ZERO };

    #[inline]
    pub fn then(self, velocity: Point, stance: Stance) -> Self {
        let has_stepped = velocity != Point::ZERO;
        Self { has_stepped, stance, last_step: if has_stepped { velocity } else { self.last_step } }
    }

    #[inline]
    pub fn velocity(self) -> Point {
        if self.has_stepped { self.last_step } else { Point::ZERO }
    }

    /// Before the first step it is drawn from the seed and the id, so that it need not be stored.
    pub fn heading(self, seed: u64, id: Id) -> Point {
        let drawn = || StreamKey::new(seed, 0, Purpose::Heading).of(id.get()).stream().direction();
        Some(self.last_step.unit()).filter(|&heading| heading != Point::ZERO).unwrap_or_else(drawn)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Appearance {
    /// The share by which others' sight of it is shortened now.
    pub concealment: f32,
    pub signal: u8,
}

impl Appearance {
    /// Camouflage works fully on a body at rest, and by half on a moving one.
    #[inline]
    pub fn new(traits: &Traits, velocity: Point, signal: u8) -> Self {
        Self { concealment: (traits.camouflage * if velocity == Point::ZERO { 1.0 } else { 0.5 }) as f32, signal }
    }
}

/// An animal that carries this can have children.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Breeding {
    /// The age at which it last bred.
    pub bred_at: Option<u64>,
}

impl Breeding {
    /// Why it cannot breed now, if it cannot. Room is only known later in the tick.
    pub fn refusal(&self, energy: Energy, life: &Life, numbers: &Numbers) -> Option<Refusal> {
        if !life.is_adult(numbers) {
            Some(Refusal::TooYoung)
        } else if self.bred_at.is_some_and(|age| (life.age.saturating_sub(age) as f64) < numbers.breed_interval) {
            Some(Refusal::TooSoon)
        } else if energy.amount < numbers.breed_energy.max(numbers.breed_cost) * energy.capacity {
            Some(Refusal::TooHungry)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Memory(pub Table);

/// Each pattern names every field, so that leaving a new one out of the digest does not compile.
macro_rules! hashed {
    ($($component:ident $fields:tt => $values:expr;)+) => {
        $(impl HashState for $component {
            fn hash_state(&self, hasher: &mut StateHasher) {
                let $component $fields = *self;
                hasher.add($values);
            }
        })+
    };
}

hashed! {
    // Every component's hash starts with the id.
    Identity { id: _, species } => species;
    Body { position, radius } => (position, radius);
    Energy { amount, capacity } => (amount, capacity);
    Life { age, longevity } => (age, longevity);
    Metabolism { health } => health;
    Motion { has_stepped, stance, last_step } => (has_stepped, stance, last_step);
    Appearance { concealment, signal } => (concealment, signal);
    Breeding { bred_at } => bred_at;
    Memory(ref table) => table;
}
