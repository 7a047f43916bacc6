//! The visibility graph of region corners. Its paths are the true shortest.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use super::visibility::grazed_corners;
use crate::geometry::{Corner, Point, Rect, RectGrid, TOLERANCE};
use crate::navigation::dijkstra::{Graph, Node, Tree};
use crate::random::StreamKey;

/// Added to every link. It favours fewer bends, and makes cost plus estimate rise strictly along a path, so that a
/// search that stops early picks the same path as the whole tree.
const BEND_COST: f64 = 1e-6;
/// A search checks whether its start is enclosed after settling this many nodes, and again at each doubling. Each check
/// may visit the settled count divided by the ratio.
const FIRST_CHECK: usize = 256;
const CHECK_RATIO: usize = 16;
const NO_NODE: Node = Node::MAX;

/// Links are found when a search first needs them, so a huge map costs only what is walked.
#[derive(Debug)]
pub(crate) struct CornerGraph {
    regions: RectGrid,
    /// For each region, its corners' nodes in the order of [`Corner::ALL`].
    nodes_of: Vec<[Node; 4]>,
    points: Vec<Point>,
    corners: Vec<Corner>,
    /// Each node's links to either side of its region.
    links: Vec<[OnceLock<Box<[Node]>>; 2]>,
    /// The lowest node of each node's connected component (island), once a failed search has found it.
    islands: Vec<AtomicU32>,
}

/// The nodes that a point can go straight to, sorted.
pub(crate) struct Anchor {
    pub point: Point,
    pub(super) nodes: Vec<Node>,
}

impl CornerGraph {
    pub fn new(regions: Vec<Rect>, bounds: Rect) -> Self {
        let regions = RectGrid::new(regions, bounds);
        let (mut points, mut corners) = (Vec::new(), Vec::new());
        let mut nodes_of = vec![[NO_NODE; 4]; regions.rects().len()];
        for (index, region) in regions.rects().iter().enumerate() {
            for corner in Corner::ALL {
                if bounds.admits(region.corner(corner)) && is_convex(&regions, index, corner) {
                    nodes_of[index][corner as usize] = points.len() as Node;
                    points.push(region.corner(corner));
                    corners.push(corner);
                }
            }
        }
        let links = points.iter().map(|_| Default::default()).collect();
        let islands = points.iter().map(|_| AtomicU32::new(NO_NODE)).collect();
        Self { regions, nodes_of, points, corners, links, islands }
    }

    pub fn node_count(&self) -> usize {
        self.points.len()
    }

    pub fn point(&self, node: Node) -> Point {
        self.points[node as usize]
    }

    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.regions.is_clear(from, to, 0.0)
    }

    pub fn anchor(&self, point: Point) -> Anchor {
        Anchor { point, nodes: self.tangents(point, &Corner::ALL.map(Corner::outwards), |_| true, |_| ()) }
    }

    /// A partial anchor, which holds every node that could begin a shortest path from `point` through `tree`.
    pub fn anchor_for(&self, point: Point, tree: &Tree) -> Anchor {
        let (best, total) = (Cell::new(f64::INFINITY), |node| self.total(point, node, tree));
        let may_be_best = |node| total(node).is_some_and(|total| total <= best.get());
        let note = |node| best.set(total(node).unwrap_or(best.get()));
        Anchor { point, nodes: self.tangents(point, &Corner::ALL.map(Corner::outwards), may_be_best, note) }
    }

    /// The length of the path from `start` via `node`.
    #[inline]
    fn total(&self, start: Point, node: Node, tree: &Tree) -> Option<f64> {
        Some(tree.cost(node)? + self.point(node).distance(start))
    }

    /// The nodes in view, in the given quadrants, that a line from `origin` could bend round, and that are `wanted`
    /// when they are met. `note` is called with each as it is found.
    fn tangents(
        &self,
        origin: Point,
        quadrants: &[Point],
        wanted: impl Fn(Node) -> bool,
        note: impl Fn(Node),
    ) -> Vec<Node> {
        let mut found = Vec::new();
        let node_of = |index: usize, corner: Corner| self.nodes_of[index][corner as usize];
        for &signs in quadrants {
            let is_wanted = |index, corner| node_of(index, corner) != NO_NODE && wanted(node_of(index, corner));
            grazed_corners(&self.regions, origin, signs, is_wanted, |index, corner| {
                found.push(node_of(index, corner));
                note(node_of(index, corner));
            });
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The two quadrants beside a node's region. A path that bends there comes from one and leaves by the other.
    fn flanks(&self, node: Node) -> [Point; 2] {
        let flank = self.corners[node as usize].outwards().rightwards();
        [flank, -flank]
    }

    fn links(&self, node: Node, side: usize) -> &[Node] {
        self.links[node as usize][side].get_or_init(|| {
            let mut found = self.tangents(self.point(node), &[self.flanks(node)[side]], |_| true, |_| ());
            found.retain(|&other| other != node);
            found.into()
        })
    }

    /// The whole tree of shortest paths to `goal`.
    pub fn tree(&self, goal: &Anchor, tie_break: StreamKey) -> Tree {
        Tree::grow(&GoalGraph { graph: self, goal: goal.point }, self.last_legs(goal), tie_break)
    }

    /// Just enough of that tree to hold the path from `start`, and the number of nodes settled.
    pub fn partial_tree(&self, start: &Anchor, goal: &Anchor, tie_break: StreamKey) -> (Tree, usize) {
        let (mut best, mut work) = (f64::INFINITY, 0_usize);
        let estimate = |node| self.point(node).distance(start.point);
        let tree = Tree::grow_until(
            &GoalGraph { graph: self, goal: goal.point },
            self.last_legs(goal),
            tie_break,
            estimate,
            |node, total| {
                work += 1;
                if total < best && start.nodes.binary_search(&node).is_ok() {
                    best = total;
                }
                // An enclosed start would otherwise cost a search of everything outside.
                let check_due = best == f64::INFINITY && work >= FIRST_CHECK && work.is_power_of_two();
                total > best + BEND_COST / 2.0
                    || (check_due && self.mark_islands(start, work / CHECK_RATIO) && self.known_apart(goal, start))
            },
        );
        (tree, work)
    }

    pub(super) fn last_legs(&self, goal: &Anchor) -> impl Iterator<Item = (Node, f64)> {
        goal.nodes.iter().map(|&node| (node, self.point(node).distance(goal.point)))
    }

    /// The bends of the shortest path from `start` through `tree`, in walking order. `tie_break` picks among equals.
    pub fn bends(&self, start: &Anchor, tree: &Tree, tie_break: StreamKey) -> Option<Vec<Point>> {
        let totals = start.nodes.iter().filter_map(|&node| Some((self.total(start.point, node, tree)?, node)));
        let priority = |node: Node| tie_break.of(node.into()).priority();
        let (_, first) = totals.min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| priority(a.1).cmp(&priority(b.1))))?;
        Some(tree.path_from(first).map(|node| self.point(node)).collect())
    }

    /// Whether an earlier failure has already shown that no path joins the two.
    pub fn known_apart(&self, start: &Anchor, goal: &Anchor) -> bool {
        let island = |&node: &Node| self.islands[node as usize].load(SeqCst);
        let mut islands: Vec<Node> = goal.nodes.iter().map(island).collect();
        islands.dedup();
        // An island is completely marked once its lowest node is, since that is marked last.
        islands.iter().all(|lowest| *lowest != NO_NODE && island(lowest) != NO_NODE)
            && !start.nodes.iter().any(|node| islands.contains(&island(node)))
    }

    /// Marks the islands that `goal` touches, so that the next failure is cheap. False if one has over `max` nodes.
    pub fn mark_islands(&self, goal: &Anchor, max: usize) -> bool {
        for &seed in &goal.nodes {
            if self.islands[seed as usize].load(SeqCst) != NO_NODE {
                continue;
            }
            let (mut island, mut seen) = (vec![seed], HashSet::from([seed]));
            let mut explored = 0;
            while let Some(&node) = island.get(explored) {
                if island.len() > max {
                    return false;
                }
                explored += 1;
                island.extend((0..2).flat_map(|side| self.links(node, side)).filter(|&&other| seen.insert(other)));
            }
            island.sort_unstable();
            for &node in island.iter().rev() {
                self.islands[node as usize].store(island[0], SeqCst);
            }
        }
        true
    }
}

/// Whether a corner is free and sticks out. One that lies flush in a longer wall is never a bend,
/// and of identical corners only the first counts.
fn is_convex(regions: &RectGrid, index: usize, corner: Corner) -> bool {
    let (point, outwards) = (regions.rects()[index].corner(corner), corner.outwards());
    let mut convex = true;
    regions.near(Rect::around(point, 2.0 * TOLERANCE), |other_index, other| {
        if other_index == index || !other.admits(point) {
            return;
        }
        let beyond = other.corner(corner) - point;
        let (past_x, past_y) = (beyond.x * outwards.x > TOLERANCE, beyond.y * outwards.y > TOLERANCE);
        let shares_the_inside = other.covers(point - outwards * 1e-4);
        convex &= !other.covers(point) && !(shares_the_inside && (past_x || past_y || other_index < index));
    });
    convex
}

/// The graph as one goal's search sees it.
pub(super) struct GoalGraph<'a> {
    pub graph: &'a CornerGraph,
    pub goal: Point,
}

impl Graph for GoalGraph<'_> {
    fn node_count(&self) -> usize {
        self.graph.node_count()
    }

    /// Only links that keep the path taut round this corner, since any other has a shortcut.
    #[inline]
    fn links_into(&self, node: Node, next: Option<Node>, mut visit: impl FnMut(Node, f64)) {
        let graph = self.graph;
        let here = graph.point(node);
        let onward = next.map_or(self.goal, |next| graph.point(next)) - here;
        let outwards = graph.corners[node as usize].outwards();
        for (side, flank) in graph.flanks(node).into_iter().enumerate() {
            if onward.dot(flank) > 2.0 * TOLERANCE {
                continue;
            }
            let inner_side = flank.cross(outwards).signum();
            for &other in graph.links(node, side) {
                let back = graph.point(other) - here;
                if back.cross(onward) * inner_side <= 1e-3 {
                    visit(other, back.length() + BEND_COST);
                }
            }
        }
    }
}
