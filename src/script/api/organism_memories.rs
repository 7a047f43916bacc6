//! Organisms' memories during a turn of the world's script. Each is converted when it is first asked for, and stored
//! again as the turn ends.

use std::cell::RefCell;

use super::memory;
use crate::behaviour::{WorldAccess, WorldContext};
use crate::organism::{ENTRY_BYTES, Id, Memory, Table};
use crate::script::vm::{LuaRef, LuaTable, LuaValue, StackFrame, WithValue, new_table};

/// Whose memories the turn has converted, in order.
pub(super) type Opened = RefCell<Vec<Id>>;

/// A machine's table of those memories, by id.
#[derive(Clone, Copy)]
pub(super) struct OrganismMemories(LuaRef);

fn key(id: Id) -> f64 {
    id.get() as f64
}

impl OrganismMemories {
    pub fn new(frame: StackFrame) -> Self {
        Self(LuaRef::new(frame, LuaValue::Nil))
    }

    /// Calls `fill` with the table, unless that has an entry for `id`.
    fn open_with(self, frame: StackFrame, id: Id, opened: &Opened, fill: impl FnOnce(LuaTable)) {
        if opened.borrow().is_empty() {
            self.0.set(frame, new_table(0, 0, |_| ()));
        }
        self.0.with_table(frame, |all| {
            if all.get(key(id)).with_value(frame, |held| matches!(held, LuaValue::Nil)) {
                fill(all);
                opened.borrow_mut().push(id);
            }
        });
    }

    /// The one table that stands for this memory until the turn ends. A plant's is empty, and cannot be changed.
    pub fn open(self, frame: StackFrame, id: Id, context: &dyn WorldContext, opened: &Opened) -> LuaRef {
        self.open_with(frame, id, opened, |all| match context.organism(id).and_then(|it| it.component::<Memory>()) {
            Some(stored) => {
                frame.spend(stored.0.bytes(1).unwrap_or(0) / ENTRY_BYTES);
                all.set(key(id), memory::to_luau(&stored.0, false));
            }
            None => all.set(key(id), memory::to_luau(&Table::new(), true)),
        });
        let found = LuaRef::spare(frame);
        self.0.with_table(frame, |all| found.set(frame, all.get(key(id))));
        found
    }

    pub fn replace(self, id: Id, table: LuaTable, opened: &Opened) {
        self.open_with(table.frame(), id, opened, |all| all.set(key(id), table));
        self.0.with_table(table.frame(), |all| all.set(key(id), table));
    }

    /// Stores each changed memory whose owner is alive. The turn must end here.
    pub fn keep(self, frame: StackFrame, world: &RefCell<WorldAccess>, opened: &Opened) -> Result<(), String> {
        let limit = world.borrow().context().scenario().rules().memory_limit;
        let keep = |id: Id, table: LuaTable| {
            if world.borrow_mut().organism_memory_mut(id).is_none_or(|stored| memory::is_unchanged(table, stored, 0)) {
                return Ok(());
            }
            // Reading may fill in a part of the world's own memory, so the world is not borrowed meanwhile.
            let read =
                memory::read_memory(table, "memory", limit, 0).map_err(|cause| format!("organism {id}'s {cause}"))?;
            if let Some(stored) = world.borrow_mut().organism_memory_mut(id) {
                *stored = read;
            }
            Ok(())
        };
        let mut opened = opened.take().into_iter();
        let kept = opened.try_for_each(|id| {
            self.0.with_table(frame, |all| all.get(key(id)).with_table(frame, |table| keep(id, table)))
        });
        self.0.set(frame, LuaValue::Nil);
        kept
    }
}
