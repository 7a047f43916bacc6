use super::Numbers;
use crate::hash::{HashState, StateHasher};
use crate::sort::CollectTree;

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

    /// Its species' `energy`, in proportion to its adult size.
    pub fn capacity(&self, numbers: &Numbers) -> f64 {
        numbers.energy * self.radius / numbers.radius
    }

    /// In the order of [`Self::NAMES`].
    pub fn values(self) -> [f64; 5] {
        [self.radius, self.speed, self.sight, self.strength, self.camouflage]
    }

    /// Those that differ from the species', by name.
    pub fn unlike(self, numbers: &Numbers) -> std::collections::BTreeMap<String, f64> {
        let all = Self::NAMES.into_iter().zip(self.values()).zip(Self::of(numbers).values());
        all.filter(|((_, own), usual)| own != usual).map(|((name, own), _)| (name.to_owned(), own)).collect_tree()
    }

    pub fn from_values([radius, speed, sight, strength, camouflage]: [f64; 5]) -> Self {
        Self { radius, speed, sight, strength, camouflage }
    }
}

impl HashState for Traits {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.values()[..]);
    }
}
