//! Shortest ways through the terrain, with the graphs and trees that make them cheap to ask for.
//!
//! Everything kept here is a cache: it changes how long an answer takes, never the answer.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Terrain;
use super::corner_graph::CornerGraph;
use super::dijkstra::Tree;
use super::recent::Recent;
use crate::geometry::Point;

/// Neighbouring size classes differ by this factor.
const CLASS_RATIO: f64 = 1.25;
const GRAPHS_KEPT: usize = 24;
const GOALS_KEPT: usize = 64;

pub(super) struct Planner {
    sizes: Recent<u64, OnceLock<SizedPlanner>>,
}

impl Default for Planner {
    fn default() -> Self {
        Self { sizes: Recent::new(GRAPHS_KEPT) }
    }
}

/// A copy starts with nothing remembered.
impl Clone for Planner {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The planner for bodies of one radius.
#[derive(Debug)]
struct SizedPlanner {
    graph: CornerGraph,
    goals: Recent<[u64; 2], Goal>,
}

#[derive(Debug, Default)]
struct Goal {
    /// Nodes settled so far by searches that stopped early.
    work: AtomicUsize,
    tree: OnceLock<Tree>,
}

impl SizedPlanner {
    fn bends(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let graph = &self.graph;
        let shared = self.goals.get([to.x.to_bits(), to.y.to_bits()]);
        let start = graph.anchor(from);
        // Grow the whole tree once separate searches have cost about as much as it will.
        if shared.work.load(Relaxed) > graph.node_count() / 2 {
            return graph.bends(&start, shared.tree.get_or_init(|| graph.tree(&graph.anchor(to))));
        }
        let goal = graph.anchor(to);
        if graph.known_apart(&start, &goal) {
            return None;
        }
        let (tree, work) = graph.partial_tree(&start, &goal);
        shared.work.fetch_add(work, Relaxed);
        let bends = graph.bends(&start, &tree);
        if bends.is_none() {
            graph.mark_islands(&goal);
        }
        bends
    }
}

impl Terrain {
    fn with_planner<Answer>(&self, radius: f64, ask: impl FnOnce(&SizedPlanner) -> Answer) -> Answer {
        let planner: Arc<_> = self.planner.sizes.get(radius.to_bits());
        ask(planner.get_or_init(|| {
            let regions = self.obstacles().iter().map(|rect| rect.padded(radius)).collect();
            SizedPlanner { graph: CornerGraph::new(regions, self.room_for(radius)), goals: Recent::new(GOALS_KEPT) }
        }))
    }

    /// The bends of the shortest way between two free points, in walking order.
    pub(super) fn bends(&self, from: Point, to: Point, radius: f64) -> Option<Vec<Point>> {
        if self.is_clear(from, to, radius) {
            return Some(Vec::new());
        }
        self.with_planner(radius, |planner| planner.bends(from, to))
    }

    /// As [`Self::bends`], for a body whose size may be its own alone.
    ///
    /// Size classes are steps of [`CLASS_RATIO`] from `usual_radius`. A way for the class above
    /// will do, and no way for the class below settles it; only between them is the exact size searched.
    pub(super) fn bends_by_class(&self, from: Point, to: Point, radius: f64, usual_radius: f64) -> Option<Vec<Point>> {
        let mut above = usual_radius;
        while above < radius {
            above *= CLASS_RATIO;
        }
        while above / CLASS_RATIO >= radius {
            above /= CLASS_RATIO;
        }
        if above > radius {
            if let Some(bends) = self.roomy_bends(from, to, radius, above) {
                return Some(bends);
            }
            self.bends(from, to, above / CLASS_RATIO)?;
        }
        self.bends(from, to, radius)
    }

    /// The way of a bigger body, joined to ends that may be too tight for it.
    fn roomy_bends(&self, from: Point, to: Point, radius: f64, bigger: f64) -> Option<Vec<Point>> {
        let roomy = |end| self.nearest_free(end, bigger).filter(|&free| self.is_clear(end, free, radius));
        let (start, goal) = (roomy(from)?, roomy(to)?);
        let mut bends = self.bends(start, goal, bigger)?;
        if !self.is_clear(from, bends.first().copied().unwrap_or(goal), radius) {
            bends.insert(0, start);
        }
        if !self.is_clear(bends.last().copied().unwrap_or(from), to, radius) {
            bends.push(goal);
        }
        Some(bends)
    }

    /// Every corner that has a way to `goal`, paired with the next point on that way.
    pub(crate) fn tree_to(&self, goal: Point, radius: f64) -> Vec<[Point; 2]> {
        let Some(goal) = self.nearest_free(goal, radius) else { return Vec::new() };
        self.with_planner(radius, |SizedPlanner { graph, .. }| {
            let tree = graph.tree(&graph.anchor(goal));
            let settled = (0..graph.node_count() as u32).filter(|&node| tree.cost(node).is_some());
            settled.map(|node| [graph.point(node), tree.next(node).map_or(goal, |next| graph.point(next))]).collect()
        })
    }
}
