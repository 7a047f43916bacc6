//! How each component maps to an organism's row in a save.

use std::mem::take;

use serde_json::value::{RawValue, to_raw_value};

use super::version_1::{self as v1, Ability};
use crate::geometry::Point;
use crate::navigation::Journey;
use crate::organism::*;

/// One organism, on its way to or from a save. Only an animal's `animal` and `mind` are written.
pub(super) struct SaveRow {
    pub layer: Layer,
    pub body: v1::Body,
    pub life: v1::Life,
    pub animal: v1::Animal,
    pub mind: v1::Mind,
}

impl SaveRow {
    pub fn new(layer: Layer, body: v1::Body, life: v1::Life) -> Self {
        Self { layer, body, life, animal: v1::Animal::default(), mind: v1::Mind::default() }
    }

    /// With the values that a save holds for absent components.
    pub fn blank(layer: Layer) -> Self {
        let body = v1::Body {
            id: Id::FIRST,
            species: 0,
            position: Point::ZERO,
            velocity: Point::ZERO,
            radius: 0.0,
            energy: 0.0,
            capacity: 0.0,
            health: if layer == Layer::Carcasses { 0.0 } else { 1.0 },
            concealment: 0.0,
            signal: 0,
            stance: v1::Stance::Fixed,
            optional: Default::default(),
        };
        let mut row = Self::new(layer, body, v1::Life::default());
        if row.is_animal() {
            row.animal.lacks = vec![Ability::Locomotion, Ability::Metabolism, Ability::Breeding];
        }
        row
    }

    fn is_animal(&self) -> bool {
        self.layer.is_animal()
    }

    fn has_behaviour(&self) -> bool {
        self.layer == Layer::Animals
    }

    fn has(&self, ability: Ability) -> bool {
        self.has_behaviour() && !self.animal.lacks.contains(&ability)
    }

    fn add(&mut self, ability: Ability) {
        self.animal.lacks.retain(|&lacked| lacked != ability);
    }

    /// These two have fields of their own in version 1.
    fn own_place(&mut self, key: &str) -> Option<&mut Option<Box<RawValue>>> {
        match key {
            "goal" if self.is_animal() => Some(&mut self.animal.goal),
            "notes" if self.is_animal() => Some(&mut self.mind.notes),
            _ => None,
        }
    }
}

/// `None` if the organism does not carry it, or why it cannot be read.
type Loaded<Part> = Result<Option<Part>, String>;

pub(super) trait Saved: hecs::Component + Clone {
    /// Its name in the digest, which never changes.
    const KEY: &str;

    fn save(&self, row: &mut SaveRow);

    fn load(row: &mut SaveRow) -> Loaded<Self>;

    /// A generous estimate of what it holds on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl<Part: OptionalComponent> Saved for Part {
    const KEY: &str = <Part as OptionalComponent>::KEY;

    fn save(&self, row: &mut SaveRow) {
        let (key, json) = (<Self as Saved>::KEY, to_raw_value(&self.stored()).expect("plain data always serialises"));
        match row.own_place(key) {
            Some(place) => *place = Some(json),
            None => drop(row.body.optional.insert(key.to_owned(), json)),
        }
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        let key = <Self as Saved>::KEY;
        let json = row.own_place(key).and_then(Option::take).or_else(|| row.body.optional.remove(key));
        let stored = json.map(|json| serde_json::from_str(json.get())).transpose();
        stored.map(|stored| stored.map(Self::restored)).map_err(|cause| format!("{key}: {cause}"))
    }

    fn heap_bytes(&self) -> usize {
        OptionalComponent::heap_bytes(self)
    }
}

/// A marker is saved as the list that the row is in.
macro_rules! markers {
    ($($marker:ident),+) => {
        $(impl Saved for $marker {
            const KEY: &str = Self::NAME;

            fn save(&self, _: &mut SaveRow) {}

            fn load(row: &mut SaveRow) -> Loaded<Self> {
                Ok((row.layer == Self::LAYER).then_some(Self))
            }
        })+
    };
}

markers!(Plant, Animal, Carcass, Passive);

impl Saved for Identity {
    const KEY: &str = "identity";

    fn save(&self, row: &mut SaveRow) {
        (row.body.id, row.body.species) = (self.id, self.species);
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(Some(Self { id: row.body.id, species: row.body.species }))
    }
}

impl Saved for Body {
    const KEY: &str = "body";

    fn save(&self, row: &mut SaveRow) {
        (row.body.position, row.body.radius) = (self.position, self.radius);
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(Some(Self { position: row.body.position, radius: row.body.radius }))
    }
}

impl Saved for Energy {
    const KEY: &str = "energy";

    fn save(&self, row: &mut SaveRow) {
        (row.body.energy, row.body.capacity) = (self.amount, self.capacity);
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(Some(Self { amount: row.body.energy, capacity: row.body.capacity }))
    }
}

impl Saved for Life {
    const KEY: &str = "life";

    fn save(&self, row: &mut SaveRow) {
        (row.life.age, row.life.longevity) = (self.age, self.longevity);
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(Some(Self { age: row.life.age, longevity: row.life.longevity }))
    }
}

impl Saved for Ancestry {
    const KEY: &str = "ancestry";

    fn save(&self, row: &mut SaveRow) {
        let Self { parent, mate, founder, generation } = *self;
        row.life = v1::Life { parent: Some(parent), mate, founder: Some(founder), generation, ..row.life };
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        let v1::Life { parent, mate, founder, generation, .. } = row.life;
        Ok(parent.map(|parent| Self { parent, mate, founder: founder.unwrap_or(parent), generation }))
    }
}

/// The snapshot reassigns slots.
impl Saved for Slot {
    const KEY: &str = "slot";

    fn save(&self, _: &mut SaveRow) {}

    fn load(_: &mut SaveRow) -> Loaded<Self> {
        Ok(Some(Self::default()))
    }
}

impl Saved for Metabolism {
    const KEY: &str = "health";

    fn save(&self, row: &mut SaveRow) {
        row.body.health = self.health;
        row.add(Ability::Metabolism);
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(row.has(Ability::Metabolism).then_some(Self { health: row.body.health }))
    }
}

impl Saved for Motion {
    const KEY: &str = "motion";

    fn save(&self, row: &mut SaveRow) {
        (row.body.velocity, row.body.stance) = (self.velocity(), self.stance.into());
        row.animal.last_step = Some(self.last_step).filter(|&step| step != self.velocity());
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        let (velocity, stance) = (row.body.velocity, row.body.stance.into());
        let earlier = Self { last_step: row.animal.last_step.unwrap_or(Point::ZERO), ..Self::FIXED };
        Ok(row.has(Ability::Locomotion).then(|| earlier.then(velocity, stance)))
    }
}

impl Saved for Appearance {
    const KEY: &str = "appearance";

    fn save(&self, row: &mut SaveRow) {
        (row.body.concealment, row.body.signal) = (self.concealment, self.signal);
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(row.has_behaviour().then_some(Self { concealment: row.body.concealment, signal: row.body.signal }))
    }
}

impl Saved for Traits {
    const KEY: &str = "traits";

    fn save(&self, row: &mut SaveRow) {
        let Self { radius, speed, sight, strength, camouflage } = *self;
        row.animal.traits = v1::Traits { radius, speed, sight, strength, camouflage };
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        let v1::Traits { radius, speed, sight, strength, camouflage } = row.animal.traits;
        Ok(row.is_animal().then_some(Self { radius, speed, sight, strength, camouflage }))
    }
}

impl Saved for Breeding {
    const KEY: &str = "breeding";

    fn save(&self, row: &mut SaveRow) {
        row.animal.bred_at = self.bred_at;
        row.add(Ability::Breeding);
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(row.has(Ability::Breeding).then_some(Self { bred_at: row.animal.bred_at }))
    }
}

impl Saved for Feedback {
    const KEY: &str = "feedback";

    fn save(&self, row: &mut SaveRow) {
        let Self { movement, target_adjusted, pursued, outcome, attacker } = *self;
        row.animal.feedback = v1::Feedback { movement, target_adjusted, pursued, outcome, attacker };
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        let v1::Feedback { movement, target_adjusted, pursued, outcome, attacker } = row.animal.feedback;
        Ok(row.has_behaviour().then_some(Self { movement, target_adjusted, pursued, outcome, attacker }))
    }
}

impl Saved for Memory {
    const KEY: &str = "memory";

    fn save(&self, row: &mut SaveRow) {
        row.mind.memory = self.0.clone();
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(row.is_animal().then(|| Self(take(&mut row.mind.memory))))
    }

    fn heap_bytes(&self) -> usize {
        4 * self.0.bytes(1).unwrap_or(0)
    }
}

impl Saved for Journey {
    const KEY: &str = "journey";

    fn save(&self, row: &mut SaveRow) {
        row.mind.journey = self.into();
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(row.has(Ability::Locomotion).then(|| take(&mut row.mind.journey).into()))
    }

    fn heap_bytes(&self) -> usize {
        16 * self.planned_points().count()
    }
}

impl Saved for Locomotion {
    const KEY: &str = "locomotion";

    fn save(&self, row: &mut SaveRow) {
        row.add(Ability::Locomotion);
    }

    fn load(row: &mut SaveRow) -> Loaded<Self> {
        Ok(row.has(Ability::Locomotion).then(|| Self::standing_at(row.body.position)))
    }
}
