//! Keeps one turn from leaving anything behind for the next. After a script's top level has run, every table and buffer
//! that it can reach is frozen, and every upvalue that it may assign to is watched.

use rustc_hash::FxHashSet;

use crate::script::failure::{Failure, USE_MEMORY};
use crate::script::vm::{CallResult, Globals, LuaRef, LuaTable, LuaValue, Push, StackFrame, WatchedUpvalue, WithValue};

pub struct FrozenState {
    watched: Vec<WatchedUpvalue>,
}

impl FrozenState {
    /// Evaluates `top_level`, which may add globals, then freezes those and its result.
    pub fn after(frame: StackFrame, top_level: impl Push) -> Result<(Self, LuaRef), String> {
        // The built-ins are frozen first. They assign to no upvalue, so need no watching.
        let mut traversal = Traversal::default();
        // `_G` leads back to the globals, which must stay open for the top level.
        Globals.with_table(frame, |globals| traversal.seen.insert(globals.address()));
        traversal.finish(frame, false)?;

        let returned = LuaRef::new(frame, top_level);
        returned.with_value(frame, |returned| traversal.enqueue(frame, returned));
        traversal.finish(frame, true)?;
        Globals.with_table(frame, |globals| globals.freeze());
        Ok((Self { watched: traversal.watched }, returned))
    }

    /// Puts back every file-level local that has changed, and reports the first.
    #[inline]
    pub fn restore(&self, frame: StackFrame) -> Option<Failure> {
        let mut changed = None;
        for local in &self.watched {
            if local.restore(frame) {
                changed.get_or_insert(local);
            }
        }
        changed.map(|local| Failure::assignment_to(local.name.as_deref()))
    }
}

/// A traversal of tables and functions. It is not recursive, since they may nest to any depth.
#[derive(Default)]
struct Traversal {
    seen: FxHashSet<usize>,
    waiting: Vec<LuaRef>,
    watched: Vec<WatchedUpvalue>,
}

impl Traversal {
    fn enqueue(&mut self, frame: StackFrame, value: LuaValue) {
        let address = match value {
            LuaValue::Table(table) => table.address(),
            LuaValue::Function(function) => function.address(),
            LuaValue::Coroutine(slot) | LuaValue::Userdata(slot) => slot.address(),
            LuaValue::Buffer(buffer) if !buffer.is_frozen() => {
                buffer.freeze();
                return self.waiting.push(LuaRef::new(frame, value));
            }
            _ => return,
        };
        if self.seen.insert(address) {
            self.waiting.push(LuaRef::new(frame, value));
        }
    }

    fn enqueue_entries(&mut self, table: LuaTable) -> CallResult {
        let frame = table.frame();
        table.metatable().with_value(frame, |metatable| self.enqueue(frame, metatable));
        table.each_entry(|key, value| {
            self.enqueue(frame, key);
            self.enqueue(frame, value);
            Ok(())
        })
    }

    /// Freezes everything that the globals or the queued values reach.
    fn finish(&mut self, frame: StackFrame, watches: bool) -> CallResult {
        // The metatable of strings is reached through any string.
        "".metatable().with_value(frame, |metatable| self.enqueue(frame, metatable));
        Globals.with_table(frame, |globals| self.enqueue_entries(globals))?;
        while let Some(next) = self.waiting.pop() {
            next.with_value(frame, |next| match next {
                LuaValue::Table(table) => {
                    table.freeze();
                    self.enqueue_entries(table)
                }
                LuaValue::Function(function) => {
                    let watched = WatchedUpvalue::all_of(function, watches, |value| self.enqueue(frame, value));
                    self.watched.extend(watched);
                    Ok(())
                }
                LuaValue::Userdata(_) => {
                    next.metatable().with_value(frame, |metatable| self.enqueue(frame, metatable));
                    Ok(())
                }
                LuaValue::Coroutine(_) => {
                    Err(format!("a coroutine made at file level would carry state from one turn to the next; make it inside the script's function, and {USE_MEMORY}"))
                }
                _ => Ok(()),
            })?;
        }
        Ok(())
    }
}
