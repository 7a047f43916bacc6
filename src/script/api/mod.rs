//! What scripts sense and do. Each class is one table of members, from which come the calls, the
//! suggestions for a slip, and the type definitions for editors.

mod animal;
mod class;
mod convert;
#[cfg(test)]
mod definitions;
mod drawings;
mod host;
mod me;
mod memory;
mod open_memory;
mod organism_view;
mod points;
mod require;
mod seen;
mod sight;
mod tables;
mod trails;
mod world;
mod world_role;

pub(super) use animal::{Animal, Objects, Turn};
pub(super) use host::{FileLevel, HOST, Loading};
pub(super) use open_memory::Rewritten;
pub(super) use points::install as install_points;
pub(super) use world_role::{WorldObjects, WorldRole, WorldTurn};

use super::vm::{Frame, Handle, Kept, Object, Tag};

/// Gives a machine the classes of an animal's script.
pub(super) fn install(frame: Frame) -> Objects {
    seen::SEEN.adopt(frame, Handle(0));
    frame.make_sleeves();
    seen::SEEN.install_getters(frame, Tag::Sleeve);
    me::ME.install_getters(frame, Tag::Subject);
    let (me, trails) = (Kept::new(frame, Tag::Subject), Kept::new(frame, Object));
    me::ME.adopt(frame, me);
    trails::TRAILS.adopt(frame, trails);
    Objects::new(frame, me, trails)
}

/// Gives a machine the classes of the world's script.
pub(super) fn install_for_world(frame: Frame) -> WorldObjects {
    organism_view::ORGANISM.adopt(frame, Handle(0));
    let world = Kept::new(frame, Object);
    world::WORLD.adopt(frame, world);
    WorldObjects::new(frame, world)
}
