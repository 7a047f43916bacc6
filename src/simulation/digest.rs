//! One number that stands for everything that can affect the future.

use super::Simulation;
use super::components::Mind;
use crate::hash::{HashState, StateHasher};
use crate::organism::{Animal, Body, Id, Layer, Life};

/// A sum, so that the order of rows does not matter.
#[derive(Default)]
struct Sum(u64, StateHasher);

impl Sum {
    fn add(&mut self, key: &str, id: Id, values: impl HashState) {
        self.1.add((key, id, values));
        self.0 = self.0.wrapping_add(self.1.finish());
    }
}

impl Simulation {
    /// A hash of all state that can affect the future. Two runs with one digest and the same Rust
    /// behaviours go on alike. Names of files are left out. Compare digests within one release only.
    pub fn digest(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.add(&self.scenario);
        hasher.add((self.terrain.bounds(), self.terrain.obstacles(), &*self.trails));
        hasher.add((self.tick, self.store.next_id, self.sum_of_components()));
        hasher.finish()
    }

    /// The digest as users see it.
    pub(crate) fn digest_text(&self) -> String {
        format!("{:016x}", self.digest())
    }

    fn sum_of_components(&self) -> u64 {
        let mut sum = Sum::default();
        for (layer, marker) in Layer::ALL.into_iter().zip(["plant", "animal", "carcass"]) {
            for (body, life) in self.store.bodies(layer).iter().zip(self.store.column::<Life>(layer).iter()) {
                sum.add(marker, body.id, ());
                sum.add("identity", body.id, body.species);
                sum.add("body", body.id, (body.position, body.radius));
                sum.add("energy", body.id, (body.energy, body.capacity));
                sum.add("life", body.id, (life.age, life.longevity, life.parent, life.generation));
            }
        }
        let (bodies, animals, minds) =
            (self.store.animals::<Body>(), self.store.animals::<Animal>(), self.store.animals::<Mind>());
        for ((body, animal), mind) in bodies.iter().zip(animals.iter()).zip(minds.iter()) {
            sum.add("health", body.id, body.health);
            sum.add("motion", body.id, (body.velocity, body.stance));
            sum.add("appearance", body.id, (body.concealment, body.signal));
            sum.add("traits", body.id, &animal.traits.values()[..]);
            sum.add("breeding", body.id, animal.bred_at);
            sum.add("feedback", body.id, animal.feedback);
            sum.add("memory", body.id, &mind.memory);
            sum.add("journey", body.id, &mind.journey);
            animal.goal.iter().for_each(|goal| sum.add("goal", body.id, goal));
        }
        sum.0
    }
}
