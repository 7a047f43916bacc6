//! `world`: the Rust interface's `WorldAccess`, name for name.

use super::class::class;
use super::convert::{List, measured, shown_value};
use super::memory::read_argument;
use super::points::read_with_next;
use super::world_role::{WorldRole, WorldTurn};
use super::{drawings, organism_view, points, world_agents};
use crate::behaviour::Spawn;
use crate::geometry::Rect;
use crate::organism::{self, Id, Key};
use crate::scenario::limits::WORLD_MEMORY_LIMIT;
use crate::script::arguments::Arguments;
use crate::script::vm::{Call, CallResult, LuaHandle, LuaValue};
use crate::words::unknown;

const STEPS_PER_SPAWN: usize = 20;
/// `set` validates the whole scenario again, so it also costs a step for each organism, obstacle and event in that.
const STEPS_PER_SETTING: usize = 2000;
const STEPS_PER_ROW: usize = 4;
const MAX_ROW_BYTES: u32 = 65_536;
const ORGANISMS_PER_STEP: usize = 16;
const CELLS_PER_STEP: usize = 256;

class! {
    /// The world between two ticks. Each call's effect shows at once.
    static WORLD = World, called "world";
    members(args, context: WorldRole) { let turn = context; }
    shown => "world";
    set => set_field;

    fields {
        /// Ticks completed.
        tick: "number" => turn.world().tick(),
        /// The scenario's params, which cannot be changed here but by set.
        params: "{ [string]: any }" => turn.params(args.frame()),
        /// The scenario's tables, which cannot be changed. Each is a list of rows, keyed by the header.
        tables: "{ [string]: { { [string]: any } } }" => turn.tables(args.frame()),
        /// The script's own table of numbers, text, booleans and tables, kept from tick to tick.
        memory: "{ [any]: any }" => turn.memory_table(args.frame()),
        /// From 1 at noon to 0 at midnight.
        daylight: "number" => turn.world().daylight(),
        /// From 0 at midsummer up to 1, through the year.
        season: "number" => turn.world().season(),
        /// The world's width and height.
        world_size: "Point" => turn.world().world_size(),
        /// Whether the world's opposite edges are joined.
        wraps: "boolean" => turn.world().wraps(),
        /// The side of the ground's cells.
        ground_cell: "number" => turn.world().ground_cell(),
    }

    methods {
        /// The living, or those of one species, in order of id.
        organisms: "(species: string?) -> { Organism }" => List(organisms(args, turn)?),
        /// The same in a new random order, for acting on one after another.
        shuffled: "(species: string?) -> { Organism }" => {
            let species = args.optional_text(2)?;
            List(world_agents::found(args, turn, |world| world.shuffled(species.as_deref()))?)
        },
        /// The living within a distance of a place, nearest first. An organism given as the place is left out.
        near: "(x: number | Place, y_or_distance: number, ...(number | string)) -> { Organism }" =>
            List(world_agents::near(args, turn)?),
        /// The living in the rectangle between two corners or on its edge, in order of id. A species may come last.
        within: "(from: number | Place, to: number | Place, ...(number | Place | string)) -> { Organism }" =>
            List(world_agents::within(args, turn)?),
        /// How many within would give. It is quicker.
        count_within: "(from: number | Place, to: number | Place, ...(number | Place | string)) -> number" =>
            world_agents::count_within(args, turn)?,
        /// The step from one place to another. In a world that wraps, it takes the shorter way.
        offset: "(from: number | Place, to: number | Place, ...(number | Place)) -> Point" => {
            let (from, next) = read_with_next(args, 2)?;
            let to = points::read(args, next)?;
            turn.world().offset(from, to)
        },
        /// The living organism with this id.
        find: "(id: number?) -> Organism?" => {
            let id = args.optional(2, |at| organism_view::id(args, at))?.flatten();
            id.filter(|&id| turn.world().context().is_alive(id)).map(organism_view::handle)
        },
        /// How many of a species are alive.
        population: "(species: string) -> number" => {
            let species = args.text(2)?;
            turn.attempt(|world| world.population(&species))?
        },
        /// Places one organism and gives its id, or nil if there is no room at that point.
        spawn: "(species: string, x: number | Place, y_or_chosen: (number | Chosen)?, chosen: Chosen?) -> number?" =>
            spawn(args, turn)?,
        /// Takes an organism away, and leaves no carcass. The cause is "removed" unless one is given.
        remove: "(organism: Organism | number, cause: string?) -> ()" => {
            let (id, cause) = (organism_view::id(args, 2)?, args.optional_text(3)?);
            turn.attempt(|world| id.map_or(Ok(()), |id| world.remove(id, cause.as_deref().unwrap_or("removed"))))?
        },
        /// Adds energy, in the scenario's units. A negative amount takes some.
        feed: "(organism: Organism | number, amount: number) -> ()" => {
            let (id, amount) = (organism_view::id(args, 2)?, args.number(3)?);
            turn.attempt(|world| id.map_or(Ok(()), |id| world.feed(id, amount)))?
        },
        /// Sets an organism down at a place. If there is no room, it gives false and changes nothing.
        move: "(organism: Organism | number, x: number | Place, y: number?) -> boolean" => {
            let (id, to) = (organism_view::id(args, 2)?, points::read(args, 3)?);
            turn.attempt(|world| id.map_or(Ok(false), |id| world.move_organism(id, to)))?
        },
        /// Makes an organism show a value, until it is changed. Nil hides it again.
        show: "(organism: Organism | number, name: string, value: (number | boolean | string)?) -> ()" => {
            let (id, name, value) = (organism_view::id(args, 2)?, args.text(3)?, shown_value(args, 4)?);
            turn.attempt(|world| id.map_or(Ok(()), |id| world.set_shown(id, &name, value)))?
        },
        /// Makes an organism wear a colour until it is changed. Nil gives its species' back.
        tint: "(organism: Organism | number, colour: Colour?) -> ()" => {
            let (id, colour) = (organism_view::id(args, 2)?, args.optional_text(3)?);
            turn.attempt(|world| id.map_or(Ok(()), |id| world.tint(id, colour.as_deref())))?
        },
        /// Adds an event to the log.
        log: "(name: string, organism: (Organism | number)?, amount: number?) -> ()" => {
            let (name, id) = (args.text(2)?, args.optional(3, |at| organism_view::id(args, at))?.flatten());
            let amount = args.optional(4, |at| args.number(at))?;
            turn.attempt(|world| world.log(&name, id, amount))?
        },
        /// Makes a link between two organisms. It has no direction, and lasts until it is removed or one of them dies.
        link: "(one: Organism | number, other: Organism | number, name: string?) -> ()" => {
            let (ends, name) = (organism_view::id(args, 2)?.zip(organism_view::id(args, 3)?), args.optional_text(4)?);
            turn.attempt(|world| ends.map_or(Ok(()), |(one, other)| world.link(one, other, name.as_deref())))?
        },
        /// Removes the link of this name between two organisms, or with no name every one.
        unlink: "(one: Organism | number, other: Organism | number, name: string?) -> ()" => {
            let (ends, name) = (organism_view::id(args, 2)?.zip(organism_view::id(args, 3)?), args.optional_text(4)?);
            turn.with_world(|world| ends.into_iter().for_each(|(one, other)| world.unlink(one, other, name.as_deref())))
        },
        /// Those that an organism has a link with, or a link of this name, in order of id.
        linked: "(organism: Organism | number, name: string?) -> { Organism }" => {
            let (id, name) = (organism_view::id(args, 2)?, args.optional_text(3)?);
            List(world_agents::found(args, turn, |world| Ok(id.map_or_else(Vec::new, |id| world.linked(id, name.as_deref()))))?)
        },
        /// Changes a value of the scenario, as --set does on a save.
        set: "(path: string, value: any) -> ()" => set(args, turn)?,
        /// A field's value at any place. Outside the world it is 0.
        sense: "(field: string, x: number | Place, y: number?) -> number" => {
            let (field, at) = (args.text(2)?, points::read(args, 3)?);
            turn.attempt(|world| world.sense(&field, at))?
        },
        /// Adds to a field's cell. A negative amount takes from it, down to its min.
        deposit: "(field: string, x: number | Place, y_or_amount: number, amount: number?) -> ()" => {
            let (field, (at, next)) = (args.text(2)?, read_with_next(args, 3)?);
            let amount = args.number(next)?;
            turn.attempt(|world| world.deposit(&field, at, amount))?
        },
        /// Makes a field's cell hold this amount.
        put: "(field: string, x: number | Place, y_or_amount: number, amount: number?) -> ()" => {
            let (field, (at, next)) = (args.text(2)?, read_with_next(args, 3)?);
            let amount = args.number(next)?;
            turn.attempt(|world| world.put(&field, at, amount))?
        },
        /// Sets every cell of a field at once to what the rule gives. `around` is the sum of the cell's eight neighbours.
        update: "(field: string, rule: (value: number, around: number, column: number, row: number) -> number | boolean) -> ()" =>
            world_agents::update(args, turn)?,
        /// A cell's value, by its column and row from 0. Inside update, it is as it was before.
        cell: "(field: string, column: number, row: number) -> number" => world_agents::cell(args, turn)?,
        /// The side of a field's cells.
        cell_size: "(field: string) -> number" => {
            let field = args.text(2)?;
            turn.attempt(|world| world.cell_size(&field))?
        },
        /// The centre of each of a field's cells that is in no wall, row by row.
        cells: "(field: string) -> { Point }" => {
            let field = args.text(2)?;
            let count = turn.attempt(|world| Ok(world.field(&field)?.values().len()))?;
            args.frame().spend(count);
            List(turn.attempt(|world| world.cells(&field))?)
        },
        /// The name of the ground at any place. Outside the world it is nil.
        ground_at: "(x: number | Place, y: number?) -> string?" => {
            let at = points::read(args, 2)?;
            turn.world().ground_at(at).map(str::to_owned)
        },
        /// Lays a type of ground in the cell at a place, and in those within the radius.
        paint: "(ground: string, x: number | Place, y_or_radius: number?, radius: number?) -> ()" => {
            let (ground, (at, next)) = (args.text(2)?, read_with_next(args, 3)?);
            let radius = args.optional(next, |at| args.number(at))?;
            charge_for_paint(args, turn, Rect::around(at, radius.unwrap_or(0.0)));
            turn.attempt(|world| world.paint(&ground, at, radius.unwrap_or(0.0)))?
        },
        /// Lays it in the cells between two opposite corners.
        paint_area: "(ground: string, from: number | Place, to: number | Place, ...(number | Place)) -> ()" => {
            let (ground, (from, next)) = (args.text(2)?, read_with_next(args, 3)?);
            let area = Rect::between(from, points::read(args, next)?);
            charge_for_paint(args, turn, area);
            turn.attempt(|world| world.paint_area(&ground, area))?
        },
        /// Gives the measure of this name a value for this tick.
        record: "(name: string, value: number | boolean) -> ()" => {
            let (name, value) = (args.text(2)?, measured(args, 3)?);
            turn.attempt(|world| world.record(&name, value))?
        },
        /// Adds a row of numbers, booleans and text to the output table of this name.
        row: "(name: string, values: { [string]: any }) -> ()" => {
            args.frame().spend(STEPS_PER_ROW);
            let (name, values) = (args.text(2)?, read_argument(args.table(3)?, "the row", MAX_ROW_BYTES)?);
            turn.attempt(|world| world.row(&name, values))?
        },
        /// Draws a line for one tick. A colour may come last.
        draw_line: "(from: number | Place, to: number | Place, ...(number | Place | Colour)) -> ()" => {
            let drawing = drawings::line(args);
            turn.attempt(|world| world.draw(drawing))?
        },
        /// Draws a ring for one tick. A colour may come last.
        draw_circle: "(centre: number | Place, radius: number, ...(number | Colour)) -> ()" => {
            let drawing = drawings::circle(args);
            turn.attempt(|world| world.draw(drawing))?
        },
        /// Writes up to 80 characters for one tick. A colour may come last.
        draw_text: "(at: number | Place, text: string | number, ...(number | Colour)) -> ()" => {
            let drawing = drawings::text(args);
            turn.attempt(|world| world.draw(drawing))?
        },
        /// Ends the run after this tick.
        stop: "() -> ()" => turn.with_world(|world| world.stop()),
    }
}

fn set_field(call: &mut Call) -> CallResult {
    if !matches!(call.argument(2), LuaValue::Text(b"memory")) {
        return organism_view::read_only(call);
    }
    let table = Arguments::of(call, "world.memory").table(3)?;
    WorldRole::with_turn(call, |turn| {
        turn.with_world(|world| turn.memory.replace(table, world.memory_mut()));
        Ok(())
    })
}

fn charge_for_paint(args: Arguments, turn: &WorldTurn, area: Rect) {
    let cells = turn.world().context().ground().map_or(0, |ground| ground.cells_under(area));
    args.frame().spend(cells / CELLS_PER_STEP);
}

fn organisms(args: Arguments, turn: &WorldTurn) -> Result<Vec<LuaHandle>, String> {
    let name = args.optional_text(2)?;
    let species = turn.attempt(|world| world.optional_species(name.as_deref()))?;
    let ids = turn.world().context().living(species);
    args.frame().spend(ids.len() / ORGANISMS_PER_STEP);
    Ok(ids.into_iter().map(organism_view::handle).collect())
}

fn spawn(args: Arguments, turn: &WorldTurn) -> Result<Option<Id>, String> {
    args.frame().spend(STEPS_PER_SPAWN);
    let (species, (at, next), mut chosen) = (args.text(2)?, read_with_next(args, 3)?, Spawn::new());
    let written = args.optional(next, |at| read_argument(args.table(at)?, "spawn's table", WORLD_MEMORY_LIMIT))?;
    for (key, value) in written.iter().flat_map(|table| table.entries()) {
        chosen = choose(chosen, key, value)?;
    }
    turn.attempt(|world| world.spawn(&species, at, chosen))
}

fn choose(chosen: Spawn, key: &Key, value: &organism::Value) -> Result<Spawn, String> {
    use organism::Value::{Number, Table};
    match (key.to_string().as_str(), value) {
        ("age", &Number(age)) if age >= 0.0 => Ok(chosen.age(age as u64)),
        ("age", _) => Err("spawn needs age to be a number of ticks, from 0".to_owned()),
        ("memory", Table(memory)) => Ok(chosen.memory(memory.clone())),
        ("genes", Table(genes)) => genes.entries().iter().try_fold(chosen, |chosen, gene| match gene {
            (Key::Name(name), Number(value)) => Ok(chosen.gene(name, *value)),
            (key, _) => Err(format!("spawn needs genes to be numbers by name, and {key} is not")),
        }),
        ("memory" | "genes", _) => Err(format!("spawn needs {key} to be a table")),
        (other, _) => Err(unknown("key of spawn's table", other, ["age", "memory", "genes"])),
    }
}

fn set(args: Arguments, turn: &WorldTurn) -> Result<(), String> {
    if args.call.count() > 3 {
        return Err("set changes a value of the scenario; for a field's cell, use put".to_owned());
    }
    let value = match args.get(3) {
        LuaValue::Flag(flag) => flag.to_string(),
        LuaValue::Number(number) => args.finite(number)?.to_string(),
        LuaValue::Text(json @ [b'{' | b'[', ..]) => String::from_utf8_lossy(json).into_owned(),
        LuaValue::Text(text) => serde_json::Value::from(String::from_utf8_lossy(text)).to_string(),
        LuaValue::Table(table) => read_argument(table, "the value", WORLD_MEMORY_LIMIT)?.to_json().to_string(),
        _ => return Err(args.mismatch("a number, a boolean, text or a table", 3)),
    };
    let listed = {
        let world = turn.world();
        let scenario = world.context().scenario();
        scenario.placed.len() + scenario.terrain.obstacles().len() + scenario.timed_events.len()
    };
    args.frame().spend(STEPS_PER_SETTING + listed + value.len());
    let path = args.text(2)?;
    turn.attempt(|world| world.set(&path, value))
}
