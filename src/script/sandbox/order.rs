//! One order for the keys of any table: numbers, then text, then false and true.

use std::cmp::Ordering;

use super::budget::ENTRIES_A_STEP;
use crate::script::arguments::describe;
use crate::script::vm::{Answer, Call, Push, Table, Value, called, new_table};

/// How many of a table's entries `print` shows.
const MAX_SHOWN: usize = 20;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Key<'a> {
    Number(f64),
    Text(&'a [u8]),
    Flag(bool),
}

impl<'a> Key<'a> {
    #[inline]
    pub fn of(value: Option<Value<'a>>) -> Result<Self, String> {
        match value {
            Some(Value::Number(number)) => Ok(Self::Number(number)),
            Some(Value::Text(text)) => Ok(Self::Text(text)),
            Some(Value::Flag(flag)) => Ok(Self::Flag(flag)),
            _ => Err("a table can be looped over only if its keys are numbers, text or booleans, since others \
                      would come in the order of their addresses; use an organism's id as the key"
                .to_owned()),
        }
    }

    pub fn value(self) -> Value<'a> {
        match self {
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text),
            Self::Flag(flag) => Value::Flag(flag),
        }
    }

    /// No key of a table is NaN.
    pub fn order(&self, other: &Self) -> Ordering {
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

pub(super) fn looped_over<'c>(call: &'c Call) -> Result<Table<'c>, String> {
    match call.argument(1) {
        Value::Table(table) => {
            table.fill_in();
            Ok(table)
        }
        other => Err(format!("only a table can be looped over, not {}", describe(other))),
    }
}

/// Calls `visit` with each key, in no set order, and says how many steps that is worth.
pub(super) fn each_key<'a>(table: Table<'a>, mut visit: impl FnMut(Key<'a>)) -> Result<usize, String> {
    let mut count = 0;
    table.each_key(|key| {
        count += 1;
        Key::of(key).map(&mut visit)
    })?;
    Ok(count / ENTRIES_A_STEP)
}

/// Whether a table is a list that Luau already walks from 1 up.
fn is_list(table: Table) -> Result<bool, String> {
    let (mut place, mut is_list) = (0.0, true);
    let steps = each_key(table, |key| {
        place += 1.0;
        is_list &= key == Key::Number(place);
    })?;
    table.frame().spend(steps);
    Ok(is_list)
}

pub(super) fn sorted(table: Table<'_>) -> Result<impl Push, String> {
    let mut keys = Vec::new();
    let steps = each_key(table, |key| keys.push(key))?;
    table.frame().spend(steps + keys.len());
    keys.sort_unstable_by(Key::order);
    Ok(list(keys.into_iter().map(Key::value)))
}

/// A list of a table's keys.
pub(super) fn sorted_keys(call: &mut Call) -> Answer {
    call.answer(sorted(looped_over(call)?)?)
}

/// The first few keys of a table that have an order, and whether it has more. Nothing if the table
/// has a `__tostring` to show itself by.
pub(super) fn keys_to_show(call: &mut Call) -> Answer {
    let (table, mut keys, mut count) = (looped_over(call)?, Vec::new(), 0);
    if table.has_metamethod(c"__tostring") {
        return Ok(());
    }
    table.each_key(|key| {
        count += 1;
        keys.extend(Key::of(key).ok());
        Answer::Ok(())
    })?;
    call.frame().spend(count / ENTRIES_A_STEP);
    if keys.len() > MAX_SHOWN {
        keys.select_nth_unstable_by(MAX_SHOWN, Key::order);
        keys.truncate(MAX_SHOWN);
    }
    keys.sort_unstable_by(Key::order);
    call.answer((list(keys.iter().map(|key| key.value())), count > keys.len()))
}

/// Stands round what every `for .. in` loops over. It hands a table that is no list to `pairs`, which it holds.
pub(super) fn in_order(call: &mut Call) -> Answer {
    if let Value::Table(table) = call.argument(1)
        && !table.has_metamethod(c"__iter")
        && !table.has_metamethod(c"__call")
        && !is_list(looped_over(call)?)?
    {
        return call.answer(called(call.held(), table));
    }
    call.answer_with_arguments()
}
