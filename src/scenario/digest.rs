//! What the digest takes of a scenario: all that acts on a world once it has begun.

use super::spec::Rules;
use super::{Scenario, TimedEvent};
use crate::hash::{HashState, StateHasher};
use crate::organism::{Species, Table};
use crate::words::plain_key;

impl HashState for Scenario {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Rules { life_cycle, sunlight, memory_limit, script_budget } = *self.rules();
        hasher.add((self.seed(), life_cycle, sunlight, memory_limit, script_budget));
        hasher.add((&*self.timed_events, self.species.len() as u64));
        for species in self.species.iter() {
            let Species {
                name,
                kind,
                area,
                behaviour,
                params,
                navigation,
                eats,
                numbers,
                count: _,
                colour: _,
                sprite: _,
            } = species;
            hasher.add((name.as_str(), kind.name(), area, navigation.name(), &eats[..]));
            hasher.add((Table::from_json(params), numbers));
            match self.files.bundle(behaviour).filter(|_| species.is_scripted()) {
                Some(script) => hasher.add(script),
                None => hasher.add(("registered", plain_key(behaviour).as_str())),
            }
        }
    }
}

impl HashState for TimedEvent {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match *self {
            Self::Introduce { species, count, area } => hasher.add(("introduce", species, count, area)),
            Self::AddWall(wall) => hasher.add(("add_wall", wall)),
            Self::RemoveWall(area) => hasher.add(("remove_wall", area)),
            Self::Drought { ticks, growth } => hasher.add(("drought", ticks, growth)),
        }
    }
}
