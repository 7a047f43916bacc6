use super::animal::AnimalRole;
use super::class::{class, read_only};
use super::convert::organism;
use super::tables::{GeneTable, ReadOnly};
use crate::behaviour::Seen;

class! {
    /// A plant, animal or carcass in sight. It holds for this tick only: remember its id or position.
    static SEEN = Seen, called "an organism";
    members(args, turn: AnimalRole) { let seen = organism(args, 1, turn.senses)?; or |handle| Seen::from_packed_slot(turn.senses, handle.0); }
    shown => &*format!("{} {}", seen.species(), seen.id());
    set => read_only;

    fields {
        /// Its centre's distance from the left.
        x: "number" => seen.position().x,
        /// Its centre's distance from the top.
        y: "number" => seen.position().y,
        /// Its number, which is never reused.
        id: "number" => seen.id(),
        /// From centre to centre. Sight reaches a body's edge, so this can be more than the watcher's sight.
        distance: "number" => seen.distance(),
        /// From 0 to 1: how well fed an animal is, or how much of a plant or carcass is left.
        energy: "number" => seen.energy(),
        /// Whether it is a living animal or agent.
        is_animal: "boolean" => seen.is_animal(),
        /// Whether it is a carcass.
        is_carcass: "boolean" => seen.is_carcass(),
        /// Its species' name.
        species: "string" => seen.species(),
        /// Its species' kind.
        kind: "Kind" => seen.kind().name(),
        /// Its centre.
        position: "Point" => seen.position(),
        /// The step that it took on the last tick.
        velocity: "Point" => seen.velocity(),
        /// Half the side of its body.
        radius: "number" => seen.radius(),
        /// From 0 to 1.
        health: "number" => seen.health(),
        /// Its top speed, in units a tick. A plant or carcass has 0.
        speed: "number" => seen.speed(),
        /// The health that its blow takes once it is full grown. A plant or carcass has 0.
        strength: "number" => seen.strength(),
        /// The signal that it shows, or 0.
        signal: "number" => seen.signal(),
        /// The values that it shows, by name.
        shown: "{ [string]: any }" => ReadOnly::of(seen.shown(), args.frame()),
        /// Its values of its species' genes. A carcass has none.
        genes: "{ [string]: number }" => GeneTable(&seen.own_species().genes, seen.genes()),
        /// Whether it has reached its species' maturity.
        is_adult: "boolean" => seen.is_adult(),
    }

    methods {}
}
