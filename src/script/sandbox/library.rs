//! The built-ins that a script gets: none that reach outside, and none that could differ between
//! runs or take time that the budget does not count.

use std::ffi::CString;
use std::sync::LazyLock;

use super::{costs, maths, next, order};
use crate::script::arguments::Arguments;
use crate::script::syntax::with_loops_through;
use crate::script::vm::{
    Bytecode, Call, CallResult, Globals, Inlining, LuaRef, LuaTable, LuaValue, Machine, Native, Push, RunError,
    StackFrame, WithValue, called, chunk_of, new_table,
};
use crate::words::{closest, quoted, unknown};

const PRELUDE: &str = include_str!("prelude.luau");

/// The global that wraps the operand of every `for .. in`. Luau has no other hook for a loop over a bare table, whose
/// order would depend on addresses and history.
const IN_ORDER: &str = "__in_order";

/// Built-ins whose fast paths in Luau are safe to keep. That of `table.insert` only appends, in constant time. That of
/// `setmetatable` falls back to the wrapper for a table that has a metatable, as a lazy one does.
const FAST: [&str; 2] = ["table.insert", "setmetatable"];

/// What people expect of Lua but scripts cannot have, and why.
pub const WITHHELD: [(&str, &str); 6] = [
    ("os", "the clock would make each run differ; count time with me.tick"),
    (
        "io dofile loadfile package",
        "a file could change between runs; pass data in the species' params, or require a module",
    ),
    ("load loadstring", "code made while it runs would escape the rules that make a run repeat"),
    ("getfenv setfenv", "a turn could change the globals that the next animal sees"),
    ("collectgarbage gcinfo", "the memory in use depends on which animals shared a thread"),
    ("math.randomseed", "math.random is seeded already, by the scenario's seed, the animal and the tick"),
];

/// The built-ins that depend on the script's role.
pub struct Host {
    pub random: Native,
    /// Takes one line of text.
    pub print_line: Native,
    pub require: Native,
    /// Takes the error for reading a name that is not there, and either raises it or gives nil.
    pub unknown_name: Native,
}

/// The error is `line: cause`.
pub fn compile(file: usize, text: &str, inlining: Inlining) -> Result<Bytecode, String> {
    // Compile the original first, so that errors refer to the text as it was written.
    compile_as(&chunk_of(file), text, inlining, &FAST)?;
    compile_as(&chunk_of(file), &with_loops_through(IN_ORDER, text)?, inlining, &FAST)
}

/// The `fast` built-ins keep Luau's own versions, although they have wrappers.
fn compile_as(chunk: &str, text: &str, inlining: Inlining, fast: &[&str]) -> Result<Bytecode, String> {
    let wrapped = costs::wrappers().filter(|(path, _)| !fast.contains(path)).map(|(path, _)| path.to_owned());
    let replaced = wrapped.chain(maths::PORTABLE.map(|(name, _)| format!("math.{name}")));
    Bytecode::compile(chunk, text, &replaced.flat_map(CString::new).collect::<Vec<_>>(), inlining)
}

/// A machine whose libraries are ready to [`open`].
pub fn new_machine() -> Result<Machine, RunError> {
    Machine::new(costs::wrappers())
}

/// Sets up the sandboxed libraries. Returns the function that turns any value into text, as `print` does.
pub fn open(frame: StackFrame, host: &Host) -> Result<LuaRef, String> {
    // It uses `rawget` only on tables that have been filled in.
    static COMPILED: LazyLock<Result<Bytecode, String>> =
        LazyLock::new(|| compile_as("prelude", PRELUDE, Inlining::On, &[FAST[0], FAST[1], "rawget"]));
    Globals.with_table(frame, |globals| {
        WITHHELD.iter().flat_map(|(paths, _)| paths.split(' ')).for_each(|path| set(globals, path, LuaValue::Nil));
        for (name, function) in maths::PORTABLE.into_iter().chain([("random", host.random)]) {
            set(globals, &format!("math.{name}"), function.named(name));
        }
        globals.set("require", host.require.named("require"));
        let helpers = new_table(0, 5, |helpers| {
            helpers.set("sorted_keys", Native::new(order::sorted_keys).named("helper"));
            helpers.set("keys_to_show", Native::new(order::keys_to_show).named("helper"));
            helpers.set("next_key", Native::new(next::next_key).named("helper"));
            helpers
                .set("unknown", Native::new(unknown_member).with_upvalue("helper", host.unknown_name.named("helper")));
            helpers.set("print_line", host.print_line.named("helper"));
        });
        let describe = LuaRef::new(frame, called(COMPILED.as_ref()?, helpers));
        globals.set(IN_ORDER, Native::new(order::in_order).with_upvalue("for", globals.get("pairs")));
        let unknown = Native::new(unknown_global).with_upvalue("__index", host.unknown_name.named("helper"));
        new_table(0, 1, |guard| guard.set("__index", unknown)).with_table(frame, |guard| guard.attach_to(globals));
        Ok(describe)
    })
}

/// Sets a global, or a library's member such as `math.sin`.
fn set(globals: LuaTable, path: &str, value: impl Push) {
    match path.split_once('.') {
        Some((library, name)) => globals.get(library).with_table(globals.frame(), |library| library.set(name, value)),
        None => globals.set(path, value),
    }
}

/// The names in the first argument, sorted, and the second argument.
fn names_and_word<'c>(call: &'c Call) -> Result<(Vec<&'c str>, String), String> {
    let (args, mut names) = (Arguments::of(call, "a library"), Vec::new());
    let LuaValue::Table(library) = args.get(1) else { return Err(args.mismatch("a table", 1)) };
    library.each_key(|key| {
        if let Some(LuaValue::Text(name)) = key {
            names.extend(str::from_utf8(name).ok().filter(|name| !name.starts_with('_')));
        }
        CallResult::Ok(())
    })?;
    names.sort_unstable();
    call.frame().spend(names.len());
    Ok((names, args.text(2)?.into_owned()))
}

fn unknown_member(call: &mut Call) -> CallResult {
    let (names, word) = names_and_word(call)?;
    let library = Arguments::of(call, "a library").text(3)?;
    let cause = withheld(&format!("{library}.{word}"));
    let cause = cause.unwrap_or_else(|| unknown(&format!("member of {library}"), &word, names));
    call.returns(called(call.upvalue(), cause))
}

fn withheld(path: &str) -> Option<String> {
    let found = WITHHELD.iter().find(|(paths, _)| paths.split(' ').any(|withheld| withheld == path));
    found.map(|(_, reason)| format!("scripts have no `{path}`: {reason}"))
}

fn unknown_global(call: &mut Call) -> CallResult {
    let (names, word) = names_and_word(call)?;
    let hint = match closest(&word, names) {
        _ if word == "me" => "it is the argument of the script's function, so pass it on to helpers".to_owned(),
        Some(name) => format!("did you mean {}?", quoted(name)),
        None => "check its spelling, and that its `local` comes before this line".to_owned(),
    };
    let cause = withheld(&word).unwrap_or_else(|| format!("unknown name {}; {hint}", quoted(&word)));
    call.returns(called(call.upvalue(), cause))
}
