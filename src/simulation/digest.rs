//! One number that stands for everything that can affect the future.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::Simulation;
use super::components::Mind;
use super::parallel::{self, CHUNK};
use crate::organism::{Animal, Layer, Life};

fn hash(state: &impl Serialize, buffer: &mut Vec<u8>) -> u64 {
    buffer.clear();
    serde_json::to_writer(&mut *buffer, state).expect("plain data always serialises");
    xxh3_64(buffer)
}

impl Simulation {
    /// A hash of all state that can affect the future. Two runs with one digest and the same Rust
    /// behaviours go on alike. Compare digests within one release only.
    pub fn digest(&self) -> u64 {
        let scenario = &self.scenario;
        let scripts: Vec<_> =
            scenario.species.iter().map(|species| scenario.files.texts.get(&species.behaviour)).collect();
        let setting = (scenario.seed(), scenario.rules(), &scenario.species, &scenario.timed_events, scripts);
        let ground = (self.terrain.bounds(), self.terrain.obstacles(), &self.trails_spec);
        let layers = Layer::ALL.map(|layer| self.digest_layer(layer));
        hash(&(setting, ground, self.tick, self.store.next_id, layers), &mut Vec::new())
    }

    /// The digest as users see it.
    pub(crate) fn digest_text(&self) -> String {
        format!("{:016x}", self.digest())
    }

    /// A sum, so that the order of rows does not matter.
    fn digest_layer(&self, layer: Layer) -> u64 {
        let (bodies, lives) = (&*self.store.bodies(layer), &*self.store.column::<Life>(layer));
        let (animals, minds) = (&*self.store.animals::<Animal>(), &*self.store.animals::<Mind>());
        let sums = parallel::each(parallel::starts().zip(bodies.chunks(CHUNK)), |(start, bodies), sum: &mut u64| {
            let mut buffer = Vec::new();
            for (slot, body) in (start..).zip(bodies) {
                let animal =
                    (layer == Layer::Animals).then(|| (&animals[slot], &minds[slot].memory, &minds[slot].journey));
                *sum = sum.wrapping_add(hash(&(body, &lives[slot], animal), &mut buffer));
            }
        });
        sums.into_iter().fold(0, u64::wrapping_add)
    }
}
