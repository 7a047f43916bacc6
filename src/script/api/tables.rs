//! The engine's tables in a machine: params and genes, which a turn may only read.

use std::cell::RefCell;
use std::sync::Arc;

use super::convert::ToLuau;
use super::memory;
use crate::organism::{ENTRY_BYTES, Gene, Table};
use crate::script::vm::{LuaRef, LuaValue, Push, StackFrame, new_table};

/// Each owner's params, which are converted again only when they have been set.
#[derive(Default)]
pub(super) struct Params(RefCell<Vec<Option<Converted>>>);

type Converted = (LuaRef, Arc<Table>);

impl Params {
    #[inline]
    pub fn get(&self, frame: StackFrame, owner: usize, params: &Arc<Table>) -> LuaRef {
        let held = self.0.borrow().get(owner).and_then(|it| it.as_ref().map(|it| (it.0, Arc::ptr_eq(&it.1, params))));
        let place = match held {
            Some((place, true)) => return place,
            Some((place, false)) => place,
            None => LuaRef::new(frame, LuaValue::Nil),
        };
        place.set(frame, memory::to_luau(params, true));
        let mut all = self.0.borrow_mut();
        let length = all.len().max(owner + 1);
        all.resize(length, None);
        all[owner] = Some((place, Arc::clone(params)));
        place
    }
}

/// A copy that cannot be changed, charged by its size.
pub(super) struct ReadOnly<'t>(&'t Table);

impl<'t> ReadOnly<'t> {
    #[inline]
    pub fn of(table: &'t Table, frame: StackFrame) -> Self {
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
