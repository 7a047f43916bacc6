//! One order for the keys of any table: numbers, then text, then false and true.

use std::cmp::Ordering;

use super::budget::ENTRIES_PER_STEP;
use crate::script::arguments::describe;
use crate::script::vm::{Call, CallResult, LuaTable, LuaValue, Push, called, new_table};

/// How many of a table's entries `print` shows.
const MAX_SHOWN: usize = 20;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum SortKey<'a> {
    Number(f64),
    Text(&'a [u8]),
    Flag(bool),
}

impl<'a> SortKey<'a> {
    #[inline]
    pub fn of(value: Option<LuaValue<'a>>) -> Result<Self, String> {
        match value {
            Some(LuaValue::Number(number)) => Ok(Self::Number(number)),
            Some(LuaValue::Text(text)) => Ok(Self::Text(text)),
            Some(LuaValue::Flag(flag)) => Ok(Self::Flag(flag)),
            _ => Err("a table can be looped over only if its keys are numbers, text or booleans, since others \
                      would come in the order of their addresses; use an organism's id as the key"
                .to_owned()),
        }
    }

    pub fn value(self) -> LuaValue<'a> {
        match self {
            Self::Number(number) => LuaValue::Number(number),
            Self::Text(text) => LuaValue::Text(text),
            Self::Flag(flag) => LuaValue::Flag(flag),
        }
    }

    /// No key of a table is NaN.
    pub fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// A list, which costs one step per entry.
#[inline]
pub fn list(entries: impl ExactSizeIterator<Item: Push>) -> impl Push {
    new_table(entries.len(), 0, |list| {
        list.frame().spend(entries.len());
        (1u32..).zip(entries).for_each(|(place, entry)| list.set(f64::from(place), entry));
    })
}

pub(super) fn looped_over<'c>(call: &'c Call) -> Result<LuaTable<'c>, String> {
    match call.argument(1) {
        LuaValue::Table(table) => {
            table.fill_in();
            Ok(table)
        }
        other => Err(format!("only a table can be looped over, not {}", describe(other))),
    }
}

/// Calls `visit` with each key, in no set order, and returns the cost in steps.
pub(super) fn each_key<'a>(table: LuaTable<'a>, mut visit: impl FnMut(SortKey<'a>)) -> Result<usize, String> {
    let mut count = 0;
    table.each_key(|key| {
        count += 1;
        SortKey::of(key).map(&mut visit)
    })?;
    Ok(count / ENTRIES_PER_STEP)
}

/// Whether a table is a list that Luau already walks from 1 up.
fn is_list(table: LuaTable) -> Result<bool, String> {
    let (mut place, mut is_list) = (0.0, true);
    let steps = each_key(table, |key| {
        place += 1.0;
        is_list &= key == SortKey::Number(place);
    })?;
    table.frame().spend(steps);
    Ok(is_list)
}

pub(super) fn sorted(table: LuaTable<'_>) -> Result<impl Push, String> {
    let mut keys = Vec::new();
    let steps = each_key(table, |key| keys.push(key))?;
    table.frame().spend(steps + keys.len());
    keys.sort_unstable_by(SortKey::order);
    Ok(list(keys.into_iter().map(SortKey::value)))
}

/// A list of a table's keys.
pub(super) fn sorted_keys(call: &mut Call) -> CallResult {
    call.returns(sorted(looped_over(call)?)?)
}

/// The first few keys of a table that have an order, and whether it has more. Nothing if the table has a `__tostring`
/// metamethod.
pub(super) fn keys_to_show(call: &mut Call) -> CallResult {
    let (table, mut keys, mut count) = (looped_over(call)?, Vec::new(), 0);
    if table.has_metamethod(c"__tostring") {
        return Ok(());
    }
    table.each_key(|key| {
        count += 1;
        keys.extend(SortKey::of(key).ok());
        CallResult::Ok(())
    })?;
    call.frame().spend(count / ENTRIES_PER_STEP);
    if keys.len() > MAX_SHOWN {
        keys.select_nth_unstable_by(MAX_SHOWN, SortKey::order);
        keys.truncate(MAX_SHOWN);
    }
    keys.sort_unstable_by(SortKey::order);
    call.returns((list(keys.iter().map(|key| key.value())), count > keys.len()))
}

/// Wraps the operand of every `for .. in`. A table that is not a list goes to `pairs`, its upvalue.
pub(super) fn in_order(call: &mut Call) -> CallResult {
    if let LuaValue::Table(table) = call.argument(1)
        && !table.has_metamethod(c"__iter")
        && !table.has_metamethod(c"__call")
        && !is_list(looped_over(call)?)?
    {
        return call.returns(called(call.upvalue(), table));
    }
    call.returns_arguments()
}
