//! `next`, which must find its place in the order of keys again on every call.
//!
//! Looking at every key finds even those that a loop adds on its way, but makes the loop quadratic.
//! So a turn does that free for a budget's worth. Then it pays once for a sorted list, and goes by that.

use super::order::{Key, each_key, looped_over, sorted};
use crate::script::vm::{Answer, Call, Kept, Lend, Table, Value};

/// Nothing can be added to a frozen table, so it gets its list after only this many looks.
const LOOKS_WHEN_FROZEN: f64 = 32.0;
/// A look that is worth fewer steps than this is as quick as a list.
const SHORT: usize = 16;
/// Where the scratch table counts the free steps. It has each list under its table, and the
/// count of looks under its address.
const FREE_STEPS: &str = "free";

/// The key after the second argument, or the first key.
pub(super) fn next_key(call: &mut Call) -> Answer {
    let last = if let Value::Nil = call.argument(2) { None } else { Some(Key::of(Some(call.argument(2)))?) };
    let (frame, table) = (call.frame(), looped_over(call)?);
    let scratch = Kept::scratch(frame);
    let found = Kept::spare(frame);
    let is_listed = scratch.lend_table(frame, |scratch| {
        scratch.get(table).lend(frame, |list| {
            let Value::Table(list) = list else { return false };
            let place = last.and_then(|last| place_after(last, list, table));
            match place {
                Some(place) => found.set(frame, list.get(place)),
                // A loop that begins or ends looks at the table itself, which may have grown.
                None => scratch.set(table, Value::Nil),
            }
            place.is_some()
        })
    });
    if is_listed {
        return call.answer(found);
    }
    let mut next = None;
    let steps = each_key(table, |key| {
        if Some(key) > last && next.is_none_or(|next| key < next) {
            next = Some(key);
        }
    })?;
    if last.is_some() {
        scratch.lend_table(frame, |scratch| pay_for_look(steps, table, scratch))?;
    } else {
        frame.spend(steps);
    }
    call.answer(next.map(Key::value))
}

fn pay_for_look(steps: usize, table: Table, scratch: Table) -> Answer {
    let free = scratch.number(FREE_STEPS).unwrap_or(0.0) as usize + steps;
    scratch.set(FREE_STEPS, free as f64);
    let looks = scratch.number(table.address() as f64).unwrap_or(0.0) + 1.0;
    scratch.set(table.address() as f64, if looks < LOOKS_WHEN_FROZEN { looks } else { 0.0 });
    if free > table.frame().budget() as usize || (looks == LOOKS_WHEN_FROZEN && steps >= SHORT && table.is_frozen()) {
        scratch.set(table, sorted(table)?);
    }
    Ok(())
}

/// The first place in the sorted `list` whose key is after `last`, and is still in `table`.
fn place_after(last: Key, list: Table, table: Table) -> Option<f64> {
    let (frame, end) = (list.frame(), list.length() + 1);
    let (mut low, mut high) = (1, end);
    while low < high {
        let middle = low.midpoint(high);
        let is_after = list.get(middle as f64).lend(frame, |key| Key::of(Some(key)).is_ok_and(|key| key > last));
        if is_after { high = middle } else { low = middle + 1 }
    }
    let is_held = |&place: &f64| table.get(list.get(place)).lend(frame, |value| !matches!(value, Value::Nil));
    (low..end).map(|place| place as f64).inspect(|_| frame.spend(1)).find(is_held)
}
