//! The methods of `world` that search for organisms, or call a rule for each cell.

use std::borrow::Cow;

use super::convert::measured_value;
use super::organism_view;
use super::points::read_with_next;
use super::world_role::WorldTurn;
use crate::Error;
use crate::behaviour::WorldAccess;
use crate::geometry::Rect;
use crate::organism::Id;
use crate::script::arguments::{Arguments, describe};
use crate::script::vm::{LuaHandle, LuaValue, WithValue, called};

/// What a search costs, beside a step for every few organisms that it gives.
const STEPS_PER_SEARCH: usize = 2;
const FOUND_PER_STEP: usize = 4;

/// What `search` finds, charged for and ready for the script.
pub(super) fn found(
    args: Arguments,
    turn: &WorldTurn,
    search: impl FnOnce(&mut WorldAccess) -> Result<Vec<Id>, Error>,
) -> Result<Vec<LuaHandle>, String> {
    let ids = turn.attempt(search)?;
    args.frame().spend(STEPS_PER_SEARCH + ids.len() / FOUND_PER_STEP);
    Ok(ids.into_iter().map(organism_view::handle).collect())
}

pub(super) fn near(args: Arguments, turn: &WorldTurn) -> Result<Vec<LuaHandle>, String> {
    let organism = args.call.handle(2).and_then(|LuaHandle(id)| Id::new(id as u64));
    let (at, next) = if organism.is_some() { (Default::default(), 3) } else { read_with_next(args, 2)? };
    if next == 4 && args.call.number(next).is_none() {
        return Err("near needs a place and then a distance; to search round an id, give world:find(id) as the place"
            .to_owned());
    }
    let (distance, species) = (args.any_number(next)?, args.optional_text(next + 1)?);
    found(args, turn, |world| match organism {
        Some(id) => world.near_organism(id, distance, species.as_deref()),
        None => world.near(at, distance, species.as_deref()),
    })
}

/// Two corners, and perhaps a species.
fn area<'a>(args: Arguments<'a>) -> Result<(Rect, Option<Cow<'a, str>>), String> {
    let (from, next) = read_with_next(args, 2)?;
    let (to, next) = read_with_next(args, next)?;
    Ok((Rect::between(from, to), args.optional_text(next)?))
}

pub(super) fn within(args: Arguments, turn: &WorldTurn) -> Result<Vec<LuaHandle>, String> {
    let (area, species) = area(args)?;
    found(args, turn, |world| world.within(area, species.as_deref()))
}

pub(super) fn count_within(args: Arguments, turn: &WorldTurn) -> Result<u64, String> {
    let (area, species) = area(args)?;
    let count = turn.attempt(|world| world.count_within(area, species.as_deref()))?;
    args.frame().spend(count / FOUND_PER_STEP);
    Ok(count as u64)
}

pub(super) fn update(args: Arguments, turn: &WorldTurn) -> Result<(), String> {
    let (field, frame) = (args.text(2)?, args.frame());
    let rule @ LuaValue::Function(_) = args.get(3) else { return Err(args.mismatch("a function after the field", 3)) };
    let update = turn.attempt(|world| world.begin_update(&field))?;
    frame.spend(update.cell_count());
    let values = update.new_values(|cell| {
        let arguments = ((cell.value, cell.around), (cell.column as f64, cell.row as f64));
        called(rule, arguments).with_value(frame, |value| {
            measured_value(value)
                .ok_or_else(|| format!("it must return a number or a boolean, not {}", describe(value)))
        })
    })?;
    turn.attempt(|world| world.end_update(&update, values))
}

pub(super) fn cell(args: Arguments, turn: &WorldTurn) -> Result<f64, String> {
    let index = |at| match args.number(at)? {
        number if number == f64::from(number as i32) => Ok(number as isize),
        number => Err(args.refuse("whole numbers as the column and row", format!("{number}; for a place, use sense"))),
    };
    let (field, column, row) = (args.text(2)?, index(3)?, index(4)?);
    turn.attempt(|world| world.cell(&field, column, row))
}
