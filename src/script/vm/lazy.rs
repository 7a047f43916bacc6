//! Lazy tables, whose metatable supplies some entries only when they are read. Whatever looks at a table without its
//! metatable, or at the metatable itself, must fill it in first, so that no script can tell.

use super::push::called;
use super::value::LuaTable;
use super::with_value::WithValue;

/// The metamethod that gives a lazy table all its entries, and takes its metatable away.
pub const FILL_IN: &str = "__fill_in";

impl LuaTable<'_> {
    /// Makes this the metatable of the machine's lazy tables. It must be kept, and have a [`FILL_IN`].
    pub fn set_as_lazy_metatable(self) {
        self.frame().meter.lazy_metatable.set(Some(self.address()));
    }

    /// If it is lazy, makes it a plain table.
    #[inline]
    pub fn fill_in(self) {
        if Some(self.metatable_address()) == self.frame().meter.lazy_metatable.get() {
            called(self.metamethod(FILL_IN), self).with_value(self.frame(), |_| ());
        }
    }
}
