//! Finding an organism or a carcass by its id, in constant time.

use std::sync::OnceLock;

use hecs::{Entity, Satisfies, World};
use rustc_hash::FxHashMap;

use super::{Animal, Id, Identity, Layer, Passive, Plant};

/// Maps ids to entities. It is built on first use and kept up to date from then on, so a world that looks no one up
/// spends no memory on it.
#[derive(Default)]
pub(crate) struct IdIndex(OnceLock<IdMap<(Entity, Layer)>>);

impl IdIndex {
    #[inline]
    pub fn get(&self, id: Id, ecs: &World) -> Option<(Entity, Layer)> {
        self.0.get_or_init(|| everyone_in(ecs)).get(id)
    }

    pub fn insert(&mut self, id: Id, entity: Entity, layer: Layer) {
        self.0.get_mut().into_iter().for_each(|all| all.insert(id, (entity, layer)));
    }

    pub fn remove(&mut self, id: Id) {
        self.0.get_mut().into_iter().for_each(|all| all.remove(id));
    }
}

fn everyone_in(ecs: &World) -> IdMap<(Entity, Layer)> {
    let mut all = ecs.query::<(Entity, &Identity, (Satisfies<&Plant>, Satisfies<&Animal>, Satisfies<&Passive>))>();
    let mut map = IdMap::for_about(ecs.len() as usize);
    for (entity, identity, markers) in &mut all {
        let layer = match markers {
            (true, ..) => Layer::Plants,
            (_, true, _) => Layer::Animals,
            (.., true) => Layer::Passive,
            _ => Layer::Carcasses,
        };
        map.insert(identity.id, (entity, layer));
    }
    map
}

/// Ids are handed out in order, so most of the living are among the latest. Those are in an array, which is smaller and
/// quicker than the hash map that holds the rest.
struct IdMap<Value> {
    /// By id, from `first` on.
    recent: Vec<Option<Value>>,
    first: u64,
    older: FxHashMap<Id, Value>,
    count: usize,
    min_length: usize,
}

impl<Value: Copy> IdMap<Value> {
    fn for_about(count: usize) -> Self {
        Self {
            recent: Vec::with_capacity(2 * count),
            first: Id::FIRST.get(),
            older: FxHashMap::default(),
            count: 0,
            min_length: count,
        }
    }

    #[inline]
    fn get(&self, id: Id) -> Option<Value> {
        match id.get().checked_sub(self.first) {
            Some(at) => *self.recent.get(usize::try_from(at).ok()?)?,
            None => self.older.get(&id).copied(),
        }
    }

    /// `id` must be absent.
    fn insert(&mut self, id: Id, value: Value) {
        self.count += 1;
        let Some(at) = id.get().checked_sub(self.first) else {
            self.older.insert(id, value);
            return;
        };
        let length = self.count.max(self.min_length) as u64;
        if at > 3 * length {
            self.start_at(id.get() - 2 * length);
        }
        let at = (id.get() - self.first) as usize;
        self.recent.resize(self.recent.len().max(at + 1), None);
        self.recent[at] = Some(value);
    }

    fn start_at(&mut self, first: u64) {
        let passed = self.recent.drain(..(first - self.first).min(self.recent.len() as u64) as usize);
        self.older.extend(passed.zip(self.first..).filter_map(|(value, id)| Id::new(id).zip(value)));
        self.first = first;
    }

    /// `id` must be present.
    fn remove(&mut self, id: Id) {
        self.count -= 1;
        match id.get().checked_sub(self.first) {
            Some(at) => self.recent[at as usize] = None,
            None => _ = self.older.remove(&id),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::random::StreamKey;

    #[test]
    fn it_agrees_with_a_plain_map_and_stays_small_however_far_the_ids_go() {
        let (mut map, mut plain, mut random) = (IdMap::for_about(0), BTreeMap::new(), StreamKey::FIXED.stream());
        let mut number = 0;
        for round in 0..5000 {
            number += if round % 1000 == 999 { 1 << 60 } else { 1 };
            let id = Id::new(number).unwrap();
            map.insert(id, round);
            plain.insert(id, round);
            if let Some(&dead) = plain.keys().nth((random.fraction() * 100.0) as usize) {
                map.remove(dead);
                plain.remove(&dead);
                assert_eq!(map.get(dead), None);
            }
            assert!(plain.iter().all(|(&id, &value)| map.get(id) == Some(value)));
            assert!(map.recent.len() + map.older.len() <= 402 && map.get(id.next()).is_none());
        }
    }
}
