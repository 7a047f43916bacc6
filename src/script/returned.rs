//! What a script's top level returns: its function, or a table with that function and its declarations.

use super::vm::{Frame, Function, Kept, Lend, Value};

/// How many classes are searched for what a table inherits.
const MAX_ANCESTORS: usize = 16;

pub(super) struct Returned {
    pub value: Kept,
    pub think: Kept,
    /// The table that was returned, if any, and then each that it inherits from.
    pub lineage: Vec<Kept>,
}

impl Returned {
    pub fn new(frame: Frame, value: Kept) -> Result<Self, String> {
        let entry = |table: Kept, name: &str| table.lend_table(frame, |table| Kept::new(frame, table.get(name)));
        let is_table = |kept: &Kept| kept.lend(frame, |value| matches!(value, Value::Table(_)));
        let parent = |&table: &Kept| {
            let metatable = Some(Kept::new(frame, table.metatable())).filter(is_table)?;
            Some(entry(metatable, "__index")).filter(is_table)
        };
        let lineage: Vec<_> = std::iter::successors(Some(value).filter(is_table), parent).take(MAX_ANCESTORS).collect();
        let mut candidates = [value].into_iter().chain(lineage.iter().map(|&table| entry(table, "think")));
        let think = candidates.find(|think| think.lend(frame, |think| matches!(think, Value::Function(_)))).ok_or(
            "a script must end by returning a function, as in `return function(me) ... end`, \
             or a table with that function as `think`; a module is only for `require`",
        )?;
        Ok(Self { value, think, lineage })
    }

    /// Whether `think` is a method of the table that was returned.
    pub fn takes_self(&self, frame: Frame) -> bool {
        !self.lineage.is_empty()
            && self.think.lend(frame, |think| matches!(think, Value::Function(it) if is_method(it)))
    }
}

/// A function of a script's table is given one argument, so one that takes more is given the table first.
pub(super) fn is_method(function: Function) -> bool {
    function.parameters() > 1
}
