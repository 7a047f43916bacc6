//! One order for the keys of any table: numbers, then text, then false and true.

use std::cmp::Ordering;

use super::library::ENTRIES_A_STEP;
use super::members::{Push, push_list};
use super::stack::{Answer, Item, Stack};
use super::tokens::tokens;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Key<'a> {
    Number(f64),
    Text(&'a [u8]),
    Flag(bool),
}

impl<'a> Key<'a> {
    fn of(item: Item<'a>) -> Result<Self, String> {
        match item {
            Item::Number(number) => Ok(Self::Number(number)),
            Item::Text(text) => Ok(Self::Text(text)),
            Item::Flag(flag) => Ok(Self::Flag(flag)),
            _ => Err("a table can be looped over only if its keys are numbers, text or booleans; \
                      use an organism's id as the key"
                .to_owned()),
        }
    }

    /// No key of a table is NaN.
    fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

impl Push for Key<'_> {
    fn push(self, stack: Stack) -> Answer {
        match self {
            Self::Number(number) => stack.push_number(number),
            Self::Text(text) => stack.push_text(text),
            Self::Flag(flag) => stack.push_flag(flag),
        }
        Ok(1)
    }
}

/// Calls `visit` with each key of the first argument, in no set order.
fn each_key<'a>(stack: Stack<'a>, mut visit: impl FnMut(Key<'a>)) -> Result<(), String> {
    if stack.item(1) != Item::Table {
        return Err(format!("only a table can be looped over, not {}", stack.item(1).describe()));
    }
    let mut count = 0;
    stack.each_entry(1, || {
        count += 1;
        Key::of(stack.item(-2)).map(&mut visit)
    })?;
    stack.spend(count / ENTRIES_A_STEP);
    Ok(())
}

/// Whether a table is a list that Luau already walks from 1 up.
fn is_list(stack: Stack) -> Result<bool, String> {
    let (mut place, mut is_list) = (0.0, true);
    each_key(stack, |key| {
        place += 1.0;
        is_list &= key == Key::Number(place);
    })?;
    Ok(is_list)
}

/// A list of a table's keys.
pub(super) fn sorted_keys(stack: Stack) -> Answer {
    let mut keys = Vec::new();
    each_key(stack, |key| keys.push(key))?;
    stack.spend(keys.len());
    keys.sort_unstable_by(Key::order);
    push_list(stack, keys)
}

/// The key after the second argument, or the first key.
pub(super) fn next_key(stack: Stack) -> Answer {
    let last = if stack.item(2) == Item::Nil { None } else { Some(Key::of(stack.item(2))?) };
    let mut next = None;
    each_key(stack, |key| {
        if Some(key) > last && next.is_none_or(|next| key < next) {
            next = Some(key);
        }
    })?;
    next.push(stack)
}

/// Stands round what every `for .. in` loops over. It hands a table that is no list to `pairs`.
pub(super) fn in_order(stack: Stack) -> Answer {
    let is_bare_table =
        stack.item(1) == Item::Table && !stack.has_metamethod(1, c"__iter") && !stack.has_metamethod(1, c"__call");
    if is_bare_table && !is_list(stack)? {
        stack.push_wrapped();
        stack.push_copy(1);
        stack.call(1, 1);
        return Ok(1);
    }
    Ok(stack.top())
}

/// Turns each `for .. in X do` into `for .. in __in_order(X) do`, on the same lines. Luau has no
/// other hook for a loop over a bare table, whose order would depend on addresses and history.
pub(super) fn with_ordered_loops(text: &str) -> String {
    let (mut ordered, mut copied, mut depth) = (String::new(), 0, 0);
    // The loops that await their `do`: how deep in brackets each is, and whether it has an `in`.
    let mut loops: Vec<(i32, bool)> = Vec::new();
    let mut insert = |at: usize, addition: &str| {
        ordered.extend([&text[copied..at], addition]);
        copied = at;
    };
    for (at, token) in tokens(text) {
        match (token, loops.last_mut()) {
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth -= 1,
            ("for" | "while", _) => loops.push((depth, false)),
            ("in", Some((_, has_in))) => {
                *has_in = true;
                insert(at + token.len(), " __in_order(");
            }
            ("do", Some(&mut (opened_at, has_in))) if opened_at == depth => {
                loops.pop();
                insert(at, if has_in { ")" } else { "" });
            }
            _ => {}
        }
    }
    ordered + &text[copied..]
}
