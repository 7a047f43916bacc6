//! Named places joined by links whose costs need not be distances.

use std::sync::{Arc, OnceLock};

use super::Terrain;
use super::dijkstra::{Graph, Node, Tree};
use super::lru_cache::LruCache;
use super::terrain::MIN_RADIUS;
use crate::geometry::{Entry, Point, Rect, Square, SquareGrid};
use crate::hash::{HashState, StateHasher};
use crate::random::StreamKey;
use crate::sort::sort_by;
use crate::words::{MAX_COMPARED, find_name};

/// At least this many trees are cached, and more while their nodes total at most `CACHED_NODES`.
const CACHED_GOALS: usize = 64;
const CACHED_NODES: usize = 20_000_000;

/// A scenario's network of named nodes and costed links. Names ignore letter case, `_` and `-`.
pub struct Trails {
    /// Sorted by name.
    nodes: Vec<(String, Point)>,
    /// For each node, the nodes with a link to it and the link's cost.
    links_into: Vec<Vec<(Node, f64)>>,
    trees: LruCache<Node, OnceLock<Tree>>,
    by_place: OnceLock<SquareGrid<Node>>,
    /// Chooses between equally cheap paths.
    tie_break: StreamKey,
}

impl std::fmt::Debug for Trails {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_map().entries(self.nodes()).finish()
    }
}

impl Graph for Trails {
    fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn links_into(&self, node: Node, _: Option<Node>, mut visit: impl FnMut(Node, f64)) {
        self.links_into[node as usize].iter().for_each(|&(from, cost)| visit(from, cost));
    }
}

impl Trails {
    pub(crate) fn new(nodes: impl IntoIterator<Item = (String, Point)>) -> Self {
        let mut nodes: Vec<_> = nodes.into_iter().collect();
        sort_by(&mut nodes, |a, b| a.0.cmp(&b.0));
        Self {
            links_into: vec![Vec::new(); nodes.len()],
            trees: LruCache::within(CACHED_NODES, nodes.len(), CACHED_GOALS),
            by_place: OnceLock::new(),
            nodes,
            tie_break: StreamKey::FIXED,
        }
    }

    /// The same network, with its ties broken by `tie_break`.
    pub(crate) fn drawn_by(self: &Arc<Self>, tie_break: StreamKey) -> Arc<Self> {
        if tie_break == self.tie_break {
            return Arc::clone(self);
        }
        Arc::new(Self { links_into: self.links_into.clone(), tie_break, ..Self::new(self.nodes.clone()) })
    }

    /// Adds a one-way link. Its cost must not be negative.
    pub(crate) fn link(&mut self, from: u32, to: u32, cost: f64) {
        // Adding zero turns -0 into 0, whose bits sort first.
        self.links_into[to as usize].push((from, cost + 0.0));
    }

    /// Every node's name and position, sorted by name.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, Point)> {
        self.nodes.iter().map(|(name, point)| (name.as_str(), *point))
    }

    /// Where the node of this name is.
    pub fn position(&self, name: &str) -> Option<Point> {
        self.index(name).map(|node| self.point(node))
    }

    /// The cost of the cheapest path between two nodes, and the nodes along it, both ends included. `None` if there is
    /// no path or no such node. Of equally cheap paths, it is the one that animals take on this seed.
    pub fn cheapest(&self, from: &str, to: &str) -> Option<(f64, Vec<&str>)> {
        let from = self.index(from)?;
        self.with_tree(self.index(to)?, |tree| {
            Some((tree.cost(from)?, tree.path_from(from).map(|node| self.nodes[node as usize].0.as_str()).collect()))
        })
    }

    /// The whole search from the node `goal`. Its nodes are in the order of [`Self::nodes`].
    pub(crate) fn search(&self, goal: &str) -> Option<super::trace::SearchTrace> {
        let places = self.nodes().map(|(_, point)| point).collect();
        Some(super::trace::SearchTrace::of(self, places, self.index(goal)?, None, self.tie_break))
    }

    pub(crate) fn index(&self, name: &str) -> Option<u32> {
        let exact = self.nodes.binary_search_by(|(held, _)| held.as_str().cmp(name)).ok();
        let loose = || find_name(name, self.nodes.iter().map(|(held, _)| held.as_str()).take(MAX_COMPARED));
        exact.or_else(loose).map(|index| index as Node)
    }

    pub(crate) fn point(&self, node: u32) -> Point {
        self.nodes[node as usize].1
    }

    pub(super) fn has_node(&self, node: u32) -> bool {
        (node as usize) < self.nodes.len()
    }

    /// The node after `node` on the cheapest path to `goal`.
    pub(super) fn next(&self, node: Node, goal: Node) -> Option<Node> {
        self.with_tree(goal, |tree| tree.next(node))
    }

    /// Where to join the trails for `goal`: the nearest node in view, or else the nearest.
    /// `None` if no links lead from there to the goal.
    pub(super) fn entrance(&self, from: Point, goal: Node, terrain: &Terrain, tie_break: StreamKey) -> Option<Node> {
        let (distance, priority) =
            (|node| self.point(node).distance_squared(from), |node: Node| tie_break.of(node.into()).priority());
        let grid = self.by_place.get_or_init(|| self.grid());
        let (mut met, mut nearest, mut searched, mut range) = (0, None, -1.0, grid.spacing());
        // Searches outwards in rings, doubling the range each time.
        let entrance = loop {
            let mut ring = Vec::new();
            grid.near(Rect::around(from, range), |&Entry { tag: node, .. }| {
                ring.extend((searched < distance(node) && distance(node) <= range * range).then_some(node));
            });
            ring.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)).then_with(|| priority(a).cmp(&priority(b))));
            (met, nearest) = (met + ring.len(), nearest.or(ring.first().copied()));
            let in_view = ring.into_iter().find(|&node| terrain.in_view(from, self.point(node)));
            if in_view.is_some() || met == self.nodes.len() {
                break in_view.or(nearest)?;
            }
            (searched, range) = (range * range, 2.0 * range);
        };
        self.with_tree(goal, |tree| tree.cost(entrance)).map(|_| entrance)
    }

    fn grid(&self) -> SquareGrid<Node> {
        let squares = self.nodes.iter().map(|&(_, centre)| Square { centre, radius: MIN_RADIUS });
        let (mut grid, mut nodes) = (SquareGrid::default(), 0..);
        grid.rebuild(squares, |_| nodes.next().unwrap_or_default());
        grid
    }

    fn with_tree<Output>(&self, goal: Node, ask: impl FnOnce(&Tree) -> Output) -> Output {
        let tree: Arc<_> = self.trees.get(goal);
        ask(tree.get_or_init(|| Tree::grow(self, [(goal, 0.0)], self.tie_break)))
    }
}

impl HashState for Trails {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.nodes.len() as u64);
        for ((name, point), links) in self.nodes.iter().zip(&self.links_into) {
            hasher.add((name.as_str(), point, &links[..]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// a - b - c in a row, with a costly direct link from a to c, and a one-way link from c to d.
    fn network() -> Trails {
        let mut trails = Trails::new(["a", "b", "c", "d"].map(|name| (name.to_owned(), Point::ZERO)));
        for (from, to, cost) in [(0, 1, 1.0), (1, 2, 0.0), (0, 2, 5.0)] {
            trails.link(from, to, cost);
            trails.link(to, from, cost);
        }
        trails.link(2, 3, 2.0);
        trails
    }

    #[test]
    fn the_cheap_way_beats_the_direct_one() {
        assert_eq!(network().cheapest("a", "d"), Some((3.0, vec!["a", "b", "c", "d"])));
        assert_eq!(network().cheapest("b", "B"), Some((0.0, vec!["b"])));
    }

    #[test]
    fn a_one_way_link_is_not_walked_backwards() {
        assert_eq!(network().cheapest("d", "a"), None);
    }
}
