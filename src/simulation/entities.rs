//! The hecs world, and the ids that stand for its entities everywhere else.
//!
//! The order of hecs's rows and the values of its `Entity` handles depend on history, so no result may
//! depend on either.

use hecs::{DynamicBundle, Entity, World};

use crate::organism::{Handle, Id, Layer, Slot, Snapshot, Species};

/// A system's access to everyone who has the components `Parts`, in no set order.
pub(super) type Query<'a, Parts> = hecs::QueryBorrow<'a, Parts>;
/// The same, for a system that picks entities out one by one.
pub(super) type Lookup<'a, Parts> = hecs::ViewBorrow<'a, Parts>;

/// Why looking up an entity of this tick's snapshot cannot fail.
pub(super) const STILL_THERE: &str = "no one is removed until the tick's systems have run";

pub(super) struct Entities {
    pub ecs: World,
    pub snapshot: Snapshot,
    pub next_id: Id,
}

impl Entities {
    pub fn new(mut ecs: World, next_id: Id, species: &[Species]) -> Self {
        let mut snapshot = Snapshot::new(species);
        snapshot.refresh(&mut ecs);
        Self { ecs, snapshot, next_id }
    }

    pub fn take_id(&mut self) -> Id {
        let next = self.next_id.next();
        std::mem::replace(&mut self.next_id, next)
    }

    /// `components` must hold the marker of `layer`, and a [`Slot`].
    pub fn spawn(&mut self, layer: Layer, components: impl DynamicBundle) -> Entity {
        debug_assert!(components.has::<Slot>());
        self.snapshot.outdate(layer);
        self.ecs.spawn(components)
    }

    pub fn despawn(&mut self, handle: Handle) {
        self.ecs.despawn(self.snapshot.entity(handle)).expect("no one dies twice");
        self.snapshot.outdate(handle.layer);
    }

    /// Brings the snapshot up to date, which ends the use of all handles.
    pub fn refresh_snapshot(&mut self) {
        self.snapshot.refresh(&mut self.ecs);
    }
}
