//! The methods of `me` that search its surroundings.

use smallvec::SmallVec;

use super::convert::ToLuau;
use crate::behaviour::{Filter, Seen, Senses};
use crate::organism::{Id, Kind};
use crate::script::arguments::Arguments;
use crate::script::vm::{Frame, Function, Lend, Value, called};
use crate::words::{find_name, unknown};

/// What a search costs, beside a step for each organism that it finds.
const STEPS_A_SEARCH: usize = 10;
const MAX_WATCHED: usize = 8;

pub(super) const FILTERS: [(&str, Filter); 9] = [
    ("food", Filter::Food),
    ("threat", Filter::Threat),
    ("kin", Filter::Kin),
    ("any", Filter::Any),
    ("animal", Filter::Animal),
    ("carcass", Filter::Carcass),
    ("plant", Filter::Kind(Kind::Plant)),
    ("herbivore", Filter::Kind(Kind::Herbivore)),
    ("carnivore", Filter::Kind(Kind::Carnivore)),
];

/// The first in sight that the optional test accepts.
#[inline]
pub(super) fn nearest<'a>(given: Arguments, senses: &Senses<'a>) -> Result<Option<Seen<'a>>, String> {
    let filter = filter(given, 2, senses)?;
    given.frame().spend(STEPS_A_SEARCH);
    match given.get(3) {
        Value::Nil => Ok(senses.nearest(filter)),
        Value::Function(test) => Ok(senses.visible(filter).find(|&seen| accepts(given.frame(), test, seen))),
        _ => Err(given.mismatch("a function after the filter, or nothing", 3)),
    }
}

/// After the filter may come a test, a limit, or both in that order.
#[inline]
pub(super) fn visible<'a>(given: Arguments, senses: &Senses<'a>) -> Result<SmallVec<[Seen<'a>; 16]>, String> {
    let (test, limit) = match given.get(3) {
        Value::Function(test) => (Some(test), 4),
        Value::Nil => (None, 4),
        _ => (None, 3),
    };
    if given.call.count() > limit {
        return Err("visible takes a filter, a test and a limit, in that order".to_owned());
    }
    let max = if given.is_nil(limit) { u64::MAX } else { given.whole(limit, u64::MAX)? };
    given.frame().spend(STEPS_A_SEARCH);
    let (filter, max) = (filter(given, 2, senses)?, max.try_into().unwrap_or(usize::MAX));
    Ok(match test {
        Some(test) => SmallVec::from_vec(accepted(given.frame(), senses, filter, test, max)),
        None => first_in_sight(senses, filter, max),
    })
}

/// A test may search in its turn, 200 deep, so this keeps little on the stack.
#[inline(never)]
fn accepted<'a>(frame: Frame, senses: &Senses<'a>, filter: Filter<'a>, test: Function, max: usize) -> Vec<Seen<'a>> {
    let (mut in_sight, mut found) = (senses.visible(filter), Vec::new());
    while found.len() < max
        && let Some(seen) = in_sight.next()
    {
        found.extend(accepts(frame, test, seen).then_some(seen));
    }
    found
}

/// Not inlined, so that its frame is no part of that recursion.
#[inline(never)]
fn first_in_sight<'a>(senses: &Senses<'a>, filter: Filter<'a>, max: usize) -> SmallVec<[Seen<'a>; 16]> {
    senses.visible(filter).take(max).collect()
}

/// It takes nil, so that `me:find(me.attacker)` needs no test first.
pub(super) fn find<'a>(given: Arguments, senses: &Senses<'a>) -> Result<Option<Seen<'a>>, String> {
    if given.is_nil(2) {
        return Ok(None);
    }
    let id = Id::new(given.whole(2, u64::MAX)?);
    given.frame().spend(STEPS_A_SEARCH);
    Ok(id.and_then(|id| senses.find(id)))
}

#[inline]
fn accepts(frame: Frame, test: Function, seen: Seen) -> bool {
    frame.spend(1);
    called(Value::Function(test), seen.to_luau()).lend(frame, |said| !matches!(said, Value::Nil | Value::Flag(false)))
}

/// The arguments from `first` on. Each is searched for on every tick that an intent is kept, so there may be only a few.
pub(super) fn filters<'a>(
    given: Arguments,
    first: usize,
    senses: &Senses<'a>,
) -> Result<SmallVec<[Filter<'a>; 2]>, String> {
    if given.call.count() >= first + MAX_WATCHED {
        return Err(format!("keep takes a number of ticks, and at most {MAX_WATCHED} filters"));
    }
    (first..=given.call.count()).filter(|&at| !given.is_nil(at)).map(|at| filter(given, at, senses)).collect()
}

/// An argument that is one of the filters' words, or a species' name. Nothing means `any`.
#[inline]
fn filter<'a>(given: Arguments, at: usize, senses: &Senses<'a>) -> Result<Filter<'a>, String> {
    let word = match given.get(at) {
        Value::Nil => return Ok(Filter::Any),
        Value::Text(word) => word,
        _ => return Err(given.mismatch("a filter such as \"food\", or a species' name", at)),
    };
    let species = senses.all_species().iter().map(|species| (&*species.name, Filter::Species(&species.name)));
    let known = FILTERS.iter().copied().chain(species);
    if let Some((_, filter)) = known.clone().find(|(name, _)| name.as_bytes() == word) {
        return Ok(filter);
    }
    let (word, names) = (given.words(at)?, known.clone().map(|(name, _)| name));
    let loose = find_name(&word, names.clone()).and_then(|index| known.clone().nth(index));
    loose.map(|(_, filter)| filter).ok_or_else(|| unknown("filter or species", &word, names))
}
