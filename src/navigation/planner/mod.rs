//! Shortest paths through the terrain, with cached graphs and trees.
//!
//! The caches change how long an answer takes, never the answer.

mod corner_graph;
mod traced;
mod visibility;

pub(super) use corner_graph::CornerGraph;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::dijkstra::Tree;
use super::lru_cache::LruCache;
use crate::geometry::{Point, Rect};
use crate::random::StreamKey;

/// At least this many graphs are cached, and more while their regions total at most `CACHED_REGIONS`.
const CACHED_GRAPHS: usize = 24;
const CACHED_REGIONS: usize = 2_000_000;
const CACHED_GOALS: usize = 64;

/// What a body of `radius` must get round. One planner always gets the same `rects` and `world`.
#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a> {
    pub rects: &'a [Rect],
    pub world: Rect,
    pub radius: f64,
}

/// The tie-break keys for equally short paths.
#[derive(Clone, Copy)]
pub(super) struct TieBreaks {
    /// For the tree, which all walkers with one goal share.
    pub shared: StreamKey,
    /// For the first bend.
    pub own: StreamKey,
}

impl TieBreaks {
    pub const FIXED: Self = Self { shared: StreamKey::FIXED, own: StreamKey::FIXED };
}

pub(super) struct Planner {
    sizes: LruCache<u64, OnceLock<SizedPlanner>>,
}

/// The planner for bodies of one radius.
#[derive(Debug)]
struct SizedPlanner {
    graph: CornerGraph,
    goals: LruCache<[u64; 3], GoalCache>,
}

#[derive(Debug, Default)]
pub(super) struct GoalCache {
    /// Nodes settled so far by searches that stopped early.
    pub work: AtomicUsize,
    pub tree: OnceLock<Tree>,
}

impl SizedPlanner {
    fn bends(&self, from: Point, to: Point, tie_breaks: TieBreaks) -> Option<Vec<Point>> {
        let graph = &self.graph;
        let shared = self.goals.get([to.x.to_bits(), to.y.to_bits(), tie_breaks.shared.priority()]);
        // Grow the whole tree once separate searches have cost about as much as it will.
        if shared.work.load(Relaxed) > graph.node_count() / 2 {
            let tree = shared.tree.get_or_init(|| graph.tree(&graph.anchor(to), tie_breaks.shared));
            return graph.bends(&graph.anchor_for(from, tree), tree, tie_breaks.own);
        }
        let (start, goal) = (graph.anchor(from), graph.anchor(to));
        if graph.known_apart(&start, &goal) || graph.known_apart(&goal, &start) {
            return None;
        }
        let (tree, work) = graph.partial_tree(&start, &goal, tie_breaks.shared);
        shared.work.fetch_add(work, Relaxed);
        let bends = graph.bends(&start, &tree, tie_breaks.own);
        if bends.is_none() && !graph.known_apart(&goal, &start) {
            graph.mark_islands(&goal, usize::MAX);
        }
        bends
    }
}

impl Planner {
    pub fn new(obstacles: usize) -> Self {
        Self { sizes: LruCache::within(CACHED_REGIONS, obstacles, CACHED_GRAPHS) }
    }

    /// The bends of the shortest path between two free points that do not see each other, in walking order.
    pub fn bends(&self, obstacles: Obstacles, from: Point, to: Point, tie_breaks: TieBreaks) -> Option<Vec<Point>> {
        self.with_size(obstacles, |planner| planner.bends(from, to, tie_breaks))
    }

    /// Every corner that has a path to the free point `goal`, paired with the next point on that path.
    pub fn tree_to(&self, obstacles: Obstacles, goal: Point) -> Vec<[Point; 2]> {
        self.with_size(obstacles, |SizedPlanner { graph, .. }| {
            let tree = graph.tree(&graph.anchor(goal), StreamKey::FIXED);
            let settled = (0..graph.node_count() as u32).filter(|&node| tree.cost(node).is_some());
            settled.map(|node| [graph.point(node), tree.next(node).map_or(goal, |next| graph.point(next))]).collect()
        })
    }

    /// The search from one free point back to another, step by step.
    pub fn search(&self, obstacles: Obstacles, from: Point, to: Point) -> super::trace::SearchTrace {
        self.with_size(obstacles, |planner| traced::search(&planner.graph, from, to))
    }

    fn with_size<Output>(&self, obstacles: Obstacles, ask: impl FnOnce(&SizedPlanner) -> Output) -> Output {
        let Obstacles { rects, world, radius } = obstacles;
        let planner: Arc<_> = self.sizes.get(radius.to_bits());
        ask(planner.get_or_init(|| {
            let regions = rects.iter().map(|rect| rect.padded(radius)).collect();
            SizedPlanner { graph: CornerGraph::new(regions, world.padded(-radius)), goals: LruCache::new(CACHED_GOALS) }
        }))
    }
}
