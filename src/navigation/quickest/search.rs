//! Searches a lattice: a small one built for one short path, or the whole world's, whose trees walkers share.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::GroundCosts;
use super::lattice::Lattice;
use super::lattice_graph::LatticeGraph;
use crate::geometry::{Point, Rect, RectGrid};
use crate::navigation::dijkstra::{Graph, Node, Tree};
use crate::navigation::lru_cache::LruCache;
use crate::navigation::planner::{GoalCache, TieBreaks};

const CACHED_LATTICES: usize = 12;
/// The approximate total of nodes in one lattice's cached trees.
const CACHED_NODES: usize = 1 << 22;
const MAX_NODES: f64 = (1 << 22) as f64;
const MAX_NODES_NEARBY: f64 = 6000.0;
/// The minimum and maximum nodes along the world's longer side. Finer ground cells override the maximum.
const NODES_PER_SIDE: [f64; 2] = [192.0, 512.0];

/// A request for a path between two points where the body fits.
#[derive(Clone, Copy)]
pub(crate) struct PathQuery<'a> {
    pub from: Point,
    pub to: Point,
    pub radius: f64,
    pub costs: &'a GroundCosts,
    pub walls: &'a RectGrid,
}

/// Free points from start to goal, each with its remaining time. A leg between two partial cells may be blocked.
pub(super) type CoarsePath = Vec<(Point, f64)>;

/// The whole-world lattices, by body radius.
pub(crate) struct Lattices(LruCache<u64, OnceLock<CachedLattice>>);

struct CachedLattice {
    lattice: Lattice,
    goals: LruCache<[u64; 3], GoalCache>,
}

impl Default for Lattices {
    fn default() -> Self {
        Self(LruCache::new(CACHED_LATTICES))
    }
}

impl PathQuery<'_> {
    /// The ground's cell size, halved until it is at most `max`.
    fn spacing(&self, max: f64) -> f64 {
        let mut halves = std::iter::successors(Some(self.costs.ground.cell()), |spacing| Some(spacing / 2.0)).take(30);
        halves.find(|&spacing| spacing <= max).unwrap_or(max)
    }

    /// The widest spacing that resolves the ground's detail, within [`NODES_PER_SIDE`].
    pub fn max_spacing(&self) -> f64 {
        let ground = &self.costs.ground;
        let [coarsest, finest] = NODES_PER_SIDE.map(|nodes| ground.bounds().max.max_norm() / nodes);
        if ground.is_cut() { coarsest.min(finest.max(ground.finest() / 2.0)) } else { ground.cell() }
    }

    /// Searches `area` alone, with nodes at most `spacing` apart. `None` if that is too much work, or finds no path.
    pub fn search_within(&self, area: Rect, spacing: f64, tie_breaks: TieBreaks) -> Option<CoarsePath> {
        let spacing = self.spacing(spacing);
        if area.padded(2.0 * spacing).area() > MAX_NODES_NEARBY * spacing * spacing {
            return None;
        }
        let lattice = Lattice::over(area, spacing, self.costs, self.walls, self.radius);
        let graph = LatticeGraph::new(&lattice, self.costs, self.walls);
        let starts = graph.joins(self.from);
        self.path(&graph, &starts, &self.partial_tree(&graph, &starts, tie_breaks).0, tie_breaks)
    }

    /// `None` if there is no path.
    pub fn search_everywhere(&self, lattices: &Lattices, tie_breaks: TieBreaks) -> Option<CoarsePath> {
        let kept = lattices.0.get(self.radius.to_bits());
        let CachedLattice { lattice, goals } = kept.get_or_init(|| self.whole_lattice());
        let graph = LatticeGraph::new(lattice, self.costs, self.walls);
        let starts = graph.joins(self.from);
        let goal = goals.get([self.to.x.to_bits(), self.to.y.to_bits(), tie_breaks.shared.priority()]);
        if goal.work.load(Relaxed) > graph.node_count() / 8 {
            let tree = goal.tree.get_or_init(|| Tree::grow(&graph, graph.joins(self.to), tie_breaks.shared));
            return self.path(&graph, &starts, tree, tie_breaks);
        }
        let (tree, work) = self.partial_tree(&graph, &starts, tie_breaks);
        goal.work.fetch_add(work, Relaxed);
        self.path(&graph, &starts, &tree, tie_breaks)
    }

    /// A flow field for drawing: evenly spaced nodes, each with a point a little further along its path to the goal.
    pub fn flow(&self, lattices: &Lattices) -> Vec<[Point; 2]> {
        const SHOWN_PER_SIDE: f64 = 44.0;
        let kept = lattices.0.get(self.radius.to_bits());
        let lattice = &kept.get_or_init(|| self.whole_lattice()).lattice;
        let graph = LatticeGraph::new(lattice, self.costs, self.walls);
        let tree = Tree::grow(&graph, graph.joins(self.to), TieBreaks::FIXED.shared);
        let stride = (self.costs.ground.bounds().max.max_norm() / SHOWN_PER_SIDE / lattice.spacing).ceil() as usize;
        let is_shown =
            |node: &usize| [node / lattice.columns, node % lattice.columns].iter().all(|at| at.is_multiple_of(stride));
        let nodes = (0..graph.node_count()).filter(is_shown).map(|node| node as Node);
        let arrow = |node: Node| {
            let (from, ahead) = (lattice.middle(node), tree.path_from(node).take(stride + 1).last()?);
            tree.cost(node).map(|_| [from, from.towards(lattice.middle(ahead), 0.6 * stride as f64 * lattice.spacing)])
        };
        nodes.filter(|&node| lattice.is_open(node)).filter_map(arrow).collect()
    }

    fn whole_lattice(&self) -> CachedLattice {
        let world = self.costs.ground.bounds();
        let [coarsest, finest] = NODES_PER_SIDE.map(|nodes| world.max.max_norm() / nodes);
        // No region is thinner than a body, so at this spacing none splits a cell in two.
        let mut spacing = self.spacing(coarsest.min(finest.max(2.0 * self.radius)).min(self.max_spacing()));
        while world.padded(2.0 * spacing).area() > MAX_NODES * spacing * spacing {
            spacing *= 2.0;
        }
        let lattice = Lattice::over(world, spacing, self.costs, self.walls, self.radius);
        CachedLattice { goals: LruCache::new((CACHED_NODES / lattice.cells.len()).clamp(4, 64)), lattice }
    }

    /// Just enough of the tree to hold the path from `starts`, and the number of nodes settled. The estimate is
    /// slightly low, so that cost plus estimate rises strictly along a path, and this is the same path as in the whole
    /// tree.
    fn partial_tree(&self, graph: &LatticeGraph, starts: &[(Node, f64)], tie_breaks: TieBreaks) -> (Tree, usize) {
        let estimate = |node| 0.999 * self.costs.min_cost * graph.lattice.middle(node).distance(self.from);
        let (mut best, mut work) = (f64::INFINITY, 0);
        let tree = Tree::grow_until(graph, graph.joins(self.to), tie_breaks.shared, estimate, |node, total| {
            work += 1;
            if let Some((_, leg)) = starts.iter().find(|start| start.0 == node) {
                best = best.min(total - estimate(node) + leg);
            }
            total > best * (1.0 + 1e-9)
        });
        (tree, work)
    }

    fn path(
        &self,
        graph: &LatticeGraph,
        starts: &[(Node, f64)],
        tree: &Tree,
        tie_breaks: TieBreaks,
    ) -> Option<CoarsePath> {
        let totals = starts.iter().filter_map(|&(node, leg)| Some((tree.cost(node)? + leg, node)));
        let priority = |node: Node| tie_breaks.own.of(node.into()).priority();
        let (total, first) =
            totals.min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| priority(a.1).cmp(&priority(b.1))))?;
        let (lattice, mut path) = (graph.lattice, vec![(self.from, total)]);
        for node in tree.path_from(first) {
            let left = tree.cost(node)?;
            if lattice.is_open(node) {
                path.push((lattice.middle(node), left));
            }
            if let Some(next) = tree.next(node).filter(|&next| !lattice.is_open(node) || !lattice.is_open(next)) {
                let halfway = (left + tree.cost(next)?) / 2.0;
                path.extend(lattice.portal(node, next, self.walls).map(|portal| (portal, halfway)));
            }
        }
        path.push((self.to, 0.0));
        Some(path)
    }
}
