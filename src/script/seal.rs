//! Keeps one turn from leaving anything behind for the next. After a script's top level has run,
//! every table that it can reach is frozen, and every outer local that it may assign to is watched.

use std::ffi::c_int;

use rustc_hash::FxHashSet;

use super::source::ScriptSource;
use super::stack::{GLOBALS, Item, Kept, Stack};

/// One outer local of one function, with the value that it must keep.
struct Watched {
    function: Kept,
    number: c_int,
    value: Kept,
}

pub(super) struct Seal {
    watched: Vec<Watched>,
}

impl Seal {
    /// Runs `top_level`, which may add globals, and seals them with the value that it pushes.
    pub fn around(stack: Stack, source: &ScriptSource, top_level: impl FnOnce()) -> Result<(Self, Kept), String> {
        // The built-ins are frozen first. They assign to no outer local, so need no watching.
        let mut walk = Walk::default();
        walk.notice_globals(stack)?;
        walk.finish(stack, source)?;
        walk.watched.clear();

        top_level();
        walk.notice(stack, -1);
        let returned = stack.keep();
        walk.notice_globals(stack)?;
        walk.finish(stack, source)?;
        stack.freeze(GLOBALS);
        Ok((Self { watched: walk.watched }, returned))
    }

    /// Puts back every file-level local that has changed, and names the first.
    #[inline]
    pub fn restore(&self, stack: Stack) -> Option<String> {
        let mut changed = None;
        for &Watched { function, number, value } in &self.watched {
            stack.push_kept(function);
            let name = stack.push_upvalue(-1, number);
            stack.push_kept(value);
            let is_same = match (stack.item(-1), stack.item(-2)) {
                (Item::Number(old), Item::Number(new)) => old.to_bits() == new.to_bits(),
                _ => stack.are_same(-1, -2),
            };
            if is_same {
                stack.pop(3);
            } else {
                stack.set_upvalue(-3, number);
                changed.get_or_insert_with(|| name.unwrap_or_default().to_string_lossy().into_owned());
                stack.pop(2);
            }
        }
        changed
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
    fn notice(&mut self, stack: Stack, at: c_int) {
        if matches!(stack.item(at), Item::Table | Item::Function) && self.noticed.insert(stack.address(at)) {
            stack.push_copy(at);
            self.waiting.push(stack.keep());
        }
    }

    fn notice_globals(&mut self, stack: Stack) -> Result<(), String> {
        // The metatable of strings is reached through any string.
        stack.push_text(b"");
        self.notice_metatable(stack);
        stack.push_copy(GLOBALS);
        self.notice_contents(stack)?;
        stack.pop(2);
        Ok(())
    }

    fn notice_metatable(&mut self, stack: Stack) {
        if stack.push_metatable(-1) {
            self.notice(stack, -1);
            stack.pop(1);
        }
    }

    fn notice_contents(&mut self, stack: Stack) -> Result<(), String> {
        self.notice_metatable(stack);
        stack.each_entry(stack.top(), || {
            self.notice(stack, -2);
            self.notice(stack, -1);
            Ok(())
        })
    }

    fn finish(&mut self, stack: Stack, source: &ScriptSource) -> Result<(), String> {
        while let Some(next) = self.waiting.pop() {
            stack.push_kept(next);
            if stack.item(-1) == Item::Table {
                stack.freeze(-1);
                self.notice_contents(stack)?;
            } else {
                for (number, name) in (1..).map_while(|number| Some((number, stack.push_upvalue(-1, number)?))) {
                    self.notice(stack, -1);
                    if source.may_assign(&name.to_string_lossy()) {
                        self.watched.push(Watched { function: next, number, value: stack.keep() });
                    } else {
                        stack.pop(1);
                    }
                }
            }
            stack.pop(1);
        }
        Ok(())
    }
}
