//! Wrappers that charge for work that Luau does not count, and hide addresses, points' metatable and lazy tables.

use super::budget::{BYTES_PER_STEP, ENTRIES_PER_STEP};
use crate::script::vm::{BuiltIn, Call, CallResult, LuaValue, Wrapper};

/// A wrapper that charges this many steps first.
macro_rules! charging {
    (|$call:pat_param| $steps:expr) => {
        Wrapper::new(|call, built_in| {
            let $call = &*call;
            metered(call, built_in, $steps)
        })
    };
}

/// How many bytes of a pattern can be compared in the time that a search advances by one byte.
const BYTES_PER_COMPARISON: usize = 128;

const WRAPPED: &[(&str, Wrapper)] = &[
    ("tostring string.format", Wrapper::new(without_addresses)),
    ("getmetatable", Wrapper::new(own_metatable)),
    ("tonumber", charging!(|call| text(call, 1).len() / BYTES_PER_STEP)),
    ("unpack string.byte string.char string.lower string.rep string.reverse string.sub string.upper", charging!(|_| 0)),
    ("string.find", Wrapper::new(find_in_text)),
    ("string.match", charging!(|call| slow_pattern(call))),
    ("string.gmatch string.gsub", charging!(|call| slow_pattern(call).max(text(call, 1).len() / BYTES_PER_STEP))),
    ("string.split", charging!(|call| text(call, 1).len().saturating_mul(text(call, 2).len() + 1) / BYTES_PER_STEP)),
    ("string.pack string.packsize string.unpack", charging!(|call| text(call, 1).len())),
    ("rawget rawset setmetatable table.freeze", Wrapper::new(|call, built_in| on_whole_table(call, built_in, 0))),
    ("table.clear table.clone", Wrapper::new(|call, built_in| on_whole_table(call, built_in, list_length(call)))),
    ("table.sort", charging!(|call| list_length(call))),
    ("table.concat", charging!(|call| list_length(call).min(span(call, 3).unwrap_or(usize::MAX)))),
    ("table.find", Wrapper::new(find_in_list)),
    ("table.insert", charging!(|call| if call.count() > 2 { shift(call) } else { 0 })),
    ("table.remove", charging!(|call| if call.count() > 1 { shift(call) } else { 0 })),
    ("table.create table.unpack", charging!(|call| number(call, 1) as usize)),
    ("table.move", charging!(|call| (number(call, 3) - number(call, 2)) as usize)),
    ("utf8.char utf8.codepoint buffer.readstring buffer.tostring", charging!(|_| 0)),
    ("utf8.len", charging!(|call| text(call, 1).len().min(span(call, 2).unwrap_or(usize::MAX)) / BYTES_PER_STEP)),
    ("utf8.offset", charging!(|call| text(call, 1).len().min(number(call, 2).abs() as usize) / BYTES_PER_STEP)),
    ("buffer.create", charging!(|call| number(call, 1) as usize / BYTES_PER_STEP)),
    ("buffer.fromstring", charging!(|call| text(call, 1).len() / BYTES_PER_STEP)),
    (
        "buffer.writei8 buffer.writeu8 buffer.writei16 buffer.writeu16 buffer.writei32 buffer.writeu32 \
         buffer.writef32 buffer.writef64 buffer.writebits",
        Wrapper::new(|call, built_in| write(call, built_in, 0)),
    ),
    (
        "buffer.writestring",
        Wrapper::new(|call, built_in| write(call, built_in, count_or(call, 4, text(call, 3).len()))),
    ),
    ("buffer.fill", Wrapper::new(|call, built_in| write(call, built_in, count_or(call, 4, buffer_length(call, 1))))),
    ("buffer.copy", Wrapper::new(|call, built_in| write(call, built_in, count_or(call, 5, buffer_length(call, 3))))),
];

pub(super) fn wrappers() -> impl Iterator<Item = (&'static str, Wrapper)> {
    WRAPPED.iter().flat_map(|&(names, wrapper)| names.split(' ').map(move |name| (name, wrapper)))
}

fn text<'c>(call: &'c Call, at: usize) -> &'c [u8] {
    if let LuaValue::Text(text) = call.argument(at) { text } else { b"" }
}

fn buffer_length(call: &Call, at: usize) -> usize {
    if let LuaValue::Buffer(buffer) = call.argument(at) { buffer.length() } else { 0 }
}

fn list_length(call: &Call) -> usize {
    if let LuaValue::Table(list) = call.argument(1) { list.length() } else { 0 }
}

/// An argument as a built-in would take it, which includes numbers in quotes.
fn number(call: &Call, at: usize) -> f64 {
    call.number(at).unwrap_or(0.0)
}

fn count_or(call: &Call, at: usize, default: usize) -> usize {
    call.number(at).map_or(default, |count| count as usize)
}

/// How many places lie from one argument to the next, if both are given and count from the start.
fn span(call: &Call, at: usize) -> Option<usize> {
    let (first, last) = (call.number(at)?, call.number(at + 1)?);
    (last >= 0.0).then_some((last - first + 1.0) as usize)
}

/// Runs the built-in, charging `steps` first and for the size of its results afterwards.
fn metered(call: &mut Call, built_in: BuiltIn, steps: usize) -> CallResult {
    call.frame().spend(steps);
    let results = built_in.run(call);
    let bytes: usize = (0..results).map(|back| text(call, call.count() - back).len()).sum();
    call.frame().spend(results / ENTRIES_PER_STEP + bytes / BYTES_PER_STEP);
    Ok(())
}

/// Inserting or removing moves the entries after the place.
fn shift(call: &Call) -> usize {
    list_length(call).saturating_sub(number(call, 2) as usize) / ENTRIES_PER_STEP
}

fn find_in_list(call: &mut Call, built_in: BuiltIn) -> CallResult {
    let (length, skipped) = (list_length(call), count_or(call, 3, 1).saturating_sub(1));
    built_in.run(call);
    call.frame().spend(count_or(call, call.count(), length).saturating_sub(skipped));
    Ok(())
}

/// Luau counts a step for each place where it tries a pattern. This is for tries that may be long:
/// those of a long pattern, and those of `%b`, which scans on from each opening mark.
fn slow_pattern(call: &Call) -> usize {
    let (text, pattern) = (text(call, 1), text(call, 2));
    let openings = pattern.windows(3).find(|part| part.starts_with(b"%b")).map_or(0, |part| {
        call.frame().spend(text.len() / BYTES_PER_STEP);
        text.iter().filter(|&&byte| byte == part[2]).count()
    });
    let scans = openings.saturating_mul(text.len() / BYTES_PER_COMPARISON);
    scans.saturating_add(text.len().saturating_mul(pattern.len() / BYTES_PER_COMPARISON)) / BYTES_PER_STEP
}

/// Charges for the text from where the search starts to where it ends.
fn find_in_text(call: &mut Call, built_in: BuiltIn) -> CallResult {
    let (length, start) = (text(call, 1).len(), number(call, 3));
    let skipped = if start < 0.0 { length as f64 + start } else { start } as usize;
    // Luau has counted the tries of a pattern that fails.
    let is_plain = !matches!(call.argument(4), LuaValue::Nil | LuaValue::Flag(false))
        || !text(call, 2).iter().any(|byte| b"^$*+?.([%-".contains(byte));
    call.frame().spend(slow_pattern(call));
    let results = built_in.run(call);
    let first = call.count() + 1 - results;
    let end = count_or(call, first + 1, if is_plain { length } else { 0 });
    let captured: usize = (first..=call.count()).map(|at| text(call, at).len()).sum();
    call.frame().spend((end.saturating_sub(skipped) + captured) / BYTES_PER_STEP);
    Ok(())
}

/// Changes this many bytes of a buffer, unless it was made at file level.
fn write(call: &mut Call, built_in: BuiltIn, bytes: usize) -> CallResult {
    if matches!(call.argument(1), LuaValue::Buffer(buffer) if buffer.is_frozen()) {
        return Err("a buffer made at file level is shared by all animals and cannot change; \
                    keep what an animal should remember in me.memory"
            .to_owned());
    }
    metered(call, built_in, bytes / BYTES_PER_STEP)
}

fn fill_in(call: &Call) {
    if let LuaValue::Table(table) = call.argument(1) {
        table.fill_in();
    }
}

/// Runs a built-in that could tell a lazy table from a plain one, charging `steps` first.
fn on_whole_table(call: &mut Call, built_in: BuiltIn, steps: usize) -> CallResult {
    call.frame().spend(steps);
    fill_in(call);
    built_in.run(call);
    Ok(())
}

/// Hides a point's metatable, so that a script can tell points from its own classes, and cannot change all points.
fn own_metatable(call: &mut Call, built_in: BuiltIn) -> CallResult {
    fill_in(call);
    if matches!(call.argument(1), LuaValue::Table(table) if !table.has_own_metatable()) {
        return call.returns(LuaValue::Nil);
    }
    built_in.run(call);
    Ok(())
}

/// Puts the name of its type in place of each value whose address Luau would show.
fn without_addresses(call: &mut Call, built_in: BuiltIn) -> CallResult {
    let mut bytes = 0;
    for at in 1..=call.count() {
        let word = match call.argument(at) {
            LuaValue::Table(table) if !table.has_metamethod(c"__tostring") => "table",
            LuaValue::Userdata(object) if !object.has_metamethod(c"__tostring") => "userdata",
            LuaValue::Function(_) => "function",
            LuaValue::Buffer(_) => "buffer",
            LuaValue::Coroutine(_) => "thread",
            _ => {
                bytes += text(call, at).len();
                continue;
            }
        };
        call.replace_argument(at, word);
    }
    metered(call, built_in, bytes / BYTES_PER_STEP)
}
