//! A memory during one turn. It is converted only if the script asks for it, and a large table in it only when that
//! is read, or when the memory is looked at as a whole.

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;

use super::memory;
use crate::organism::{self, Key, Table};
use crate::script::vm::{
    Call, CallResult, FILL_IN, LuaRef, LuaTable, LuaValue, Native, StackFrame, WithValue, new_table,
};

/// In bytes, as the limit on memory counts them. A smaller table is quicker to convert than to defer.
const LARGE: usize = 512;

/// Indices into a memory's entries.
type Indices = SmallVec<[usize; 2]>;

/// A machine's references to the current turn's memory.
#[derive(Clone, Copy)]
pub(super) struct MemoryRefs {
    table: LuaRef,
    /// The metatable of a memory with deferred entries.
    metatable: LuaRef,
}

impl MemoryRefs {
    /// The two functions must call [`LazyMemory::fetch`] and [`LazyMemory::fill_in`].
    pub fn new(frame: StackFrame, fetch: Native, fill_in: Native) -> Self {
        let metatable = new_table(0, 3, |metatable| {
            for (name, function) in [("__index", fetch), ("__newindex", fetch), (FILL_IN, fill_in)] {
                metatable.set(name, function.named(name));
            }
            metatable.set_as_lazy_metatable();
        });
        Self { table: LuaRef::new(frame, LuaValue::Nil), metatable: LuaRef::new(frame, metatable) }
    }
}

/// A changed memory: the entries read back from Luau, and the indices of the old entries that were never converted.
pub struct MemoryUpdate(Table, Indices);

impl MemoryUpdate {
    pub fn replace(self, memory: &mut Table) {
        memory.rewrite(self.0, &self.1);
    }
}

pub(super) struct LazyMemory {
    refs: MemoryRefs,
    is_open: Cell<bool>,
    /// Whether the table has the lazy metatable.
    is_partial: Cell<bool>,
    deferred: RefCell<Indices>,
}

impl LazyMemory {
    #[inline]
    pub fn at(refs: MemoryRefs) -> Self {
        Self { refs, is_open: Cell::new(false), is_partial: Cell::new(false), deferred: RefCell::default() }
    }

    #[inline]
    pub fn open(&self, frame: StackFrame, stored: &Table) -> LuaRef {
        if !self.is_open.get() {
            self.convert(frame, stored);
            self.is_open.set(true);
        }
        self.refs.table
    }

    #[inline]
    fn convert(&self, frame: StackFrame, stored: &Table) {
        let is_large = |table: &Table| table.bytes(1).is_ok_and(|bytes| bytes >= LARGE);
        if !is_large(stored) {
            return self.refs.table.set(frame, memory::to_luau(stored, false));
        }
        let is_deferred = |&at: &usize| match &stored.entries()[at] {
            // Luau reads metamethods directly, and the memory may be made a metatable.
            (Key::Name(name), organism::Value::Table(inner)) => !name.starts_with("__") && is_large(inner),
            _ => false,
        };
        let deferred: Indices = (0..stored.entries().len()).filter(is_deferred).collect();
        self.refs.table.set(frame, memory::without(stored, &deferred));
        if !deferred.is_empty() {
            self.refs.metatable.with_table(frame, |metatable| metatable.attach_to(self.refs.table));
            self.is_partial.set(true);
        }
        self.deferred.replace(deferred);
    }

    /// `__index` and `__newindex`: reads or writes a key that the table lacks.
    pub fn fetch(&self, call: &Call, stored: &Table) -> CallResult {
        let (LuaValue::Table(table), key) = (call.argument(1), call.argument(2)) else { return Ok(()) };
        let place = if let LuaValue::Text(name) = key { str::from_utf8(name).ok() } else { None };
        let place = place.and_then(|name| stored.index_of(name));
        let found = place.and_then(|place| self.deferred.borrow().binary_search(&place).ok());
        if call.count() > 2 {
            table.set(key, call.argument(3));
        } else if let Some(place) = place.filter(|_| found.is_some()) {
            memory::put(table, &stored.entries()[place], false);
        }
        found.into_iter().for_each(|at| _ = self.deferred.borrow_mut().remove(at));
        call.returns(table.get(key))
    }

    /// Converts every entry that is still deferred.
    pub fn fill_in(&self, frame: StackFrame, stored: &Table) {
        if self.is_partial.replace(false) {
            self.refs.table.with_table(frame, |table| {
                self.deferred.take().into_iter().for_each(|at| memory::put(table, &stored.entries()[at], false));
                table.drop_metatable();
            });
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open.get()
    }

    pub fn replace(&self, table: LuaTable, stored: &Table) {
        // The script may still hold the old one.
        self.fill_in(table.frame(), stored);
        self.refs.table.set(table.frame(), table);
        self.is_open.set(true);
    }

    /// The new memory, if the script has changed it. Errors call it `name`. The turn must end here.
    #[inline]
    pub fn changed(
        &self,
        frame: StackFrame,
        stored: &Table,
        name: &'static str,
        limit: u32,
    ) -> Result<Option<MemoryUpdate>, String> {
        if !self.is_open.get() {
            return Ok(None);
        }
        self.refs.table.with_table(frame, |table| {
            let mut unchanged = Indices::new();
            if self.is_partial.get() {
                table.drop_metatable();
                unchanged.clone_from(&self.deferred.borrow());
            }
            if memory::is_unchanged(table, stored, unchanged.len()) {
                return Ok(None);
            }
            let bytes = unchanged.iter().map(|&at| stored.bytes_of_entry(at)).sum();
            memory::read_memory(table, name, limit, bytes).map(|read| Some(MemoryUpdate(read, unchanged)))
        })
    }
}
