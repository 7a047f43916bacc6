//! `me`: the Rust interface's `Senses` and [`Intent`], name for name.

use super::animal::{AnimalRole, AnimalTurn};
use super::class::{class, read_only};
use super::convert::{List, field, measured, organism, point, shown_value};
use super::memory::read_argument;
use super::tables::ReadOnly;
use super::{drawings, sight, trails};
use crate::behaviour::{Effect, Intent, checked_amount};
use crate::organism::{MoveStatus, Outcome, Table, weight_count};
use crate::scenario::parse_colour;
use crate::script::arguments::Arguments;
use crate::script::vm::{Call, CallResult, LuaRef, LuaValue};

class! {
    /// One animal, as it stood at the start of the tick.
    static ME = Me, called "me";
    members(args, turn: AnimalRole) { let senses = turn.senses; or |_| turn.senses; }
    shown => &*format!("{} {}", senses.species(), senses.id());
    set => set_field;

    fields {
        /// Its centre's distance from the left.
        x: "number" => senses.position().x,
        /// Its centre's distance from the top.
        y: "number" => senses.position().y,
        /// Its own table of numbers, text, booleans and tables, kept from tick to tick.
        memory: "{ [any]: any }" => turn.memory_table(args.frame()),
        /// From 0 to 1. At 0 it starves.
        energy: "number" => senses.energy(),
        /// Its number, which is never reused.
        id: "number" => senses.id(),
        /// Its species' name.
        species: "string" => senses.species(),
        /// Its species' kind.
        kind: r#""herbivore" | "carnivore" | "agent""# => senses.kind().name(),
        /// Its centre.
        position: "Point" => senses.position(),
        /// The step that it took on the last tick.
        velocity: "Point" => senses.velocity(),
        /// The unit direction of its last step that was not zero. Before its first step it is random.
        heading: "Point" => senses.heading(),
        /// Half the side of its body.
        radius: "number" => senses.radius(),
        /// From 0 to 1. At 0 it dies.
        health: "number" => senses.health(),
        /// Ticks since its birth.
        age: "number" => senses.age(),
        /// The ids of the one who gave birth to it and of any second parent. One that was placed has none.
        parents: "{ number }" => List(senses.parents()),
        /// How many ancestors it has, by first parents.
        generation: "number" => u64::from(senses.generation()),
        /// The id of its placed ancestor, by first parents, or else its own.
        founder: "number" => senses.founder(),
        /// Whether it has reached its species' maturity.
        is_adult: "boolean" => senses.is_adult(),
        /// Whether it is old, fed and rested enough. There may still be no room.
        can_breed: "boolean" => senses.can_breed(),
        /// Its top speed, in units a tick.
        speed: "number" => senses.speed(),
        /// How far it sees now. Night shortens that.
        sight: "number" => senses.sight(),
        /// The health that its blow takes once it is full grown.
        strength: "number" => senses.strength(),
        /// The share by which it shortens others' sight of it while it keeps still.
        camouflage: "number" => senses.camouflage(),
        /// The widest gap between two bodies across which it bites or strikes.
        reach: "number" => senses.reach(),
        /// The most energy that it eats in a tick, in the scenario's units.
        bite: "number" => senses.bite(),
        /// The goal that the scenario gave it.
        goal: "Point?" => senses.goal(),
        /// The scenario's params, its species' own over the world's. They cannot be changed.
        params: "{ [string]: any }" => turn.params(args.frame()),
        /// Ticks completed.
        tick: "number" => senses.tick(),
        /// From 1 at noon to 0 at midnight.
        daylight: "number" => senses.daylight(),
        /// From 0 at midsummer up to 1, through the year.
        season: "number" => senses.season(),
        /// The world's width and height.
        world_size: "Point" => senses.world_size(),
        /// Whether the world's opposite edges are joined.
        wraps: "boolean" => senses.wraps(),
        /// The scenario's trails.
        trails: "Trails" => turn.objects.trails,
        /// How its last move stands.
        movement: "Movement" => senses.movement().name(),
        /// What blocked the way: "terrain", or an organism's id.
        blocker: r#"("terrain" | number)?"# =>
            if let MoveStatus::Blocked(blocker) = senses.movement() { Some(blocker) } else { None },
        /// Whether its last target had to move to where its body fits.
        target_adjusted: "boolean" => senses.target_adjusted(),
        /// The id of the organism that it moved after on the last tick.
        pursued: "number?" => senses.pursued(),
        /// What came of its last action.
        outcome: "Outcome" => senses.outcome().name(),
        /// Why its last action was refused, if it was.
        refusal: "Refusal?" => if let Outcome::Refused(refusal) = senses.outcome() { Some(refusal.name()) } else { None },
        /// The id of an animal that struck it on the last tick.
        attacker: "number?" => senses.attacker(),
        /// Its values of its species' genes, which cannot be changed.
        genes: "{ [string]: number }" => turn.genes(args.frame()),
        /// The values that others see it show.
        shown: "{ [string]: any }" => ReadOnly::of(senses.shown(), args.frame()),
        /// What it took or grazed from a field on the last tick.
        taken: "number" => senses.taken(),
        /// The name of the richest field under it that its species eats, unless all are bare here.
        pasture: "string?" => senses.pasture(),
        /// The name of the type of ground under it.
        ground: "string" => senses.ground(),
        /// The share of its speed that it keeps on that ground.
        pace: "number" => senses.pace(),
    }

    methods {
        /// The nearest thing in sight that passes the filter, and the test if there is one.
        nearest: "(filter: Filter?, test: ((Seen) -> any)?) -> Seen?" => sight::nearest(args, senses)?,
        /// What is in sight and passes the test, nearest first, and at most `most` of it. The test may be left out.
        visible: "(filter: Filter?, test_or_most: (((Seen) -> any) | number)?, most: number?) -> { Seen }" =>
            List(sight::visible(args, senses)?),
        /// How many in sight pass the filter and are within the distance; their mean position minus its own; and their mean velocity.
        survey: "(filter: Filter?, distance: number?) -> (number, Point, Point)" => sight::survey(args, senses)?,
        /// The organism with this id, if it is in sight.
        find: "(id: number?) -> Seen?" => sight::find(args, senses)?,
        /// Those that it has a link with, or a link of this name, in order of id and at any distance.
        linked: "(name: string?) -> { Seen }" => List(sight::linked(args, senses)?),
        /// Whether it is near enough to bite or strike.
        can_reach: "(other: Seen) -> boolean" => senses.can_reach(&organism(args, 2, senses)?),
        /// A field's value under it, or at a place in its sight. Out of sight it is nil.
        sense: "(field: string, x: (number | Place)?, y: number?) -> number" => match field(args, 2, senses)? {
            field if args.call.count() > 2 => senses.sense_at(field, point(args, 3, senses)?),
            field => Some(senses.sense(field)),
        },
        /// The way uphill in a field, as long as the rise for each unit. On the level it is zero.
        gradient: "(field: string) -> Point" => senses.gradient(field(args, 2, senses)?),
        /// The name of the ground at a place in its sight. Out of sight it is nil.
        ground_at: "(x: number | Place, y: number?) -> string?" => senses.ground_at(point(args, 2, senses)?),
        /// The share of its speed that it would keep at a place in its sight. Out of sight it is nil.
        pace_at: "(x: number | Place, y: number?) -> number?" => senses.pace_at(point(args, 2, senses)?),
        /// How far it could move that way before it meets a wall, barred ground or the edge. Beyond its sight it is nil.
        ray: "(x: number | Place, y: number?) -> number?" => sight::ray(args, senses)?,
        /// The way that move_to would take if no one were in it, or nil if there is none.
        route: "(x: number | Place, y: number?) -> { length: number, ticks: number, cost: number }?" =>
            sight::route(args, senses)?,
        /// Its brain's outputs for these inputs, each from -1 to 1.
        brain: "(inputs: { number }) -> { number }" => List(brain(args, turn)?),
        /// Walks to x and y, or to a point, round whatever is in the way.
        move_to: "(x: number | Place, y: number?) -> Me" =>
            turn.intend_with(Intent::move_to, point(args, 2, senses)?),
        /// Walks up to an organism.
        move_after: "(other: Seen) -> Me" => turn.intend_with(Intent::move_after, &organism(args, 2, senses)?),
        /// Walks in a direction, whose length does not matter.
        steer: "(x: number | Place, y: number?) -> Me" =>
            turn.intend_with(Intent::steer, point(args, 2, senses)?),
        /// Runs from x and y, a point or an organism.
        flee: "(x: number | Place, y: number?) -> Me" => turn.intend_with(Intent::flee, point(args, 2, senses)?),
        /// Follows the cheapest trails to a node.
        follow_trails: "(node: string) -> Me" =>
            turn.intend_with(Intent::follow_trails, trails::node(args, 2, senses.trails())?),
        /// Moves at most this many units this tick.
        at_speed: "(speed: number) -> Me" => turn.intend_with(Intent::at_speed, args.number(2)?),
        /// Goes on as decided for up to so many ticks without being called: until it arrives, is refused or struck, or sees one of these.
        keep: "(ticks: number, ...Filter) -> Me" => {
            let (ticks, filters) = (args.whole(2, u32::MAX.into())? as u32, sight::filters(args, 3, senses)?);
            turn.intend(|intent| intent.keep(ticks, &filters))
        },
        /// Takes a bite of a plant or carcass within reach.
        eat: "(food: Seen) -> Me" => turn.intend_with(Intent::eat, &organism(args, 2, senses)?),
        /// Strikes an animal within reach.
        attack: "(victim: Seen) -> Me" => turn.intend_with(Intent::attack, &organism(args, 2, senses)?),
        /// Softens this tick's blows.
        defend: "() -> Me" => turn.intend(Intent::defend),
        /// Has a child with an empty memory.
        breed: "() -> Me" => breed(args, turn)?,
        /// Has a child that starts with a copy of this memory.
        breed_with: "(memory: { [any]: any }) -> Me" => turn.intend_with(Intent::breed_with, inheritance(args, 2, turn)?),
        /// As breed, with an adult of its species within reach as the second parent. It alone pays.
        mate: "(other: Seen) -> Me" => mate(args, turn)?,
        /// As mate, and the child starts with a copy of this memory.
        mate_with: "(other: Seen, memory: { [any]: any }) -> Me" => {
            let (other, memory) = (organism(args, 2, senses)?, inheritance(args, 3, turn)?);
            turn.intend(|intent| intent.mate_with(&other, memory))
        },
        /// Hands energy, in the scenario's units, to an animal within reach.
        give: "(other: Seen, amount: number) -> Me" => {
            let (other, amount) = (organism(args, 2, senses)?, checked_amount("give", args.number(3)?)?);
            turn.intend(|intent| intent.give(&other, amount))
        },
        /// Takes from the field's cell under it. On the next tick, taken says how much it got.
        take: "(field: string, amount: number) -> Me" => {
            let (field, amount) = (field(args, 2, senses)?, checked_amount("take", args.number(3)?)?);
            turn.intend(|intent| intent.take(field, amount))
        },
        /// Takes up to its bite as energy, from a field that its species eats.
        graze: "(field: string) -> Me" => turn.intend_with(Intent::graze, field(args, 2, senses)?),
        /// Adds to the field's cell in which it began the tick.
        deposit: "(field: string, amount: number) -> Me" => turn.add_effect(Effect::deposit(&args.text(2)?, args.number(3)?)?)?,
        /// Burns energy, in the scenario's units.
        spend: "(amount: number) -> Me" => turn.add_effect(Effect::spend(args.number(2)?)?)?,
        /// Dies as this tick ends. Its species' deaths count the cause.
        die: "(cause: string) -> Me" => turn.add_effect(Effect::die(&args.text(2)?)?)?,
        /// Others read this as shown[name] from the next tick, until it is changed. Nil hides it again.
        show: "(name: string, value: (number | boolean | string)?) -> Me" =>
            turn.add_effect(Effect::show(&args.text(2)?, shown_value(args, 3)?)?)?,
        /// Gives a value for this tick to the measures SPECIES.NAME.sum and SPECIES.NAME.mean.
        record: "(name: string, value: number | boolean) -> Me" =>
            turn.add_effect(Effect::Record(args.text(2)?.into(), measured(args, 3)?))?,
        /// Adds 1, or this amount, to the measure SPECIES.NAME.
        count: "(name: string, amount: (number | boolean)?) -> Me" =>
            turn.add_effect(Effect::Count(args.text(2)?.into(), if args.call.count() > 2 { measured(args, 3)? } else { 1.0 }))?,
        /// Makes a link with a living organism as this tick ends.
        link: "(other: Seen, name: string?) -> Me" =>
            turn.add_effect(Effect::link(organism(args, 2, senses)?.body.handle(), args.optional_text(3)?.as_deref())?)?,
        /// Removes its link of this name with an organism, or with no name every one.
        unlink: "(other: Seen, name: string?) -> Me" =>
            turn.add_effect(Effect::Unlink(organism(args, 2, senses)?.body.handle(), args.optional_text(3)?.map(Into::into)))?,
        /// Adds an event to the log.
        log: "(name: string, other: Seen?, amount: number?) -> Me" => {
            let other = args.optional(3, |at| organism(args, at, senses))?.map(|other| other.body.handle());
            turn.add_effect(Effect::log(&args.text(2)?, other, args.optional(4, |at| args.number(at))?)?)?
        },
        /// Wears a colour until it is changed. Nil gives its species' back.
        tint: "(colour: Colour?) -> Me" => turn.add_effect(Effect::Tint(args.optional(2, |at| parse_colour(&args.text(at)?))?))?,
        /// Draws a line for one tick. A colour may come last.
        draw_line: "(from: number | Place, to: number | Place, ...(number | Place | Colour)) -> Me" => turn.add_effect(Effect::Draw(drawings::line(args)?))?,
        /// Draws a ring for one tick. A colour may come last.
        draw_circle: "(centre: number | Place, radius: number, ...(number | Colour)) -> Me" => turn.add_effect(Effect::Draw(drawings::circle(args)?))?,
        /// Writes up to 80 characters for one tick. A colour may come last.
        draw_text: "(at: number | Place, text: string | number, ...(number | Colour)) -> Me" => turn.add_effect(Effect::Draw(drawings::text(args)?))?,
        /// Shows a number from 1 to 255 to others on the next tick. 0 is no signal.
        signal: "(signal: number) -> Me" => turn.intend_with(Intent::signal, args.whole(2, u8::MAX.into())? as u8),
        /// Says up to 80 characters in the inspector.
        say: "(words: string | number) -> Me" => turn.intend_with(Intent::say, &*args.text(2)?),
    }
}

fn set_field(call: &mut Call) -> CallResult {
    if !matches!(call.argument(2), LuaValue::Text(b"memory")) {
        return read_only(call);
    }
    let LuaValue::Table(table) = call.argument(3) else {
        return Err(Arguments::of(call, "me.memory").mismatch("a table", 3));
    };
    AnimalRole::with_turn(call, |turn| {
        turn.memory.replace(table, turn.stored_memory);
        Ok(())
    })
}

fn brain(args: Arguments, turn: &AnimalTurn) -> Result<Vec<f64>, String> {
    const WEIGHTS_PER_STEP: usize = 32;
    let list = args.table(2)?;
    list.fill_in();
    args.frame().spend(list.length() + weight_count(turn.senses.own_brain()?.layers()) / WEIGHTS_PER_STEP);
    let input = |at: usize| {
        list.number(at as f64).ok_or_else(|| format!("brain needs a list of numbers, and input {at} is not one"))
    };
    turn.senses.try_brain(&(1..=list.length()).map(input).collect::<Result<Vec<_>, _>>()?)
}

fn breed(args: Arguments, turn: &AnimalTurn) -> Result<LuaRef, String> {
    if args.call.count() > 1 {
        return Err("breed takes nothing; to hand the child a memory, use breed_with".to_owned());
    }
    Ok(turn.intend(Intent::breed))
}

fn mate(args: Arguments, turn: &AnimalTurn) -> Result<LuaRef, String> {
    if args.call.count() > 2 {
        return Err("mate takes only the other; to hand the child a memory, use mate_with".to_owned());
    }
    Ok(turn.intend_with(Intent::mate, &organism(args, 2, turn.senses)?))
}

fn inheritance(args: Arguments, at: usize, turn: &AnimalTurn) -> Result<Table, String> {
    read_argument(args.table(at)?, "the child's memory", turn.senses.rules().memory_limit)
}
