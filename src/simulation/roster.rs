//! Who is in the world during a turn of its script.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

use hecs::Entity;

use super::entities::Entities;
use crate::organism::{Id, Identity, Layer, Snapshot};

/// So many searches of a layer go through all of it, which is quicker than sorting it for a few.
const PLAIN_SEARCHES: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub identity: Identity,
    pub entity: Entity,
    pub layer: Layer,
}

/// The snapshot is not taken again for each change, which would cost a pass over everyone. Until the turn
/// ends, the removed stay in it and the spawned may be missing.
pub(super) struct Roster {
    /// Animals come first, as they are usually fewer and more often wanted.
    layers: [Earlier; 2],
    first_new: Id,
    at_first: usize,
    /// In order of id.
    spawned: Vec<Member>,
    removed: BTreeMap<Id, Member>,
}

/// Those of one layer who were there as the turn began. Each list is in order of id, and made only if it is needed.
struct Earlier {
    layer: Layer,
    first_new: Id,
    searches: Cell<u32>,
    sorted: OnceCell<Vec<Member>>,
    by_species: OnceCell<BTreeMap<u16, Vec<Id>>>,
}

impl Earlier {
    fn unsorted(&self, snapshot: &Snapshot) -> impl Iterator<Item = Member> {
        let bodies = (0..snapshot.count(self.layer) as u32).map(|slot| snapshot.at(self.layer, slot));
        let earlier = bodies.filter(|body| body.id() < self.first_new);
        earlier.map(|body| Member { identity: body.identity(), entity: body.entity(), layer: self.layer })
    }

    fn sorted(&self, snapshot: &Snapshot) -> &[Member] {
        self.sorted.get_or_init(|| {
            let mut members: Vec<Member> = self.unsorted(snapshot).collect();
            members.sort_unstable_by_key(|member| member.identity.id);
            members
        })
    }

    fn find(&self, id: Id, snapshot: &Snapshot) -> Option<Member> {
        if self.sorted.get().is_none() && self.searches.replace(self.searches.get() + 1) < PLAIN_SEARCHES {
            return self.unsorted(snapshot).find(|member| { member.identity.id } == id);
        }
        find_in(self.sorted(snapshot), id)
    }

    fn of_species(&self, species: u16, snapshot: &Snapshot) -> &[Id] {
        let by_species = self.by_species.get_or_init(|| {
            let mut lists = BTreeMap::<u16, Vec<Id>>::new();
            for Member { identity, .. } in self.sorted(snapshot) {
                lists.entry(identity.species).or_default().push(identity.id);
            }
            lists
        });
        by_species.get(&species).map_or(&[], Vec::as_slice)
    }
}

fn find_in(sorted: &[Member], id: Id) -> Option<Member> {
    sorted.binary_search_by_key(&id, |member| member.identity.id).ok().map(|at| sorted[at])
}

impl Roster {
    pub fn new(entities: &Entities) -> Self {
        let (first_new, at_first) = (entities.next_id, entities.snapshot.living());
        let layers = [Layer::Animals, Layer::Plants].map(|layer| Earlier {
            layer,
            first_new,
            searches: Cell::new(0),
            sorted: OnceCell::new(),
            by_species: OnceCell::new(),
        });
        Self { layers, first_new, at_first, spawned: Vec::new(), removed: BTreeMap::new() }
    }

    /// With the removed.
    pub fn count(&self) -> usize {
        self.at_first + self.spawned.len()
    }

    pub fn count_living(&self) -> usize {
        self.count() - self.removed.len()
    }

    /// Even one that has been removed.
    pub fn find(&self, id: Id, snapshot: &Snapshot) -> Option<Member> {
        if id >= self.first_new {
            return find_in(&self.spawned, id);
        }
        self.layers.iter().find_map(|layer| layer.find(id, snapshot))
    }

    pub fn find_living(&self, id: Id, snapshot: &Snapshot) -> Option<Member> {
        self.find(id, snapshot).filter(|_| !self.removed.contains_key(&id))
    }

    /// In order of id: all, or those of one species, which is in that layer.
    pub fn living(&self, only: Option<(u16, Layer)>, snapshot: &Snapshot) -> Vec<Id> {
        let mut ids = Vec::new();
        for earlier in &self.layers {
            match only {
                None => ids.extend(earlier.sorted(snapshot).iter().map(|member| member.identity.id)),
                Some((species, layer)) if layer == earlier.layer => ids.extend(earlier.of_species(species, snapshot)),
                Some(_) => {}
            }
        }
        // This sort merges runs that are already in order.
        ids.sort();
        let spawned = self.spawned.iter().map(|member| member.identity);
        ids.extend(spawned.filter(|it| only.is_none_or(|(species, _)| it.species == species)).map(|it| it.id));
        ids.retain(|id| !self.removed.contains_key(id));
        ids
    }

    pub fn add(&mut self, member: Member) {
        self.spawned.push(member);
    }

    pub fn remove(&mut self, member: Member) {
        self.removed.insert(member.identity.id, member);
    }

    pub fn into_removed(self) -> impl Iterator<Item = Member> {
        self.removed.into_values()
    }
}
