//! What the built-ins pay for work that Luau does not count, and the hiding of addresses.

use super::budget::{BYTES_A_STEP, ENTRIES_A_STEP};
use crate::script::vm::{Answer, BuiltIn, Call, Value, Wrapper};

/// A wrapper that pays this many steps first.
macro_rules! paying {
    (|$call:pat_param| $steps:expr) => {
        Wrapper::new(|call, built_in| {
            let $call = &*call;
            metered(call, built_in, $steps)
        })
    };
}

/// Built-ins, and the wrapper that they get.
const WRAPPED: [(&str, Wrapper); 9] = [
    ("tostring string.format", Wrapper::new(without_addresses)),
    ("tonumber", paying!(|call| text_length(call, 1) / BYTES_A_STEP)),
    ("unpack string.byte string.char string.lower string.rep string.reverse string.sub string.upper", paying!(|_| 0)),
    ("string.find string.gmatch string.gsub string.match string.split", paying!(|call| search(call))),
    ("string.pack string.packsize string.unpack", paying!(|call| text_length(call, 1))),
    ("table.clear table.clone table.concat table.find table.sort", paying!(|call| list_length(call))),
    ("table.insert table.remove", paying!(|call| shift(call))),
    ("table.create table.unpack", paying!(|call| number(call, 1) as usize)),
    ("table.move", paying!(|call| (number(call, 3) - number(call, 2)) as usize)),
];

pub(super) fn wrappers() -> impl Iterator<Item = (&'static str, Wrapper)> {
    WRAPPED.into_iter().flat_map(|(names, wrapper)| names.split(' ').map(move |name| (name, wrapper)))
}

fn text_length(call: &Call, at: usize) -> usize {
    if let Value::Text(text) = call.argument(at) { text.len() } else { 0 }
}

fn list_length(call: &Call) -> usize {
    if let Value::Table(list) = call.argument(1) { list.length() } else { 0 }
}

/// An argument as a built-in would take it, which includes numbers in quotes.
fn number(call: &Call, at: usize) -> f64 {
    call.number(at).unwrap_or(0.0)
}

/// Runs the built-in, paying `steps` first and for the size of its results afterwards.
fn metered(call: &mut Call, built_in: BuiltIn, steps: usize) -> Answer {
    call.frame().spend(steps);
    let results = built_in.answer(call);
    let bytes: usize = (0..results).map(|back| text_length(call, call.count() - back)).sum();
    call.frame().spend(results / ENTRIES_A_STEP + bytes / BYTES_A_STEP);
    Ok(())
}

/// Inserting or removing moves the entries after the place.
fn shift(call: &Call) -> usize {
    let moved = if call.count() > 1 { list_length(call).saturating_sub(number(call, 2) as usize) } else { 0 };
    moved / ENTRIES_A_STEP
}

/// A search pays for its worst case, in which it scans the rest of the text from every place.
fn search(call: &Call) -> usize {
    let (text, pattern) = (text_length(call, 1), text_length(call, 2) + text_length(call, 3) + 1);
    (text.saturating_mul(text / 128 + 1)).saturating_mul(pattern) / BYTES_A_STEP
}

/// Turns tables and functions into a word, where Luau would show their addresses.
fn without_addresses(call: &mut Call, built_in: BuiltIn) -> Answer {
    let mut bytes = 0;
    for at in 1..=call.count() {
        match call.argument(at) {
            Value::Table(table) if !table.has_metamethod(c"__tostring") => call.replace_argument(at, "table"),
            Value::Function(_) => call.replace_argument(at, "function"),
            Value::Text(text) => bytes += text.len(),
            _ => {}
        }
    }
    metered(call, built_in, bytes / BYTES_A_STEP)
}
