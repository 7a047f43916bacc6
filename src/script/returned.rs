//! What a script's top level returns: its function, or a table with that function and its declarations.

use super::vm::{Function, LuaRef, LuaValue, StackFrame, WithValue};

/// How many classes are searched for inherited members.
const MAX_ANCESTORS: usize = 16;

pub(super) struct Returned {
    pub value: LuaRef,
    pub think: LuaRef,
    /// The table that was returned, if any, and then each that it inherits from.
    pub classes: Vec<LuaRef>,
}

impl Returned {
    pub fn new(frame: StackFrame, value: LuaRef) -> Result<Self, String> {
        let entry = |table: LuaRef, name: &str| table.with_table(frame, |table| LuaRef::new(frame, table.get(name)));
        let is_table = |reference: &LuaRef| reference.with_value(frame, |value| matches!(value, LuaValue::Table(_)));
        let parent = |&table: &LuaRef| {
            let metatable = Some(LuaRef::new(frame, table.metatable())).filter(is_table)?;
            Some(entry(metatable, "__index")).filter(is_table)
        };
        let classes: Vec<_> = std::iter::successors(Some(value).filter(is_table), parent).take(MAX_ANCESTORS).collect();
        let mut candidates = [value].into_iter().chain(classes.iter().map(|&table| entry(table, "think")));
        let think =
            candidates.find(|think| think.with_value(frame, |think| matches!(think, LuaValue::Function(_)))).ok_or(
                "a script must end by returning a function, as in `return function(me) ... end`, \
             or a table with that function as `think`; a module is only for `require`",
            )?;
        Ok(Self { value, think, classes })
    }

    /// Whether `think` is a method of the table that was returned.
    pub fn takes_self(&self, frame: StackFrame) -> bool {
        !self.classes.is_empty()
            && self.think.with_value(frame, |think| matches!(think, LuaValue::Function(it) if is_method(it)))
    }
}

/// Callbacks take one argument, so a function with more parameters is a method, and gets its table as `self`.
pub(super) fn is_method(function: Function) -> bool {
    function.parameters() > 1
}
