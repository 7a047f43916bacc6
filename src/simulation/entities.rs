//! The hecs world, and the ids that stand for its entities everywhere else.
//!
//! The order of hecs's rows and the values of its `Entity` handles depend on history, so no result may
//! depend on either.

use hecs::{DynamicBundle, Entity, World};

use crate::Error;
use crate::geometry::Point;
use crate::navigation::Journey;
use crate::organism::{Body, Handle, Id, IdIndex, Layer, Links, Locomotion, Organism, Slot, Snapshot, organism_at};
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
    pub link_count: usize,
}

impl Entities {
    pub fn new(mut ecs: World, next_id: Id, scenario: &Scenario) -> Self {
        let mut snapshot = Snapshot::new(&scenario.species, *scenario.terrain.topology());
        let link_count = ecs.query_mut::<&Links>().into_iter().map(Links::count).sum::<usize>() / 2;
        snapshot.refresh(&mut ecs);
        Self { ecs, snapshot, index: IdIndex::default(), next_id, link_count }
    }

    pub fn take_id(&mut self) -> Id {
        let next = self.next_id.next();
        std::mem::replace(&mut self.next_id, next)
    }

    /// `components` must hold the marker of `layer`, and a [`Slot`].
    pub fn spawn<Parts: DynamicBundle>(&mut self, id: Id, layer: Layer, components: Parts) {
        debug_assert!(components.has::<Slot>());
        self.snapshot.invalidate(layer);
        self.index.insert(id, self.ecs.spawn(components), layer);
    }

    pub fn despawn(&mut self, id: Id, (entity, layer): (Entity, Layer)) {
        self.unlink_all(id);
        self.ecs.despawn(entity).expect("no one dies twice");
        self.index.remove(id);
        self.snapshot.invalidate(layer);
    }

    /// Teleports an organism to `place`, which must be in the world.
    pub fn set_down(&mut self, (entity, layer): (Entity, Layer), place: Point) {
        self.ecs.query_one_mut::<&mut Body>(entity).expect(STILL_THERE).position = place;
        if layer == Layer::Animals
            && let Ok((locomotion, journey)) = self.ecs.query_one_mut::<(&mut Locomotion, &mut Journey)>(entity)
        {
            locomotion.waypoint = place;
            journey.forget_places();
        }
        self.snapshot.invalidate(layer);
    }

    /// The living organism with this id.
    pub fn find(&self, id: Id) -> Option<(Entity, Layer)> {
        self.index.get(id, &self.ecs).filter(|&(_, layer)| layer != Layer::Carcasses)
    }

    pub fn animal(&self, id: Id) -> Result<Entity, Error> {
        match self.find(id) {
            Some((entity, Layer::Animals)) => Ok(entity),
            Some((_, Layer::Passive)) => Err(Error::refused(format!("agent {id} has no behaviour, so it cannot walk"))),
            _ => Err(Error::refused(format!("there is no animal {id}"))),
        }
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
