//! The built-ins that a script gets: none that reach outside, and none that could differ between
//! runs or take time that the budget does not count.

use std::ffi::{CStr, c_int};
use std::sync::LazyLock;

use super::arguments::Arguments;
use super::members::Push;
use super::stack::{Answer, GLOBALS, Item, Native, Stack, native};
use super::{order, source};
use crate::words::{closest, quoted, unknown};

pub(super) const PRELUDE: &str = include_str!("prelude.luau");

/// What a built-in gets through for one step of the budget.
pub(super) const ENTRIES_A_STEP: usize = 4;
const BYTES_A_STEP: usize = 32;

const REMOVED: [(&CStr, &[&CStr]); 3] = [
    (c"", &[c"_G", c"gcinfo", c"getfenv", c"setfenv", c"newproxy"]),
    (c"math", &[c"randomseed"]),
    (c"table", &[c"foreach", c"foreachi", c"maxn"]),
];

/// Globals that people expect of Lua, which get an explanation in place of a suggestion.
const WITHHELD: &str = "_G buffer collectgarbage coroutine debug dofile gcinfo getfenv io load loadfile loadstring \
                        newproxy os package require setfenv utf8";

macro_rules! maths {
    ($($name:literal => $function:ident($($at:literal),+)),* $(,)?) => {
        [$(($name, native!(|stack| libm::$function($(Arguments::of(stack, $name.to_bytes()).any_number($at)?),+).push(stack)))),*]
    };
}

/// These stand in for the system's C library, whose last digits differ between platforms.
const MATHS: [(&CStr, Native); 13] = maths! {
    c"sin" => sin(1), c"cos" => cos(1), c"tan" => tan(1), c"asin" => asin(1), c"acos" => acos(1), c"atan" => atan(1),
    c"sinh" => sinh(1), c"cosh" => cosh(1), c"tanh" => tanh(1), c"exp" => exp(1), c"log10" => log10(1),
    c"atan2" => atan2(1, 2), c"pow" => pow(1, 2),
};

/// Each library, some of its functions, and the wrapper that they get.
const WRAPPED: [(&CStr, &[&CStr], Native); 13] = [
    (c"", &[c"tostring"], native!(without_addresses)),
    (c"", &[c"tonumber"], native!(|stack| metered(stack, text_length(stack, 1) / BYTES_A_STEP))),
    (c"", &[c"unpack"], native!(|stack| metered(stack, 0))),
    (c"math", &[c"log"], native!(logarithm)),
    (c"math", &[c"random"], native!(random)),
    (c"string", &[c"format"], native!(without_addresses)),
    (
        c"string",
        &[c"byte", c"char", c"lower", c"rep", c"reverse", c"sub", c"upper"],
        native!(|stack| metered(stack, 0)),
    ),
    (c"string", &[c"find", c"gmatch", c"gsub", c"match", c"split"], native!(search)),
    (c"string", &[c"pack", c"packsize", c"unpack"], native!(|stack| metered(stack, text_length(stack, 1)))),
    (c"table", &[c"clear", c"clone", c"concat", c"find", c"sort"], native!(whole_list)),
    (c"table", &[c"insert", c"remove"], native!(shift)),
    (c"table", &[c"create", c"unpack"], native!(|stack| metered(stack, number(stack, 1) as usize))),
    (c"table", &[c"move"], native!(|stack| metered(stack, (number(stack, 3) - number(stack, 2)) as usize))),
];

/// The built-ins that the compiler must not turn into Luau's own fast versions.
pub(super) fn replaced_names() -> impl Iterator<Item = String> {
    let wrapped = WRAPPED.into_iter().flat_map(|(library, names, _)| names.iter().map(move |&name| (library, name)));
    // The fast `table.insert` only appends, which takes no time.
    wrapped.chain(MATHS.map(|(name, _)| (c"math", name))).filter(|&(_, name)| name != c"insert").map(
        |(library, name)| {
            let (library, name) = (library.to_string_lossy(), name.to_string_lossy());
            if library.is_empty() { name.into_owned() } else { format!("{library}.{name}") }
        },
    )
}

pub(super) fn open(stack: Stack) -> Result<(), String> {
    static COMPILED: LazyLock<Result<Vec<u8>, String>> = LazyLock::new(|| source::bytecode(PRELUDE));
    let change = |library: &CStr, name: &CStr, push: &dyn Fn()| {
        if library.is_empty() {
            stack.push_copy(GLOBALS)
        } else {
            stack.get(GLOBALS, library)
        }
        push();
        stack.set(-2, name);
        stack.pop(1);
    };
    stack.open_libraries();
    for (library, names) in REMOVED {
        names.iter().for_each(|name| change(library, name, &|| stack.push_nil()));
    }
    for (name, function) in MATHS {
        change(c"math", name, &|| stack.push_native(name, function));
    }
    for (library, names, wrapper) in WRAPPED {
        for name in names {
            change(library, name, &|| {
                stack.get(-1, name);
                stack.wrap(name, wrapper);
            });
        }
    }

    stack.push_chunk(c"=prelude", COMPILED.as_ref()?);
    for helper in [native!(order::sorted_keys), native!(order::next_key), native!(unknown_member), native!(print_line)]
    {
        stack.push_native(c"helper", helper);
    }
    stack.call(4, 0);
    stack.get(GLOBALS, c"pairs");
    stack.wrap(c"for", native!(order::in_order));
    stack.set(GLOBALS, c"__in_order");

    stack.push_table(0, 1);
    stack.push_native(c"__index", native!(unknown_global));
    stack.set(-2, c"__index");
    stack.set_metatable(GLOBALS);
    Ok(())
}

fn text_length(stack: Stack, at: c_int) -> usize {
    if let Item::Text(text) = stack.item(at) { text.len() } else { 0 }
}

fn list_length(stack: Stack) -> usize {
    if stack.item(1) == Item::Table { stack.length(1) } else { 0 }
}

/// An argument as a built-in would take it, which includes numbers in quotes.
fn number(stack: Stack, at: c_int) -> f64 {
    stack.coerce_number(at).unwrap_or(0.0)
}

/// Runs the wrapped built-in, paying `steps` first and for the size of its results afterwards.
fn metered(stack: Stack, steps: usize) -> Answer {
    stack.spend(steps);
    let results = stack.run_wrapped();
    let bytes: usize = (1..=results).map(|at| text_length(stack, -at)).sum();
    stack.spend(results as usize / ENTRIES_A_STEP + bytes / BYTES_A_STEP);
    Ok(results)
}

fn whole_list(stack: Stack) -> Answer {
    metered(stack, list_length(stack))
}

/// Inserting or removing moves the entries after the place.
fn shift(stack: Stack) -> Answer {
    let moved = if stack.top() > 1 { list_length(stack).saturating_sub(number(stack, 2) as usize) } else { 0 };
    metered(stack, moved / ENTRIES_A_STEP)
}

/// A search pays for its worst case, in which it scans the rest of the text from every place.
fn search(stack: Stack) -> Answer {
    let (text, pattern) = (text_length(stack, 1), text_length(stack, 2) + text_length(stack, 3) + 1);
    metered(stack, (text.saturating_mul(text / 128 + 1)).saturating_mul(pattern) / BYTES_A_STEP)
}

/// Turns tables and functions into a word, where Luau would show their addresses.
fn without_addresses(stack: Stack) -> Answer {
    let mut bytes = 0;
    for at in 1..=stack.top() {
        let word: &[u8] = match stack.item(at) {
            Item::Table if !stack.has_metamethod(at, c"__tostring") => b"table",
            Item::Function => b"function",
            _ => {
                bytes += text_length(stack, at);
                continue;
            }
        };
        stack.push_text(word);
        stack.replace(at);
    }
    metered(stack, bytes / BYTES_A_STEP)
}

fn logarithm(stack: Stack) -> Answer {
    let arguments = Arguments::of(stack, b"log");
    let number = arguments.any_number(1)?;
    match (stack.item(2) != Item::Nil).then(|| arguments.any_number(2)).transpose()? {
        None => libm::log(number),
        Some(2.0) => libm::log2(number),
        Some(10.0) => libm::log10(number),
        Some(base) => libm::log(number) / libm::log(base),
    }
    .push(stack)
}

/// `math.random`, from the animal's own stream.
fn random(stack: Stack) -> Answer {
    let (arguments, fraction) = (Arguments::of(stack, b"math.random"), stack.turn()?.senses.random());
    let (least, most) = match stack.top() {
        0 => return fraction.push(stack),
        1 => (1.0, arguments.number(1)?.trunc()),
        _ => (arguments.number(1)?.trunc(), arguments.number(2)?.trunc()),
    };
    if least > most {
        return Err(format!("math.random has no whole number to pick from {least} to {most}"));
    }
    (least + (fraction * (most - least + 1.0)).floor()).min(most).push(stack)
}

fn print_line(stack: Stack) -> Answer {
    stack.turn()?.senses.print(&Arguments::of(stack, b"print").words(1)?);
    Ok(0)
}

/// The names in the first argument, sorted, and the second argument.
fn names_and_word(stack: Stack<'_>) -> Result<(Vec<&str>, String), String> {
    let mut names = Vec::new();
    stack.each_entry(1, || {
        if let Item::Text(name) = stack.item(-2) {
            names.extend(str::from_utf8(name).ok().filter(|name| !name.starts_with('_')));
        }
        Ok(())
    })?;
    names.sort_unstable();
    stack.spend(names.len());
    let word = Arguments::of(stack, b"a library").words(2)?;
    Ok((names, word.into_owned()))
}

fn unknown_member(stack: Stack) -> Answer {
    let (names, word) = names_and_word(stack)?;
    Err(unknown(&Arguments::of(stack, b"a library").words(3)?, &word, names))
}

fn unknown_global(stack: Stack) -> Answer {
    let (names, word) = names_and_word(stack)?;
    if WITHHELD.split(' ').any(|withheld| withheld == word) {
        return Err(format!("scripts have no `{word}`: they are kept from files, clocks and each other"));
    }
    let hint = match closest(&word, names) {
        _ if word == "me" => "it is the argument of the script's function, so pass it on to helpers".to_owned(),
        Some(name) => format!("did you mean {}?", quoted(name)),
        None => "check its spelling, and that its `local` comes before this line".to_owned(),
    };
    Err(format!("unknown name {}; {hint}", quoted(&word)))
}
