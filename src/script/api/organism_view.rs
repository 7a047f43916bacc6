//! An organism as the world's script knows it. Its handle is its id, and each field is read as it now stands.

use std::cell::Ref;

use super::class::class;
use super::convert::List;
use super::tables::{GeneTable, ReadOnly};
use super::world_role::{WorldRole, WorldTurn};
use crate::behaviour::WorldAccess;
use crate::geometry::Point;
use crate::organism::{Genes, Id, Organism, Shown, Species, Table};
use crate::script::arguments::Arguments;
use crate::script::vm::{Call, CallResult, LuaHandle, LuaValue};
use crate::words::quoted;

static NOTHING: Table = Table::new();
const STILL_THERE: &str = "no handle outlives its turn, nor does anyone vanish during one";

class! {
    /// A plant, an animal or an agent, as the world's script knows it. It holds for this tick only: remember its id.
    static ORGANISM = Organism, called "an organism";
    members(args, turn: WorldRole) { let found = OrganismView::of(args, turn)?; }
    shown => &*format!("{} {}", found.it().species(), found.id);
    set => set_field;

    fields {
        /// Its number, which is never reused.
        id: "number" => found.id,
        /// Its species' name.
        species: "string" => &*found.species().name,
        /// Its species' kind.
        kind: "Kind" => found.species().kind.name(),
        /// Its centre's distance from the left.
        x: "number" => found.position().x,
        /// Its centre's distance from the top.
        y: "number" => found.position().y,
        /// Its centre.
        position: "Point" => found.position(),
        /// The step that it took on the last tick.
        velocity: "Point" => found.it().velocity(),
        /// The unit direction of its last step that was not zero. Before its first step it is random.
        heading: "Point" => found.it().heading(),
        /// Half the side of its body.
        radius: "number" => found.it().radius(),
        /// From 0 to 1: how well fed an animal is, or how much of a plant is left.
        energy: "number" => found.it().energy(),
        /// From 0 to 1.
        health: "number" => found.it().health(),
        /// Ticks since its birth.
        age: "number" => found.it().age(),
        /// The ids of the one who gave birth to it and of any second parent. One that was placed has none.
        parents: "{ number }" => List(found.it().parents()),
        /// How many ancestors it has, by first parents.
        generation: "number" => u64::from(found.it().generation()),
        /// The id of its placed ancestor, by first parents, or else its own.
        founder: "number" => found.it().founder(),
        /// Its top speed, in units a tick.
        speed: "number" => found.it().speed(),
        /// How far it sees by day.
        sight: "number" => found.it().sight(),
        /// The health that its blow takes once it is full grown.
        strength: "number" => found.it().strength(),
        /// The share by which it shortens others' sight of it while it keeps still.
        camouflage: "number" => found.it().camouflage(),
        /// Its values of its species' genes.
        genes: "{ [string]: number }" =>
            GeneTable(&found.it().own_species.genes, found.it().component::<Genes>().as_ref().map_or(&[], |genes| &genes.0)),
        /// The values that it shows, by name.
        shown: "{ [string]: any }" =>
            ReadOnly::of(found.it().component::<Shown>().as_ref().map_or(&NOTHING, |shown| &shown.0), args.frame()),
        /// Its own table, which the script may change. A plant has none.
        memory: "{ [any]: any }" => turn.objects.memories.open(args.frame(), found.id, found.world.context(), &turn.opened),
    }

    methods {}
}

pub(super) fn handle(id: Id) -> LuaHandle {
    LuaHandle(id.get() as usize)
}

/// An argument that is an organism or an id. No organism has the id 0.
pub(super) fn id(args: Arguments, at: usize) -> Result<Option<Id>, String> {
    match args.call.handle(at) {
        Some(LuaHandle(id)) => Ok(Id::new(id as u64)),
        None if args.call.number(at).is_some() => args.whole(at, u64::MAX).map(Id::new),
        None => Err(args.mismatch("an organism or its id", at)),
    }
}

struct OrganismView<'t, 'w> {
    world: Ref<'t, WorldAccess<'w>>,
    id: Id,
}

impl<'t, 'w> OrganismView<'t, 'w> {
    fn of(args: Arguments, turn: &'t WorldTurn<'w>) -> Result<Self, String> {
        let id = args.call.handle(1).and_then(|LuaHandle(id)| Id::new(id as u64));
        Ok(Self { id: id.ok_or_else(|| args.mismatch("an organism", 1))?, world: turn.world() })
    }

    fn it(&self) -> Organism<'_> {
        self.world.context().organism(self.id).expect(STILL_THERE)
    }

    fn position(&self) -> Point {
        self.world.context().body(self.id).expect(STILL_THERE).1.position
    }

    fn species(&self) -> &Species {
        let (identity, _) = self.world.context().body(self.id).expect(STILL_THERE);
        &self.world.context().scenario().species[usize::from(identity.species)]
    }
}

fn set_field(call: &mut Call) -> CallResult {
    if !matches!(call.argument(2), LuaValue::Text(b"memory")) {
        return read_only(call);
    }
    let args = Arguments::of(call, "an organism's memory");
    let table = args.table(3)?;
    WorldRole::with_turn(call, |turn| {
        let found = OrganismView::of(args, turn)?;
        if found.species().is_plant() {
            return Err("a plant has no memory".to_owned());
        }
        turn.objects.memories.replace(found.id, table, &turn.opened);
        Ok(())
    })
}

pub(super) fn read_only(call: &mut Call) -> CallResult {
    let name = quoted(&Arguments::of(call, "a field").text(2)?);
    Err(format!(
        "the field {name} cannot be set; act through methods such as world:move, and keep your own values in world.memory or an organism's memory"
    ))
}
