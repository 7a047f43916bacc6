//! One call of the world's script: the world that it borrows, and its memory.

use std::cell::{Ref, RefCell};

use super::lazy_memory::{LazyMemory, MemoryRefs};
use super::organism_memories::{Opened, OrganismMemories};
use super::tables::Params;
use crate::Error;
use crate::behaviour::WorldAccess;
use crate::scenario::limits::WORLD_MEMORY_LIMIT;
use crate::script::vm::{Call, CallResult, LuaRef, Native, Role, StackFrame};

/// The role of the world's script.
pub struct WorldRole;

impl Role for WorldRole {
    type Context<'t> = WorldTurn<'t>;
}

impl WorldRole {
    pub(super) fn with_turn(call: &Call, act: impl FnOnce(&WorldTurn) -> CallResult) -> CallResult {
        call.with_turn::<Self, _>(act).unwrap_or_else(|| Err("this works only inside setup and step".to_owned()))
    }
}

/// The Luau objects that a machine reuses for every turn.
pub struct WorldObjects {
    pub world: LuaRef,
    memory: MemoryRefs,
    pub(super) memories: OrganismMemories,
    params: Params,
}

impl WorldObjects {
    pub(super) fn new(frame: StackFrame, world: LuaRef) -> Self {
        let fetch = Native::new(|call| {
            WorldRole::with_turn(call, |turn| turn.with_world(|world| turn.memory.fetch(call, world.memory_mut())))
        });
        let fill_in = Native::new(|call| {
            WorldRole::with_turn(call, |turn| {
                turn.with_world(|world| turn.memory.fill_in(call.frame(), world.memory_mut()));
                Ok(())
            })
        });
        Self {
            world,
            memory: MemoryRefs::new(frame, fetch, fill_in),
            memories: OrganismMemories::new(frame),
            params: Params::default(),
        }
    }
}

/// Reading an argument may run a script's metamethod, so arguments are read before the world is borrowed.
pub struct WorldTurn<'a> {
    world: RefCell<WorldAccess<'a>>,
    pub(super) objects: &'a WorldObjects,
    pub(super) memory: LazyMemory,
    pub(super) opened: Opened,
}

impl<'a> WorldTurn<'a> {
    pub fn new(world: WorldAccess<'a>, objects: &'a WorldObjects) -> Self {
        Self { world: RefCell::new(world), objects, memory: LazyMemory::at(objects.memory), opened: Opened::default() }
    }

    /// Stores its own memory and the organisms' as the script has left them.
    pub fn keep_memory(&self, frame: StackFrame) -> Result<(), String> {
        self.objects.memories.keep(frame, &self.world, &self.opened)?;
        if !self.memory.is_open() {
            return Ok(());
        }
        let mut world = self.world.borrow_mut();
        let changed = self.memory.changed(frame, world.memory_mut(), "world.memory", WORLD_MEMORY_LIMIT)?;
        changed.into_iter().for_each(|changed| changed.replace(world.memory_mut()));
        Ok(())
    }

    pub(super) fn world(&self) -> Ref<'_, WorldAccess<'a>> {
        self.world.borrow()
    }

    pub(super) fn with_world<Done>(&self, act: impl FnOnce(&mut WorldAccess) -> Done) -> Done {
        act(&mut self.world.borrow_mut())
    }

    /// As [`Self::with_world`], for a call that may be refused.
    pub(super) fn attempt<Done>(
        &self,
        act: impl FnOnce(&mut WorldAccess) -> Result<Done, Error>,
    ) -> Result<Done, String> {
        self.with_world(act).map_err(|error| error.to_string())
    }

    pub(super) fn memory_table(&self, frame: StackFrame) -> LuaRef {
        self.with_world(|world| self.memory.open(frame, world.memory_mut()))
    }

    pub(super) fn params(&self, frame: StackFrame) -> LuaRef {
        self.objects.params.get(frame, 0, self.world().context().params())
    }

    pub(super) fn tables(&self, frame: StackFrame) -> LuaRef {
        self.objects.params.get(frame, 1, &self.world().context().scenario().tables.all)
    }
}
