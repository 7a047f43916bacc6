//! Who is alive during a turn of the world's script.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use super::entities::Entities;
use crate::organism::{Id, Identity, Layer, Snapshot};

/// Rebuilding the snapshot for each change would cost a pass over everyone. So until the turn ends, the removed stay in
/// it and the spawned may be missing.
pub(super) struct Roster {
    /// For plants and for animals: the ids of each species as the turn began, in order. Each is listed on first use.
    earlier: [OnceCell<BTreeMap<u16, Vec<Id>>>; 2],
    first_new: Id,
    count_at_first: usize,
    /// In order of id.
    pub spawned: Vec<Identity>,
    pub removed: BTreeSet<Id>,
}

impl Roster {
    pub fn new(entities: &Entities) -> Self {
        let (first_new, count_at_first) = (entities.next_id, entities.snapshot.living_count());
        Self { earlier: Default::default(), first_new, count_at_first, spawned: Vec::new(), removed: BTreeSet::new() }
    }

    /// Includes the removed.
    pub fn count(&self) -> usize {
        self.count_at_first + self.spawned.len()
    }

    fn earlier(&self, layer: Layer, snapshot: &Snapshot) -> &BTreeMap<u16, Vec<Id>> {
        self.earlier[layer as usize].get_or_init(|| {
            let mut lists = BTreeMap::<u16, Vec<Id>>::new();
            let all = (0..snapshot.count(layer) as u32).map(|slot| snapshot.at(layer, slot).identity());
            all.filter(|it| it.id < self.first_new).for_each(|it| lists.entry(it.species).or_default().push(it.id));
            lists.values_mut().for_each(|ids| ids.sort_unstable());
            lists
        })
    }

    /// In order of id: all, or those of one species, which is in that layer.
    pub fn living(&self, only: Option<(u16, Layer)>, snapshot: &Snapshot) -> Vec<Id> {
        let all_of = |layer| self.earlier(layer, snapshot).values().flatten().copied();
        let mut ids = match only {
            Some((species, layer)) => self.earlier(layer, snapshot).get(&species).cloned().unwrap_or_default(),
            None => all_of(Layer::Plants).chain(all_of(Layer::Animals)).collect(),
        };
        // This sort merges runs that are already in order.
        ids.sort();
        let spawned = self.spawned.iter().filter(|it| only.is_none_or(|(species, _)| it.species == species));
        ids.extend(spawned.map(|it| it.id));
        ids.retain(|id| !self.removed.contains(id));
        ids
    }
}
