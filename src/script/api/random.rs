//! The `random` library, which draws from the stream of `math.random`.

use super::host::fractions;
use crate::behaviour::chance;
use crate::random::shuffling_swaps;
use crate::script::arguments::Arguments;
use crate::script::vm::{Call, CallResult, Globals, LuaTable, LuaValue, Native, StackFrame, WithValue, new_table};

/// Each one's name, its Luau type and its code.
pub(super) const FUNCTIONS: [(&str, &str, Native); 3] = [
    ("normal", "(mean: number?, sd: number?) -> number", Native::new(normal)),
    ("shuffle", "<T>(list: { T }) -> { T }", Native::new(shuffle)),
    ("choice", "<T>(list: { T }, weights: { number }?) -> T", Native::new(choice)),
];

pub fn install(frame: StackFrame) {
    let library = new_table(0, FUNCTIONS.len(), |library| {
        FUNCTIONS.into_iter().for_each(|(name, _, function)| library.set(name, function.named(name)));
    });
    Globals.with_table(frame, |globals| globals.set("random", library));
}

/// Luau resolves the globals that exist when a file is loaded. Hiding the library during `load` makes it look the name
/// up at run time instead, so a module may define a `random` of its own.
pub fn hidden_during<Loaded>(frame: StackFrame, load: impl FnOnce() -> Loaded) -> Loaded {
    Globals.with_table(frame, |globals| {
        globals.get("random").with_value(frame, |library| {
            globals.set("random", LuaValue::Nil);
            let loaded = load();
            globals.set("random", library);
            loaded
        })
    })
}

fn normal(call: &mut Call) -> CallResult {
    let args = Arguments::of(call, "random.normal");
    let number = |at| args.optional(at, |at| args.any_number(at));
    let (mean, sd) = (number(1)?.unwrap_or(0.0), number(2)?.unwrap_or(1.0));
    call.frame().spend(1);
    call.returns(chance::normal(mean, sd, fractions(call, "random.normal")?)?)
}

fn shuffle(call: &mut Call) -> CallResult {
    let list = list(Arguments::of(call, "random.shuffle"), 1)?;
    if list.is_frozen() {
        return Err("random.shuffle works in place, and this list cannot change; give it table.clone(list)".to_owned());
    }
    call.frame().spend(list.length());
    for (one, other) in shuffling_swaps(list.length(), fractions(call, "random.shuffle")?) {
        list.get(key(one)).with_value(call.frame(), |held| {
            list.set(key(one), list.get(key(other)));
            list.set(key(other), held);
        });
    }
    call.returns(list)
}

fn choice(call: &mut Call) -> CallResult {
    let args = Arguments::of(call, "random.choice");
    let (list, weights) = (list(args, 1)?, args.optional(2, |at| weights(list(args, at)?))?);
    call.frame().spend(1);
    let at = chance::choice(list.length(), weights.as_deref(), fractions(call, "random.choice")?())?;
    call.returns(list.get(key(at)))
}

fn weights(list: LuaTable) -> Result<Vec<f64>, String> {
    list.frame().spend(list.length());
    let weight = |at| list.number(key(at)).ok_or_else(|| format!("random.choice needs a number as weight {}", key(at)));
    (0..list.length()).map(weight).collect()
}

fn list<'a>(args: Arguments<'a>, at: usize) -> Result<LuaTable<'a>, String> {
    args.table(at).inspect(|list| list.fill_in())
}

/// Luau counts from 1.
fn key(index: usize) -> f64 {
    index as f64 + 1.0
}
