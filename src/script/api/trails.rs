//! `me.trails`.

use super::animal::Animal;
use super::class::{class, read_only};
use super::convert::List;
use crate::navigation::Trails;
use crate::script::arguments::Arguments;
use crate::script::vm::Value;
use crate::words::unknown;

class! {
    /// The scenario's named nodes, and the links between them.
    static TRAILS = Trails, called "me.trails";
    members(given, turn: Animal) { let trails = turn.senses.trails(); }
    shown => "trails";
    set => read_only;

    fields {}

    methods {
        /// The names of the nodes.
        nodes: "() -> { string }" => List(trails.nodes().map(|(name, _)| name).collect::<Vec<_>>()),
        /// Where a node is.
        position: "(node: string) -> Point" => trails.position(node(given, 2, trails)?),
        /// The cost and the nodes of the cheapest way, or nil if there is none.
        cheapest: "(from: string, to: string) -> (number?, { string }?)" => {
            let (from, to) = (node(given, 2, trails)?, node(given, 3, trails)?);
            given.frame().spend(trails.nodes().count());
            trails.cheapest(from, to).map(|(cost, nodes)| (cost, List(nodes)))
        },
    }
}

/// An argument that names a trail node.
pub(super) fn node<'a>(given: Arguments<'a>, at: usize, trails: &Trails) -> Result<&'a str, String> {
    let Value::Text(name) = given.get(at) else { return Err(given.mismatch("a trail node's name", at)) };
    match str::from_utf8(name).ok().filter(|name| trails.position(name).is_some()) {
        Some(name) => Ok(name),
        None => Err(unknown("trail node", &given.words(at)?, trails.nodes().map(|(name, _)| name))),
    }
}
