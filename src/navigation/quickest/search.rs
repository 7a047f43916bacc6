//! Searching a lattice: a small one made for one short trip, or the whole world's, whose trees a herd shares.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::Going;
use super::lattice::Lattice;
use super::links::Links;
use crate::geometry::{Point, Rect, RectGrid};
use crate::navigation::dijkstra::{Graph, Node, Tree};
use crate::navigation::lru_cache::LruCache;
use crate::navigation::planner::{Goal, TieBreaks};

const LATTICES_KEPT: usize = 12;
/// For each lattice, its trees hold about this many nodes together.
const NODES_KEPT: usize = 1 << 22;
const MAX_NODES: f64 = (1 << 22) as f64;
const MAX_NODES_NEARBY: f64 = 6000.0;
/// The world's longer side has at least the first of these many nodes. Only its own cells make it more than the second.
const NODES_A_SIDE: [f64; 2] = [192.0, 512.0];

/// Both ends are free.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'a> {
    pub from: Point,
    pub to: Point,
    pub radius: f64,
    pub going: &'a Going,
    pub walls: &'a RectGrid,
}

/// Free points from the start to the goal, each with the time still to go. Between two tight cells, a leg may be blocked.
pub(super) type RoughWay = Vec<(Point, f64)>;

/// The whole world's, by radius.
pub(crate) struct Lattices(LruCache<u64, OnceLock<Searched>>);

struct Searched {
    lattice: Lattice,
    goals: LruCache<[u64; 3], Goal>,
}

impl Default for Lattices {
    fn default() -> Self {
        Self(LruCache::new(LATTICES_KEPT))
    }
}

impl Trip<'_> {
    /// The ground's cell, halved until it is no more than `most`.
    fn spacing(&self, max: f64) -> f64 {
        let mut halves = std::iter::successors(Some(self.going.ground.cell()), |spacing| Some(spacing / 2.0)).take(30);
        halves.find(|&spacing| spacing <= max).unwrap_or(max)
    }

    /// The widest spacing that shows all of the ground, within reason.
    pub fn revealing_spacing(&self) -> f64 {
        let ground = &self.going.ground;
        let [coarsest, finest] = NODES_A_SIDE.map(|nodes| ground.bounds().max.max_norm() / nodes);
        if ground.is_cut() { coarsest.min(finest.max(ground.finest() / 2.0)) } else { ground.cell() }
    }

    /// Searches `area` alone, with nodes at most `spacing` apart. `None` if that is too much work, or finds no way.
    pub fn search_within(&self, area: Rect, spacing: f64, tie_breaks: TieBreaks) -> Option<RoughWay> {
        let spacing = self.spacing(spacing);
        if area.padded(2.0 * spacing).area() > MAX_NODES_NEARBY * spacing * spacing {
            return None;
        }
        let lattice = Lattice::over(area, spacing, self.going, self.walls, self.radius);
        let links = Links::new(&lattice, self.going, self.walls);
        let starts = links.joins(self.from);
        self.way(&links, &starts, &self.partial_tree(&links, &starts, tie_breaks).0, tie_breaks)
    }

    /// `None` if there is no way.
    pub fn search_everywhere(&self, lattices: &Lattices, tie_breaks: TieBreaks) -> Option<RoughWay> {
        let kept = lattices.0.get(self.radius.to_bits());
        let Searched { lattice, goals } = kept.get_or_init(|| self.whole_lattice());
        let links = Links::new(lattice, self.going, self.walls);
        let (starts, goal) = (
            links.joins(self.from),
            goals.get([self.to.x.to_bits(), self.to.y.to_bits(), tie_breaks.shared.priority()]),
        );
        if goal.work.load(Relaxed) > links.node_count() / 8 {
            let tree = goal.tree.get_or_init(|| Tree::grow(&links, links.joins(self.to), tie_breaks.shared));
            return self.way(&links, &starts, tree, tie_breaks);
        }
        let (tree, work) = self.partial_tree(&links, &starts, tie_breaks);
        goal.work.fetch_add(work, Relaxed);
        self.way(&links, &starts, &tree, tie_breaks)
    }

    /// Evenly spaced nodes that have a way to the goal, each with a point a little further along it.
    pub fn flow(&self, lattices: &Lattices) -> Vec<[Point; 2]> {
        const SHOWN_A_SIDE: f64 = 44.0;
        let kept = lattices.0.get(self.radius.to_bits());
        let lattice = &kept.get_or_init(|| self.whole_lattice()).lattice;
        let links = Links::new(lattice, self.going, self.walls);
        let tree = Tree::grow(&links, links.joins(self.to), TieBreaks::FIXED.shared);
        let stride = (self.going.ground.bounds().max.max_norm() / SHOWN_A_SIDE / lattice.spacing).ceil() as usize;
        let is_shown =
            |node: &usize| [node / lattice.columns, node % lattice.columns].iter().all(|at| at.is_multiple_of(stride));
        let nodes = (0..links.node_count()).filter(is_shown).map(|node| node as Node);
        let arrow = |node: Node| {
            let (from, ahead) = (lattice.middle(node), tree.way_from(node).take(stride + 1).last()?);
            tree.cost(node).map(|_| [from, from.towards(lattice.middle(ahead), 0.6 * stride as f64 * lattice.spacing)])
        };
        nodes.filter(|&node| lattice.is_open(node)).filter_map(arrow).collect()
    }

    fn whole_lattice(&self) -> Searched {
        let world = self.going.ground.bounds();
        let [coarsest, finest] = NODES_A_SIDE.map(|nodes| world.max.max_norm() / nodes);
        // No region is thinner than a body, so then none parts a cell in two.
        let mut spacing = self.spacing(coarsest.min(finest.max(2.0 * self.radius)).min(self.revealing_spacing()));
        while world.padded(2.0 * spacing).area() > MAX_NODES * spacing * spacing {
            spacing *= 2.0;
        }
        let lattice = Lattice::over(world, spacing, self.going, self.walls, self.radius);
        Searched { goals: LruCache::new((NODES_KEPT / lattice.rooms.len()).clamp(4, 64)), lattice }
    }

    /// Just enough of the tree to hold the way from `starts`, and how many nodes it took. The estimate is a little
    /// low, so that cost plus estimate rises strictly along a way, and this is the very way that the whole tree holds.
    fn partial_tree(&self, links: &Links, starts: &[(Node, f64)], tie_breaks: TieBreaks) -> (Tree, usize) {
        let estimate = |node| 0.999 * self.going.min_slowness * links.lattice.middle(node).distance(self.from);
        let (mut best, mut work) = (f64::INFINITY, 0);
        let tree = Tree::grow_until(links, links.joins(self.to), tie_breaks.shared, estimate, |node, total| {
            work += 1;
            if let Some((_, leg)) = starts.iter().find(|start| start.0 == node) {
                best = best.min(total - estimate(node) + leg);
            }
            total > best * (1.0 + 1e-9)
        });
        (tree, work)
    }

    fn way(&self, links: &Links, starts: &[(Node, f64)], tree: &Tree, tie_breaks: TieBreaks) -> Option<RoughWay> {
        let totals = starts.iter().filter_map(|&(node, leg)| Some((tree.cost(node)? + leg, node)));
        let priority = |node: Node| tie_breaks.own.of(node.into()).priority();
        let (total, first) =
            totals.min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| priority(a.1).cmp(&priority(b.1))))?;
        let (lattice, mut way) = (links.lattice, vec![(self.from, total)]);
        for node in tree.way_from(first) {
            let left = tree.cost(node)?;
            if lattice.is_open(node) {
                way.push((lattice.middle(node), left));
            }
            if let Some(next) = tree.next(node).filter(|&next| !lattice.is_open(node) || !lattice.is_open(next)) {
                let halfway = (left + tree.cost(next)?) / 2.0;
                way.extend(lattice.gate(node, next, self.walls).map(|gate| (gate, halfway)));
            }
        }
        way.push((self.to, 0.0));
        Some(way)
    }
}
