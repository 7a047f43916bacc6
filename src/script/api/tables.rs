//! The engine's tables in a machine: memory that a turn may change, and params and genes that it may only read.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::convert::ToLuau;
use super::memory;
use crate::organism::{ENTRY_BYTES, Gene, Table};
use crate::script::vm::{self, Frame, Kept, Lend, Push, Value, new_table};

/// A memory during one turn. It is converted only if the script asks for it.
pub(super) struct OpenMemory {
    place: Kept,
    is_open: Cell<bool>,
}

impl OpenMemory {
    #[inline]
    pub fn at(place: Kept) -> Self {
        Self { place, is_open: Cell::new(false) }
    }

    #[inline]
    pub fn open(&self, frame: Frame, stored: &Table) -> Kept {
        if !self.is_open.get() {
            self.place.set(frame, memory::to_luau(stored, false));
            self.is_open.set(true);
        }
        self.place
    }

    pub fn is_open(&self) -> bool {
        self.is_open.get()
    }

    pub fn replace(&self, table: vm::Table) {
        self.place.set(table.frame(), table);
        self.is_open.set(true);
    }

    /// The memory as the script has left it, unless that is as it was. Errors call it `name`.
    #[inline]
    pub fn changed(
        &self,
        frame: Frame,
        stored: &Table,
        name: &'static str,
        limit: u32,
    ) -> Result<Option<Table>, String> {
        if !self.is_open.get() {
            return Ok(None);
        }
        self.place.lend_table(frame, |table| {
            (!memory::holds(table, stored)).then(|| memory::read_memory(table, name, limit)).transpose()
        })
    }
}

/// Params, which are converted again only when they have been set.
pub(super) struct Params {
    place: Kept,
    held: RefCell<Option<Arc<Table>>>,
}

impl Params {
    pub fn new(frame: Frame) -> Self {
        Self { place: Kept::new(frame, Value::Nil), held: RefCell::new(None) }
    }

    #[inline]
    pub fn get(&self, frame: Frame, params: &Arc<Table>) -> Kept {
        if !self.held.borrow().as_ref().is_some_and(|held| Arc::ptr_eq(held, params)) {
            self.place.set(frame, memory::to_luau(params, true));
            self.held.replace(Some(Arc::clone(params)));
        }
        self.place
    }
}

/// A copy that cannot be changed, paid for by its size.
pub(super) struct ReadOnly<'t>(&'t Table);

impl<'t> ReadOnly<'t> {
    #[inline]
    pub fn of(table: &'t Table, frame: Frame) -> Self {
        frame.spend(table.bytes(1).unwrap_or(0) / ENTRY_BYTES);
        Self(table)
    }
}

impl ToLuau for ReadOnly<'_> {
    #[inline]
    fn to_luau(self) -> impl Push {
        memory::to_luau(self.0, true)
    }
}

/// A species' genes and one organism's values, as a table that cannot be changed.
pub(super) struct GeneTable<'g>(pub &'g [Gene], pub &'g [f64]);

impl ToLuau for GeneTable<'_> {
    #[inline]
    fn to_luau(self) -> impl Push {
        new_table(0, self.1.len(), move |table| {
            table.frame().spend(self.1.len());
            self.0.iter().zip(self.1).for_each(|(gene, &value)| table.set(gene.name.as_str(), value));
            table.freeze();
        })
    }
}
