//! `me`: the Rust interface's [`Senses`] and [`Intent`], name for name.

use std::cell::Cell;
use std::ffi::c_int;

use smallvec::SmallVec;

use super::arguments::Arguments;
use super::members::{Class, Push, field_name, members, push_list, read_only};
use super::stack::{Answer, Item, Kept, Stack, native};
use super::{seen, values};
use crate::behaviour::{Filter, Intent, Seen, Senses};
use crate::navigation::Trails;
use crate::organism::{Blocker, Id, MoveStatus, Outcome, Table};
use crate::words::unknown;

/// What a search of the surroundings costs, beside a step for each organism that it finds.
const STEPS_A_SEARCH: usize = 10;

/// The objects that a machine gives to every turn.
pub(super) struct Interface {
    me: Kept,
    trails: Kept,
    memory: Kept,
    /// A machine serves one species, so this is converted once.
    params: Cell<Option<Kept>>,
}

impl Interface {
    pub fn new(stack: Stack) -> Self {
        stack.push_handle(0);
        seen::CLASS.adopt(stack);
        stack.pop(1);
        let object = |class: &Class| {
            stack.push_object();
            class.adopt(stack);
            stack.keep()
        };
        let (me, trails) = (object(&ME), object(&TRAILS));
        stack.push_flag(false);
        Self { me, trails, memory: stack.keep(), params: Cell::new(None) }
    }
}

/// One animal's call of its script.
pub(super) struct Turn<'a> {
    pub senses: &'a Senses<'a>,
    memory: &'a Table,
    interface: &'a Interface,
    /// Memory is converted only if the script asks for it.
    has_memory: Cell<bool>,
    intent: Cell<Intent>,
}

impl<'a> Turn<'a> {
    pub fn new(senses: &'a Senses<'a>, memory: &'a Table, interface: &'a Interface) -> Self {
        Self { senses, memory, interface, has_memory: Cell::new(false), intent: Cell::default() }
    }

    pub fn push_me(&self, stack: Stack) {
        stack.push_kept(self.interface.me);
    }

    /// The memory as the script left it, unless that is as it was.
    pub fn changed_memory(&self, stack: Stack) -> Result<Option<Table>, String> {
        if !self.has_memory.get() {
            return Ok(None);
        }
        stack.push_kept(self.interface.memory);
        if values::holds(stack, self.memory) {
            return Ok(None);
        }
        values::read_memory(stack, "me.memory", self.senses.rules().memory_limit).map(Some)
    }

    pub fn into_intent(self) -> Intent {
        self.intent.into_inner()
    }

    fn push_memory(&self, stack: Stack) -> Answer {
        if !self.has_memory.replace(true) {
            values::push_table(stack, self.memory, false);
            stack.set_kept(self.interface.memory);
        }
        self.interface.memory.push(stack)
    }

    fn params(&self, stack: Stack) -> Kept {
        let params = self.interface.params.get().unwrap_or_else(|| {
            values::push_table(stack, self.senses.params(), true);
            stack.keep()
        });
        self.interface.params.set(Some(params));
        params
    }

    /// Changes the intent, and gives `me` back so that calls can be chained.
    #[inline]
    fn intend(&self, change: impl FnOnce(Intent) -> Intent) -> Kept {
        self.intent.set(change(self.intent.take()));
        self.interface.me
    }

    /// As [`Self::intend`], for a method with an argument.
    #[inline]
    fn intend_with<Argument>(&self, change: impl FnOnce(Intent, Argument) -> Intent, argument: Argument) -> Kept {
        self.intend(|intent| change(intent, argument))
    }
}

impl Push for Kept {
    #[inline]
    fn push(self, stack: Stack) -> Answer {
        stack.push_kept(self);
        Ok(1)
    }
}

pub(super) const ME: Class = Class {
    name: "me",
    fields: FIELDS,
    methods: METHODS,
    get: native!(|stack| {
        let turn = stack.turn()?;
        ME.field(stack, field(stack, field_name(stack), turn, turn.senses)?)
    }),
    set: native!(set_field),
    call: native!(|stack| {
        let (turn, name) = (stack.turn()?, stack.method_name());
        ME.method(stack, method(stack, name, Arguments::of(stack, name), turn, turn.senses)?)
    }),
    show: native!(|stack| {
        let senses = stack.turn()?.senses;
        format!("{} {}", senses.species(), senses.id()).as_str().push(stack)
    }),
};

members! {
    FIELDS, fn field(stack, turn: &Turn<'a>, senses: &Senses<'a>) {
        "x" => senses.position().x,
        "y" => senses.position().y,
        "memory" => turn.push_memory(stack),
        "energy" => senses.energy(),
        "id" => senses.id(),
        "species" => senses.species(),
        "kind" => senses.kind().name(),
        "position" => senses.position(),
        "velocity" => senses.velocity(),
        "radius" => senses.radius(),
        "health" => senses.health(),
        "age" => senses.age(),
        "is_adult" => senses.is_adult(),
        "can_breed" => senses.can_breed(),
        "speed" => senses.speed(),
        "sight" => senses.sight(),
        "strength" => senses.strength(),
        "camouflage" => senses.camouflage(),
        "goal" => senses.goal(),
        "params" => turn.params(stack),
        "tick" => senses.tick(),
        "world_size" => senses.world_size(),
        "trails" => turn.interface.trails,
        "movement" => senses.movement().name(),
        "blocker" => if let MoveStatus::Blocked(blocker) = senses.movement() { Some(blocker) } else { None },
        "target_adjusted" => senses.target_adjusted(),
        "pursued" => senses.pursued(),
        "outcome" => senses.outcome().name(),
        "refusal" => if let Outcome::Refused(refusal) = senses.outcome() { Some(refusal.name()) } else { None },
        "attacker" => senses.attacker(),
    }
}

members! {
    METHODS, fn method(stack, given: Arguments<'a>, turn: &Turn<'a>, senses: &Senses<'a>) {
        "nearest" => nearest(given, senses)?,
        "visible" => visible(given, senses),
        "find" => find(given, senses)?,
        "can_reach" => senses.can_reach(&given.seen(2)?),
        "move_to" => turn.intend_with(Intent::move_to, given.point(2)?),
        "move_after" => turn.intend_with(Intent::move_after, &given.seen(2)?),
        "steer" => turn.intend_with(Intent::steer, given.point(2)?),
        "flee" => turn.intend_with(Intent::flee, given.point(2)?),
        "follow_trails" => turn.intend_with(Intent::follow_trails, node(given, 2, senses.trails())?),
        "at_speed" => turn.intend_with(Intent::at_speed, given.number(2)?),
        "eat" => turn.intend_with(Intent::eat, &given.seen(2)?),
        "attack" => turn.intend_with(Intent::attack, &given.seen(2)?),
        "defend" => turn.intend(Intent::defend),
        "breed" => breed(given, turn)?,
        "breed_with" => turn.intend_with(Intent::breed_with, inheritance(given, senses)?),
        "signal" => turn.intend_with(Intent::signal, given.whole(2, u8::MAX.into())? as u8),
        "say" => turn.intend_with(Intent::say, &*given.words(2)?),
    }
}

impl Push for Blocker {
    fn push(self, stack: Stack) -> Answer {
        match self {
            Self::Terrain => "terrain".push(stack),
            Self::Organism(id) => id.push(stack),
        }
    }
}

fn set_field(stack: Stack) -> Answer {
    if field_name(stack) != b"memory" {
        return read_only(stack);
    }
    if stack.item(3) != Item::Table {
        return Err(Arguments::of(stack, b"me.memory").mismatch("a table", 3));
    }
    let turn = stack.turn()?;
    stack.set_kept(turn.interface.memory);
    turn.has_memory.set(true);
    Ok(0)
}

/// Whether the function at `test` accepts `seen`.
#[inline]
fn accepts(stack: Stack, test: c_int, seen: Seen) -> Result<bool, String> {
    stack.spend(1);
    stack.push_copy(test);
    seen.push(stack)?;
    stack.call(1, 1);
    let is_accepted = !matches!(stack.item(-1), Item::Nil | Item::Flag(false));
    stack.pop(1);
    Ok(is_accepted)
}

/// The first in sight that the optional test accepts.
fn nearest<'a>(given: Arguments<'a>, senses: &Senses<'a>) -> Result<Option<Seen<'a>>, String> {
    let (stack, filter) = (given.stack, given.filter(2, senses)?);
    stack.spend(STEPS_A_SEARCH);
    match stack.item(3) {
        Item::Nil => return Ok(senses.nearest(filter)),
        Item::Function => {}
        _ => return Err(given.mismatch("a function after the filter, or nothing", 3)),
    }
    for seen in senses.visible(filter) {
        if accepts(stack, 3, seen)? {
            return Ok(Some(seen));
        }
    }
    Ok(None)
}

/// After the filter may come a test, a limit, or both in that order.
fn visible<'a>(given: Arguments<'a>, senses: &Senses<'a>) -> Answer {
    let (stack, has_test) = (given.stack, given.stack.item(3) == Item::Function);
    let limit = if has_test || stack.item(3) == Item::Nil { 4 } else { 3 };
    if stack.top() > limit {
        return Err("visible takes a filter, a test and a limit, in that order".to_owned());
    }
    let most = if stack.item(limit) == Item::Nil { u64::MAX } else { given.whole(limit, u64::MAX)? };
    stack.spend(STEPS_A_SEARCH);
    let (mut in_sight, mut found) = (senses.visible(given.filter(2, senses)?), SmallVec::<[Seen; 16]>::new());
    while (found.len() as u64) < most
        && let Some(seen) = in_sight.next()
    {
        if !has_test || accepts(stack, 3, seen)? {
            found.push(seen);
        }
    }
    push_list(stack, found)
}

/// It takes nil, so that `me:find(me.attacker)` needs no test first.
fn find<'a>(given: Arguments<'a>, senses: &Senses<'a>) -> Result<Option<Seen<'a>>, String> {
    if given.stack.item(2) == Item::Nil {
        return Ok(None);
    }
    let id = Id::new(given.whole(2, u64::MAX)?);
    given.stack.spend(STEPS_A_SEARCH);
    Ok(senses.visible(Filter::Any).inspect(|_| given.stack.spend(1)).find(|seen| Some(seen.id()) == id))
}

fn breed(given: Arguments, turn: &Turn) -> Result<Kept, String> {
    if given.stack.top() > 1 {
        return Err("breed takes nothing; to hand the child a memory, use breed_with".to_owned());
    }
    Ok(turn.intend(Intent::breed))
}

fn inheritance(given: Arguments, senses: &Senses) -> Result<Table, String> {
    if given.stack.item(2) != Item::Table {
        return Err(given.mismatch("a table", 2));
    }
    given.stack.push_copy(2);
    values::read_inheritance(given.stack, senses.rules().memory_limit)
}

/// An argument that names a trail node.
fn node<'a>(given: Arguments<'a>, at: c_int, trails: &Trails) -> Result<&'a str, String> {
    let Item::Text(name) = given.stack.item(at) else { return Err(given.mismatch("a trail node's name", at)) };
    match str::from_utf8(name).ok().filter(|name| trails.position(name).is_some()) {
        Some(name) => Ok(name),
        None => Err(unknown("trail node", &given.words(at)?, trails.nodes().map(|(name, _)| name))),
    }
}

pub(super) const TRAILS: Class = Class {
    name: "me.trails",
    fields: &[],
    methods: TRAIL_METHODS,
    get: native!(|stack| TRAILS.field(stack, None)),
    set: native!(read_only),
    call: native!(|stack| {
        let name = stack.method_name();
        TRAILS.method(stack, trail_method(stack, name, Arguments::of(stack, name), stack.turn()?.senses.trails())?)
    }),
    show: native!(|stack| "trails".push(stack)),
};

members! {
    TRAIL_METHODS, fn trail_method(stack, given: Arguments<'a>, trails: &Trails) {
        "nodes" => push_list(stack, trails.nodes().map(|(name, _)| name).collect::<Vec<_>>()),
        "position" => trails.position(node(given, 2, trails)?),
        "cheapest" => cheapest(given, trails),
    }
}

/// The cost and the nodes of the cheapest way, or nil if there is none.
fn cheapest(given: Arguments, trails: &Trails) -> Answer {
    let (stack, from, to) = (given.stack, node(given, 2, trails)?, node(given, 3, trails)?);
    stack.spend(trails.nodes().count());
    match trails.cheapest(from, to) {
        Some((cost, nodes)) => Ok(cost.push(stack)? + push_list(stack, nodes)?),
        None => None::<f64>.push(stack),
    }
}
