//! Finding an organism or a carcass by its id, in constant time.

use std::sync::OnceLock;

use hecs::{Entity, Satisfies, World};
use rustc_hash::FxHashMap;

use super::{Animal, Id, Identity, Layer, Passive, Plant};

/// It is built on first use and kept up to date from then on, so a world that looks no one up spends no memory on it.
#[derive(Default)]
pub(crate) struct IdIndex(OnceLock<FxHashMap<Id, (Entity, Layer)>>);

impl IdIndex {
    pub fn get(&self, id: Id, ecs: &World) -> Option<(Entity, Layer)> {
        let all = self.0.get_or_init(|| {
            let mut all =
                ecs.query::<(Entity, &Identity, (Satisfies<&Plant>, Satisfies<&Animal>, Satisfies<&Passive>))>();
            let layer = |markers: (bool, bool, bool)| match markers {
                (true, ..) => Layer::Plants,
                (_, true, _) => Layer::Animals,
                (.., true) => Layer::Passive,
                _ => Layer::Carcasses,
            };
            all.iter().map(|(entity, identity, markers)| (identity.id, (entity, layer(markers)))).collect()
        });
        all.get(&id).copied()
    }

    pub fn insert(&mut self, id: Id, entity: Entity, layer: Layer) {
        self.0.get_mut().and_then(|all| all.insert(id, (entity, layer)));
    }

    pub fn remove(&mut self, id: Id) {
        self.0.get_mut().and_then(|all| all.remove(&id));
    }
}
