//! The hecs world, and the ids that stand for its entities everywhere else.
//!
//! The order of hecs's rows and the values of its `Entity` handles depend on history, so no result may
//! depend on either.

use hecs::{DynamicBundle, Entity, World};

use crate::Error;
use crate::organism::{Handle, Id, IdIndex, Layer, Organism, Slot, Snapshot, Species, organism_at};
use crate::scenario::Scenario;

/// A system's access to everyone who has the components `Parts`, in no set order.
pub(super) type Query<'a, Parts> = hecs::QueryBorrow<'a, Parts>;
/// The same, for a system that picks entities out one by one.
pub(super) type Lookup<'a, Parts> = hecs::ViewBorrow<'a, Parts>;

/// Why looking up an entity of this tick's snapshot cannot fail.
pub(super) const STILL_THERE: &str = "no one is removed until the tick's systems have run";

pub(super) struct Entities {
    pub ecs: World,
    pub snapshot: Snapshot,
    pub index: IdIndex,
    pub next_id: Id,
}

impl Entities {
    pub fn new(mut ecs: World, next_id: Id, species: &[Species]) -> Self {
        let mut snapshot = Snapshot::new(species);
        snapshot.refresh(&mut ecs);
        Self { ecs, snapshot, index: IdIndex::default(), next_id }
    }

    pub fn take_id(&mut self) -> Id {
        let next = self.next_id.next();
        std::mem::replace(&mut self.next_id, next)
    }

    /// `components` must hold the marker of `layer`, and a [`Slot`].
    pub fn spawn(&mut self, id: Id, layer: Layer, components: impl DynamicBundle) {
        debug_assert!(components.has::<Slot>());
        self.snapshot.invalidate(layer);
        self.index.insert(id, self.ecs.spawn(components), layer);
    }

    pub fn despawn(&mut self, id: Id, (entity, layer): (Entity, Layer)) {
        self.ecs.despawn(entity).expect("no one dies twice");
        self.index.remove(id);
        self.snapshot.invalidate(layer);
    }

    /// The plant or animal with this id.
    pub fn find(&self, id: Id) -> Option<(Entity, Layer)> {
        self.index.get(id, &self.ecs).filter(|&(_, layer)| layer != Layer::Carcasses)
    }

    pub fn animal(&self, id: Id) -> Result<Entity, Error> {
        let animal = self.find(id).filter(|&(_, layer)| layer == Layer::Animals);
        animal.map(|(entity, _)| entity).ok_or_else(|| Error::refused(format!("there is no animal {id}")))
    }

    /// The organism or carcass with this id, if it is in the snapshot.
    pub fn handle(&self, id: Id) -> Option<Handle> {
        let (entity, layer) = self.index.get(id, &self.ecs)?;
        let handle = Handle { id, layer, slot: self.ecs.get::<&Slot>(entity).ok()?.0 };
        self.snapshot.get(handle).map(|_| handle)
    }

    pub fn organism<'a>(&'a self, id: Id, scenario: &'a Scenario) -> Option<Organism<'a>> {
        organism_at(self.find(id)?, &self.ecs, &scenario.species, scenario.seed())
    }

    /// This reassigns slots.
    pub fn refresh_snapshot(&mut self) {
        self.snapshot.refresh(&mut self.ecs);
    }
}
