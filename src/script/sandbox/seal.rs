//! Keeps one turn from leaving anything behind for the next. After a script's top level has run,
//! every table and buffer that it can reach is frozen, and every outer local that it may assign to is watched.

use rustc_hash::FxHashSet;

use crate::script::failure::Failure;
use crate::script::vm::{Answer, Frame, Globals, Kept, Lend, Push, Table, Value, Watched};

pub struct Seal {
    watched: Vec<Watched>,
}

impl Seal {
    /// Makes the value of `top_level`, which may add globals, and seals them with it.
    pub fn around(frame: Frame, top_level: impl Push) -> Result<(Self, Kept), String> {
        // The built-ins are frozen first. They assign to no outer local, so need no watching.
        let mut walk = Walk::default();
        // `_G` leads back to the globals, which must stay open for the top level.
        Globals.lend_table(frame, |globals| walk.noticed.insert(globals.address()));
        walk.finish(frame, false)?;

        let returned = Kept::new(frame, top_level);
        returned.lend(frame, |returned| walk.notice(frame, returned));
        walk.finish(frame, true)?;
        Globals.lend_table(frame, |globals| globals.freeze());
        Ok((Self { watched: walk.watched }, returned))
    }

    /// Puts back every file-level local that has changed, and reports the first.
    #[inline]
    pub fn restore(&self, frame: Frame) -> Option<Failure> {
        let mut changed = None;
        for local in &self.watched {
            if local.restore(frame) {
                changed.get_or_insert(local);
            }
        }
        changed.map(|local| Failure::assignment_to(local.name.as_deref()))
    }
}

/// A search through tables and functions. It keeps a queue, since they may nest to any depth.
#[derive(Default)]
struct Walk {
    noticed: FxHashSet<usize>,
    waiting: Vec<Kept>,
    watched: Vec<Watched>,
}

impl Walk {
    fn notice(&mut self, frame: Frame, value: Value) {
        let address = match value {
            Value::Table(table) => table.address(),
            Value::Function(function) => function.address(),
            Value::Coroutine(slot) | Value::Object(slot) => slot.address(),
            Value::Buffer(buffer) if !buffer.is_frozen() => {
                buffer.freeze();
                return self.waiting.push(Kept::new(frame, value));
            }
            _ => return,
        };
        if self.noticed.insert(address) {
            self.waiting.push(Kept::new(frame, value));
        }
    }

    fn notice_contents(&mut self, table: Table) -> Answer {
        let frame = table.frame();
        table.metatable().lend(frame, |metatable| self.notice(frame, metatable));
        table.each_entry(|key, value| {
            self.notice(frame, key);
            self.notice(frame, value);
            Ok(())
        })
    }

    /// Seals all that the globals reach, and all that has been noticed.
    fn finish(&mut self, frame: Frame, watches: bool) -> Answer {
        // The metatable of strings is reached through any string.
        "".metatable().lend(frame, |metatable| self.notice(frame, metatable));
        Globals.lend_table(frame, |globals| self.notice_contents(globals))?;
        while let Some(next) = self.waiting.pop() {
            next.lend(frame, |next| match next {
                Value::Table(table) => {
                    table.freeze();
                    self.notice_contents(table)
                }
                Value::Function(function) => {
                    let watched = Watched::locals_of(function, watches, |value| self.notice(frame, value));
                    self.watched.extend(watched);
                    Ok(())
                }
                Value::Object(_) => {
                    next.metatable().lend(frame, |metatable| self.notice(frame, metatable));
                    Ok(())
                }
                Value::Coroutine(_) => {
                    Err("a coroutine made at file level would carry one animal's turn over to the next; \
                                            make it inside the script's function, and keep what lasts in me.memory"
                        .to_owned())
                }
                _ => Ok(()),
            })?;
        }
        Ok(())
    }
}
