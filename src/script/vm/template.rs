//! One small table that a machine copies quickly. The copies share its metatable, and still count as plain data.

use std::ffi::CStr;

use mlua_sys as ffi;

use super::frame::StackFrame;
use super::push::Push;
use super::registry::LuaRef;
use super::value::LuaTable;
use super::with_value::WithValue;

/// A copy of the machine's template, with these numbers set. It is a Luau error if there is none.
pub struct FromTemplate<const FIELDS: usize>(pub [(&'static CStr, f64); FIELDS]);

// SAFETY: the copy takes the template's place.
unsafe impl<const FIELDS: usize> Push for FromTemplate<FIELDS> {
    #[inline]
    unsafe fn push(self, frame: StackFrame) {
        let state = frame.state();
        if frame.meter.template_metatable.get().is_none() {
            frame.raise("the machine has no template");
        }
        // SAFETY: only `set_as_template` fills this place, with a table, and it has. Luau takes off each number.
        unsafe {
            LuaRef::template(frame).push(frame);
            ffi::lua_clonetable(state, -1);
            ffi::lua_replace(state, -2);
            for (name, number) in self.0 {
                ffi::lua_pushnumber(state, number);
                ffi::lua_rawsetfield(state, -2, name.as_ptr());
            }
        }
    }
}

impl LuaTable<'_> {
    /// Its metatable must be in place by now.
    pub fn set_as_template(self) {
        LuaRef::template(self.frame()).set(self.frame(), self);
        self.frame().meter.template_metatable.set(Some(self.metatable_address()));
    }

    /// Gives it the metatable that the template's copies have.
    pub fn use_template_metatable(self) {
        LuaRef::template(self.frame()).metatable().with_table(self.frame(), |metatable| metatable.attach_to(self));
    }

    /// Whether it has a metatable other than the template's.
    #[inline]
    pub fn has_own_metatable(self) -> bool {
        let address = self.metatable_address();
        address != 0 && Some(address) != self.frame().meter.template_metatable.get()
    }

    /// 0 if it has none.
    #[inline]
    pub(super) fn metatable_address(self) -> usize {
        // SAFETY: the position holds a table, and this pushes nothing.
        unsafe { ffi::lua_getmetatablepointer(self.frame().state(), self.0.at) }.addr()
    }
}
