//! The corner graph with a start and a goal as nodes of their own, so that a search can be shown from end to end.

use super::corner_graph::{Anchor, CornerGraph, GoalGraph};
use crate::geometry::Point;
use crate::navigation::dijkstra::{Graph, Node};
use crate::navigation::trace::SearchTrace;
use crate::random::StreamKey;

struct WithEnds<'a> {
    graph: &'a CornerGraph,
    start: Anchor,
    goal: Anchor,
}

impl Graph for WithEnds<'_> {
    /// The goal comes after the corners, and the start last.
    fn node_count(&self) -> usize {
        self.graph.node_count() + 2
    }

    fn links_into(&self, node: Node, next: Option<Node>, mut visit: impl FnMut(Node, f64)) {
        let (graph, goal) = (self.graph, self.graph.node_count() as Node);
        if node == goal {
            graph.last_legs(&self.goal).for_each(|(corner, length)| visit(corner, length));
            if graph.is_clear(self.start.point, self.goal.point) {
                visit(goal + 1, self.start.point.distance(self.goal.point));
            }
        } else if node < goal {
            GoalGraph { graph, goal: self.goal.point }.links_into(node, next.filter(|&next| next != goal), &mut visit);
            if self.start.nodes.binary_search(&node).is_ok() {
                visit(goal + 1, self.start.point.distance(graph.point(node)));
            }
        }
    }
}

pub(super) fn search(graph: &CornerGraph, from: Point, to: Point) -> SearchTrace {
    let goal = graph.node_count() as Node;
    let places = (0..goal).map(|node| graph.point(node)).chain([to, from]).collect();
    let with_ends = WithEnds { graph, start: graph.anchor(from), goal: graph.anchor(to) };
    SearchTrace::of(&with_ends, places, goal, Some(goal + 1), StreamKey::FIXED)
}
