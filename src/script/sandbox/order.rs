//! One order for the keys of any table: numbers, then text, then false and true.

use std::cmp::Ordering;

use super::budget::ENTRIES_A_STEP;
use crate::script::arguments::describe;
use crate::script::vm::{Answer, Call, Push, Table, Value, called, new_table};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Key<'a> {
    Number(f64),
    Text(&'a [u8]),
    Flag(bool),
}

impl<'a> Key<'a> {
    #[inline]
    fn of(value: Option<Value<'a>>) -> Result<Self, String> {
        match value {
            Some(Value::Number(number)) => Ok(Self::Number(number)),
            Some(Value::Text(text)) => Ok(Self::Text(text)),
            Some(Value::Flag(flag)) => Ok(Self::Flag(flag)),
            _ => Err("a table can be looped over only if its keys are numbers, text or booleans; \
                      use an organism's id as the key"
                .to_owned()),
        }
    }

    fn value(self) -> Value<'a> {
        match self {
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text),
            Self::Flag(flag) => Value::Flag(flag),
        }
    }

    /// No key of a table is NaN.
    fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// A list, at a step of the budget for each entry.
#[inline]
pub fn list(entries: impl ExactSizeIterator<Item: Push>) -> impl Push {
    new_table(entries.len(), 0, |list| {
        list.frame().spend(entries.len());
        (1u32..).zip(entries).for_each(|(place, entry)| list.set(f64::from(place), entry));
    })
}

fn looped_over<'c>(call: &'c Call) -> Result<Table<'c>, String> {
    match call.argument(1) {
        Value::Table(table) => Ok(table),
        other => Err(format!("only a table can be looped over, not {}", describe(other))),
    }
}

/// Calls `visit` with each key, in no set order.
fn each_key<'a>(table: Table<'a>, mut visit: impl FnMut(Key<'a>)) -> Answer {
    let mut count = 0;
    table.each_key(|key| {
        count += 1;
        Key::of(key).map(&mut visit)
    })?;
    table.frame().spend(count / ENTRIES_A_STEP);
    Ok(())
}

/// Whether a table is a list that Luau already walks from 1 up.
fn is_list(table: Table) -> Result<bool, String> {
    let (mut place, mut is_list) = (0.0, true);
    each_key(table, |key| {
        place += 1.0;
        is_list &= key == Key::Number(place);
    })?;
    Ok(is_list)
}

/// A list of a table's keys.
pub(super) fn sorted_keys(call: &mut Call) -> Answer {
    let mut keys = Vec::new();
    each_key(looped_over(call)?, |key| keys.push(key))?;
    call.frame().spend(keys.len());
    keys.sort_unstable_by(Key::order);
    call.answer(list(keys.into_iter().map(Key::value)))
}

/// The key after the second argument, or the first key.
pub(super) fn next_key(call: &mut Call) -> Answer {
    let last = if let Value::Nil = call.argument(2) { None } else { Some(Key::of(Some(call.argument(2)))?) };
    let mut next = None;
    each_key(looped_over(call)?, |key| {
        if Some(key) > last && next.is_none_or(|next| key < next) {
            next = Some(key);
        }
    })?;
    call.answer(next.map(Key::value))
}

/// Stands round what every `for .. in` loops over. It hands a table that is no list to `pairs`, which it holds.
pub(super) fn in_order(call: &mut Call) -> Answer {
    if let Value::Table(table) = call.argument(1)
        && !table.has_metamethod(c"__iter")
        && !table.has_metamethod(c"__call")
        && !is_list(table)?
    {
        return call.answer(called(call.held(), table));
    }
    call.answer_with_arguments()
}
