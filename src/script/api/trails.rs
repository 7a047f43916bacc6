use super::animal::AnimalRole;
use super::class::{class, read_only};
use super::convert::List;
use crate::navigation::Trails;
use crate::script::arguments::Arguments;
use crate::script::vm::LuaValue;
use crate::words::unknown;

class! {
    /// The scenario's named nodes, and the links between them.
    static TRAILS = Trails, called "me.trails";
    members(args, turn: AnimalRole) { let trails = turn.senses.trails(); }
    shown => "trails";
    set => read_only;

    fields {}

    methods {
        /// The names of the nodes.
        nodes: "() -> { string }" => List(trails.nodes().map(|(name, _)| name).collect::<Vec<_>>()),
        /// Where a node is.
        position: "(node: string) -> Point" => trails.position(node(args, 2, trails)?),
        /// The cost and the nodes of the cheapest way, or nil if there is none.
        cheapest: "(from: string, to: string) -> (number?, { string }?)" => {
            let (from, to) = (node(args, 2, trails)?, node(args, 3, trails)?);
            args.frame().spend(trails.nodes().count());
            trails.cheapest(from, to).map(|(cost, nodes)| (cost, List(nodes)))
        },
    }
}

/// An argument that names a trail node.
pub(super) fn node<'a>(args: Arguments<'a>, at: usize, trails: &Trails) -> Result<&'a str, String> {
    let LuaValue::Text(name) = args.get(at) else { return Err(args.mismatch("a trail node's name", at)) };
    match str::from_utf8(name).ok().filter(|name| trails.position(name).is_some()) {
        Some(name) => Ok(name),
        None => Err(unknown("trail node", &args.text(at)?, trails.nodes().map(|(name, _)| name))),
    }
}
