//! What scripts sense and do. Each class is one table of members, from which come the calls, the suggestions for a
//! typo, and the type definitions for editors.

mod animal;
mod class;
mod convert;
#[cfg(test)]
mod definitions;
mod drawings;
mod host;
mod lazy_memory;
mod me;
mod memory;
mod organism_memories;
mod organism_view;
mod points;
mod random;
mod require;
mod seen;
mod sight;
mod tables;
mod trails;
mod world;
mod world_agents;
mod world_role;

pub(super) use animal::{AnimalRole, AnimalTurn, Objects};
pub(super) use host::{HOST, LoadContext, LoadRole};
pub(super) use lazy_memory::MemoryUpdate;
pub(super) use points::install as install_points;
pub(super) use random::{hidden_during as with_random_hidden, install as install_random};
pub(super) use world_role::{WorldObjects, WorldRole, WorldTurn};

use super::vm::{LuaHandle, LuaRef, StackFrame, Tag, Userdata};

/// Gives a machine the classes of an animal's script.
pub(super) fn install(frame: StackFrame) -> Objects {
    seen::SEEN.attach_to(frame, LuaHandle(0));
    frame.create_pool();
    seen::SEEN.install_getters(frame, Tag::Pooled);
    me::ME.install_getters(frame, Tag::Subject);
    let (me, trails) = (LuaRef::new(frame, Tag::Subject), LuaRef::new(frame, Userdata));
    me::ME.attach_to(frame, me);
    trails::TRAILS.attach_to(frame, trails);
    Objects::new(frame, me, trails)
}

/// Gives a machine the classes of the world's script.
pub(super) fn install_for_world(frame: StackFrame) -> WorldObjects {
    organism_view::ORGANISM.attach_to(frame, LuaHandle(0));
    let world = LuaRef::new(frame, Userdata);
    world::WORLD.attach_to(frame, world);
    WorldObjects::new(frame, world)
}
