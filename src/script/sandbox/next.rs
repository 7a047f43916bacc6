//! `next`, which must find its place in the order of keys again on every call.
//!
//! Scanning every key finds even those added during a loop, but makes the loop quadratic. So a turn gets one budget's
//! worth of scans free. After that it is charged once for a sorted list of keys, and uses that.

use super::order::{SortKey, each_key, looped_over, sorted};
use crate::script::vm::{Call, CallResult, LuaRef, LuaTable, LuaValue, WithValue};

/// Nothing can be added to a frozen table, so it gets its list after only this many scans.
const SCANS_WHEN_FROZEN: f64 = 32.0;
/// A scan that costs fewer steps than this is as quick as a list.
const SHORT: usize = 16;
/// The scratch table's key for the free steps used. It also maps each table to its list, and its address to its scans.
const FREE_STEPS: &str = "free";

/// The key after the second argument, or the first key.
pub(super) fn next_key(call: &mut Call) -> CallResult {
    let last = if let LuaValue::Nil = call.argument(2) { None } else { Some(SortKey::of(Some(call.argument(2)))?) };
    let (frame, table) = (call.frame(), looped_over(call)?);
    let scratch = LuaRef::scratch(frame);
    let found = LuaRef::spare(frame);
    let is_listed = scratch.with_table(frame, |scratch| {
        scratch.get(table).with_value(frame, |list| {
            let LuaValue::Table(list) = list else { return false };
            let place = last.and_then(|last| place_after(last, list, table));
            match place {
                Some(place) => found.set(frame, list.get(place)),
                // The first and last call of a loop scan the table itself, which may have grown.
                None => scratch.set(table, LuaValue::Nil),
            }
            place.is_some()
        })
    });
    if is_listed {
        return call.returns(found);
    }
    let mut next = None;
    let steps = each_key(table, |key| {
        if Some(key) > last && next.is_none_or(|next| key < next) {
            next = Some(key);
        }
    })?;
    if last.is_some() {
        scratch.with_table(frame, |scratch| charge_for_scan(steps, table, scratch))?;
    } else {
        frame.spend(steps);
    }
    call.returns(next.map(SortKey::value))
}

fn charge_for_scan(steps: usize, table: LuaTable, scratch: LuaTable) -> CallResult {
    let free = scratch.number(FREE_STEPS).unwrap_or(0.0) as usize + steps;
    scratch.set(FREE_STEPS, free as f64);
    let scans = scratch.number(table.address() as f64).unwrap_or(0.0) + 1.0;
    scratch.set(table.address() as f64, if scans < SCANS_WHEN_FROZEN { scans } else { 0.0 });
    if free > table.frame().budget() as usize || (scans == SCANS_WHEN_FROZEN && steps >= SHORT && table.is_frozen()) {
        scratch.set(table, sorted(table)?);
    }
    Ok(())
}

/// The first place in the sorted `list` whose key is after `last`, and is still in `table`.
fn place_after(last: SortKey, list: LuaTable, table: LuaTable) -> Option<f64> {
    let (frame, end) = (list.frame(), list.length() + 1);
    let (mut low, mut high) = (1, end);
    while low < high {
        let middle = low.midpoint(high);
        let is_after =
            list.get(middle as f64).with_value(frame, |key| SortKey::of(Some(key)).is_ok_and(|key| key > last));
        if is_after { high = middle } else { low = middle + 1 }
    }
    let is_held = |&place: &f64| table.get(list.get(place)).with_value(frame, |value| !matches!(value, LuaValue::Nil));
    (low..end).map(|place| place as f64).inspect(|_| frame.spend(1)).find(is_held)
}
