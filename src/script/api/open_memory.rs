//! A memory during one turn. It is converted only if the script asks for it, and a large table in it only when that
//! is read, or when the memory is looked at as a whole.

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;

use super::memory;
use crate::organism::{self, Key, Table};
use crate::script::vm::{self, Answer, Call, FILL_IN, Frame, Kept, Lend, Native, Value, new_table};

/// In bytes, as the limit on memory counts them. A smaller table is quicker to convert than to hold back.
const LARGE: usize = 512;

/// Positions among a memory's entries.
type Places = SmallVec<[usize; 2]>;

/// Where a machine has the memory of the turn in progress.
#[derive(Clone, Copy)]
pub(super) struct MemoryPlace {
    table: Kept,
    /// That of a memory with tables held back.
    metatable: Kept,
}

impl MemoryPlace {
    /// The two functions must call [`OpenMemory::fetch`] and [`OpenMemory::fill_in`].
    pub fn new(frame: Frame, fetch: Native, fill_in: Native) -> Self {
        let metatable = new_table(0, 3, |metatable| {
            for (name, function) in [("__index", fetch), ("__newindex", fetch), (FILL_IN, fill_in)] {
                metatable.set(name, function.named(name));
            }
            metatable.become_lazy_metatable();
        });
        Self { table: Kept::new(frame, Value::Nil), metatable: Kept::new(frame, metatable) }
    }
}

/// A memory that has changed: what the script had, and which entries of the old one it left alone.
pub struct Rewritten(Table, Places);

impl Rewritten {
    pub fn replace(self, memory: &mut Table) {
        memory.rewrite(self.0, &self.1);
    }
}

pub(super) struct OpenMemory {
    place: MemoryPlace,
    is_open: Cell<bool>,
    /// Whether the table in its place has the metatable.
    is_partial: Cell<bool>,
    held_back: RefCell<Places>,
}

impl OpenMemory {
    #[inline]
    pub fn at(place: MemoryPlace) -> Self {
        Self { place, is_open: Cell::new(false), is_partial: Cell::new(false), held_back: RefCell::default() }
    }

    #[inline]
    pub fn open(&self, frame: Frame, stored: &Table) -> Kept {
        if !self.is_open.get() {
            self.convert(frame, stored);
            self.is_open.set(true);
        }
        self.place.table
    }

    #[inline]
    fn convert(&self, frame: Frame, stored: &Table) {
        let is_large = |table: &Table| table.bytes(1).is_ok_and(|bytes| bytes >= LARGE);
        if !is_large(stored) {
            return self.place.table.set(frame, memory::to_luau(stored, false));
        }
        let is_held_back = |&at: &usize| match &stored.entries()[at] {
            // Luau reads metamethods directly, and the memory may be made a metatable.
            (Key::Name(name), organism::Value::Table(inner)) => !name.starts_with("__") && is_large(inner),
            _ => false,
        };
        let held_back: Places = (0..stored.entries().len()).filter(is_held_back).collect();
        self.place.table.set(frame, memory::without(stored, &held_back));
        if !held_back.is_empty() {
            self.place.metatable.lend_table(frame, |metatable| metatable.attach_to(self.place.table));
            self.is_partial.set(true);
        }
        self.held_back.replace(held_back);
    }

    /// Answers a read of a key that the table lacks, or does a write to one.
    pub fn fetch(&self, call: &Call, stored: &Table) -> Answer {
        let (Value::Table(table), key) = (call.argument(1), call.argument(2)) else { return Ok(()) };
        let place = if let Value::Text(name) = key { str::from_utf8(name).ok() } else { None };
        let place = place.and_then(|name| stored.place_of(name));
        let found = place.and_then(|place| self.held_back.borrow().binary_search(&place).ok());
        if call.count() > 2 {
            table.set(key, call.argument(3));
        } else if let Some(place) = place.filter(|_| found.is_some()) {
            memory::put(table, &stored.entries()[place], false);
        }
        found.into_iter().for_each(|at| _ = self.held_back.borrow_mut().remove(at));
        call.answer(table.get(key))
    }

    /// Gives the table all that is still held back.
    pub fn fill_in(&self, frame: Frame, stored: &Table) {
        if self.is_partial.replace(false) {
            self.place.table.lend_table(frame, |table| {
                self.held_back.take().into_iter().for_each(|at| memory::put(table, &stored.entries()[at], false));
                table.drop_metatable();
            });
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open.get()
    }

    pub fn replace(&self, table: vm::Table, stored: &Table) {
        // The script may still hold the old one.
        self.fill_in(table.frame(), stored);
        self.place.table.set(table.frame(), table);
        self.is_open.set(true);
    }

    /// The memory as the script has left it, unless that is as it was. Errors call it `name`. The turn must end here.
    #[inline]
    pub fn changed(
        &self,
        frame: Frame,
        stored: &Table,
        name: &'static str,
        limit: u32,
    ) -> Result<Option<Rewritten>, String> {
        if !self.is_open.get() {
            return Ok(None);
        }
        self.place.table.lend_table(frame, |table| {
            let mut kept = Places::new();
            if self.is_partial.get() {
                table.drop_metatable();
                kept.clone_from(&self.held_back.borrow());
            }
            if memory::holds(table, stored, kept.len()) {
                return Ok(None);
            }
            let bytes = kept.iter().map(|&at| stored.bytes_of_entry(at)).sum();
            memory::read_memory(table, name, limit, bytes).map(|read| Some(Rewritten(read, kept)))
        })
    }
}
