//! The methods of `me` that search its surroundings.

use smallvec::SmallVec;

use super::convert::{ToLuau, point};
use crate::behaviour::{Filter, Seen, Senses, Survey};
use crate::navigation::Route;
use crate::organism::{Id, Kind};
use crate::script::arguments::Arguments;
use crate::script::vm::{Function, LuaValue, StackFrame, WithValue, called};
use crate::words::{find_name, unknown};

/// What a search costs, beside a step for each organism that it finds.
const STEPS_PER_SEARCH: usize = 10;
const MAX_KEEP_FILTERS: usize = 8;

pub(super) const FILTERS: [(&str, Filter); 10] = [
    ("food", Filter::Food),
    ("threat", Filter::Threat),
    ("kin", Filter::Kin),
    ("any", Filter::Any),
    ("animal", Filter::Animal),
    ("carcass", Filter::Carcass),
    ("plant", Filter::Kind(Kind::Plant)),
    ("herbivore", Filter::Kind(Kind::Herbivore)),
    ("carnivore", Filter::Kind(Kind::Carnivore)),
    ("agent", Filter::Kind(Kind::Agent)),
];

/// The first in sight that the optional test accepts.
#[inline]
pub(super) fn nearest<'a>(args: Arguments, senses: &Senses<'a>) -> Result<Option<Seen<'a>>, String> {
    let filter = filter(args, 2, senses)?;
    args.frame().spend(STEPS_PER_SEARCH);
    match args.get(3) {
        LuaValue::Nil => Ok(senses.nearest(filter)),
        LuaValue::Function(test) => Ok(senses.visible(filter).find(|&seen| accepts(args.frame(), test, seen))),
        _ => Err(args.mismatch("a function after the filter, or nothing", 3)),
    }
}

/// After the filter may come a test, a limit, or both in that order.
#[inline]
pub(super) fn visible<'a>(args: Arguments, senses: &Senses<'a>) -> Result<SmallVec<[Seen<'a>; 16]>, String> {
    let (test, limit) = match args.get(3) {
        LuaValue::Function(test) => (Some(test), 4),
        LuaValue::Nil => (None, 4),
        _ => (None, 3),
    };
    if args.call.count() > limit {
        return Err("visible takes a filter, a test and a limit, in that order".to_owned());
    }
    let max = if args.is_nil(limit) { u64::MAX } else { args.whole(limit, u64::MAX)? };
    args.frame().spend(STEPS_PER_SEARCH);
    let (filter, max) = (filter(args, 2, senses)?, max.try_into().unwrap_or(usize::MAX));
    Ok(match test {
        Some(test) => SmallVec::from_vec(accepted(args.frame(), senses, filter, test, max)),
        None => first_in_sight(senses, filter, max),
    })
}

/// A test may itself search, up to 200 deep, so this keeps little on the stack.
#[inline(never)]
fn accepted<'a>(
    frame: StackFrame,
    senses: &Senses<'a>,
    filter: Filter<'a>,
    test: Function,
    max: usize,
) -> Vec<Seen<'a>> {
    let (mut in_sight, mut found) = (senses.visible(filter), Vec::new());
    while found.len() < max
        && let Some(seen) = in_sight.next()
    {
        found.extend(accepts(frame, test, seen).then_some(seen));
    }
    found
}

/// Not inlined, so that its large stack frame stays out of the recursion through [`accepted`].
#[inline(never)]
fn first_in_sight<'a>(senses: &Senses<'a>, filter: Filter<'a>, max: usize) -> SmallVec<[Seen<'a>; 16]> {
    senses.visible(filter).take(max).collect()
}

pub(super) fn survey(args: Arguments, senses: &Senses) -> Result<Survey, String> {
    let distance = args.optional(3, |at| Survey::checked_distance(args.any_number(at)?))?;
    let survey = senses.survey(filter(args, 2, senses)?, distance.unwrap_or(f64::INFINITY));
    args.frame().spend(STEPS_PER_SEARCH + survey.count / 2);
    Ok(survey)
}

pub(super) fn ray(args: Arguments, senses: &Senses) -> Result<Option<f64>, String> {
    args.frame().spend(STEPS_PER_SEARCH);
    senses.try_ray(point(args, 2, senses)?)
}

/// It costs at most half the budget, so that a turn can ask for one route in any world.
pub(super) fn route(args: Arguments, senses: &Senses) -> Result<Option<Route>, String> {
    let route = senses.route(point(args, 2, senses)?);
    args.frame().spend(senses.own_terrain().work_of(route.as_ref()).min(args.frame().budget() as usize / 2));
    Ok(route)
}

pub(super) fn linked<'a>(args: Arguments, senses: &Senses<'a>) -> Result<Vec<Seen<'a>>, String> {
    let linked = senses.linked(args.optional_text(2)?.as_deref());
    args.frame().spend(linked.len() / 4);
    Ok(linked)
}

/// It takes nil, so that `me:find(me.attacker)` needs no test first.
pub(super) fn find<'a>(args: Arguments, senses: &Senses<'a>) -> Result<Option<Seen<'a>>, String> {
    if args.is_nil(2) {
        return Ok(None);
    }
    let id = Id::new(args.whole(2, u64::MAX)?);
    args.frame().spend(STEPS_PER_SEARCH);
    Ok(id.and_then(|id| senses.find(id)))
}

#[inline]
fn accepts(frame: StackFrame, test: Function, seen: Seen) -> bool {
    frame.spend(1);
    called(LuaValue::Function(test), seen.to_luau())
        .with_value(frame, |said| !matches!(said, LuaValue::Nil | LuaValue::Flag(false)))
}

/// The arguments from `first` on. Each is searched for on every tick that an intent is kept, so there may be only a few.
pub(super) fn filters<'a>(
    args: Arguments,
    first: usize,
    senses: &Senses<'a>,
) -> Result<SmallVec<[Filter<'a>; 2]>, String> {
    if args.call.count() >= first + MAX_KEEP_FILTERS {
        return Err(format!("keep takes a number of ticks, and at most {MAX_KEEP_FILTERS} filters"));
    }
    (first..=args.call.count()).filter(|&at| !args.is_nil(at)).map(|at| filter(args, at, senses)).collect()
}

/// An argument that is one of the filters' words, or a species' name. Nothing means `any`.
#[inline]
fn filter<'a>(args: Arguments, at: usize, senses: &Senses<'a>) -> Result<Filter<'a>, String> {
    let word = match args.get(at) {
        LuaValue::Nil => return Ok(Filter::Any),
        LuaValue::Text(word) => word,
        _ => return Err(args.mismatch("a filter such as \"food\", or a species' name", at)),
    };
    let species = senses.all_species().iter().map(|species| (&*species.name, Filter::Species(&species.name)));
    // A species that is called "agent" takes precedence over the filter of that name.
    let (words, agent) = FILTERS.split_at(FILTERS.len() - 1);
    let known = words.iter().copied().chain(species).chain(agent.iter().copied());
    if let Some((_, filter)) = known.clone().find(|(name, _)| name.as_bytes() == word) {
        return Ok(filter);
    }
    let (word, names) = (args.text(at)?, known.clone().map(|(name, _)| name));
    let loose = find_name(&word, names.clone()).and_then(|index| known.clone().nth(index));
    loose.map(|(_, filter)| filter).ok_or_else(|| unknown("filter or species", &word, names))
}
