//! Dijkstra's search, rooted at the goal. It serves both the corner graph and the trails.
//!
//! After ダイクストラ法による最短ルートの求めかた (ゲームプログラミング技術集). Searching from the goal leaves
//! every node with its cost and its next node, so one search guides any number of animals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::random::StreamKey;

pub(super) type Node = u32;

pub(super) trait Graph {
    fn node_count(&self) -> usize;
    /// Visits each node that has a link to `node`, with the link's cost. `next` is the node after `node` on its path,
    /// or `None` if that is the goal.
    fn links_into(&self, node: Node, next: Option<Node>, visit: impl FnMut(Node, f64));
}

/// The cheapest path to one goal from every node that the search settled.
#[derive(Debug)]
pub(crate) struct Tree {
    cost: Vec<f64>,
    /// `UNREACHED`, `GOAL`, or a node plus `FIRST_NODE`. Zero means unreached so that a short
    /// search on a big graph touches little memory.
    next: Vec<u32>,
    settled: Vec<bool>,
    tie_break: StreamKey,
}

const UNREACHED: u32 = 0;
const GOAL: u32 = 1;
const FIRST_NODE: u32 = 2;

impl Tree {
    /// Settles every node that can reach the goal. `last_legs` join nodes to the goal itself, and `tie_break` chooses
    /// between paths of equal cost.
    pub fn grow(graph: &impl Graph, last_legs: impl IntoIterator<Item = (Node, f64)>, tie_break: StreamKey) -> Self {
        Self::grow_until(graph, last_legs, tie_break, |_| 0.0, |_, _| false)
    }

    /// Settles nodes in order of cost plus `estimate`, until `enough(node, that sum)`.
    pub fn grow_until(
        graph: &impl Graph,
        last_legs: impl IntoIterator<Item = (Node, f64)>,
        tie_break: StreamKey,
        estimate: impl Fn(Node) -> f64,
        mut enough: impl FnMut(Node, f64) -> bool,
    ) -> Self {
        let count = graph.node_count();
        let mut tree =
            Self { cost: vec![0.0; count], next: vec![UNREACHED; count], settled: vec![false; count], tie_break };
        // Non-negative floats sort as their bits do, and one number is quicker to compare than three.
        let queued = |node: Node, cost: f64| {
            let priority_then_node = tie_break.of(node.into()).priority() << 32 | u64::from(node);
            Reverse(u128::from((cost + estimate(node)).to_bits()) << 64 | u128::from(priority_then_node))
        };
        let last_legs = last_legs.into_iter().filter(|&(node, cost)| tree.improve(node, cost, GOAL));
        let mut queue: BinaryHeap<_> = last_legs.map(|(node, cost)| queued(node, cost)).collect();

        while let Some(Reverse(first)) = queue.pop() {
            let (priority, node) = ((first >> 64) as u64, first as Node);
            if std::mem::replace(&mut tree.settled[node as usize], true) {
                continue;
            }
            let cost = tree.cost[node as usize];
            if enough(node, f64::from_bits(priority)) {
                break;
            }
            graph.links_into(node, tree.next(node), |neighbour, link| {
                if tree.improve(neighbour, cost + link, node + FIRST_NODE) {
                    queue.push(queued(neighbour, cost + link));
                }
            });
        }
        tree
    }

    /// Ties go to the lower tie-break priority, so the tree does not depend on the order of the search. True if the
    /// cost fell, so that the node must be queued.
    #[inline(always)]
    fn improve(&mut self, node: Node, cost: f64, next: u32) -> bool {
        let at = node as usize;
        if self.settled[at] {
            return false;
        }
        let priority = |next: u32| self.tie_break.of(node.into()).of(next.into()).priority();
        let is_cheaper = self.next[at] == UNREACHED || cost < self.cost[at];
        if is_cheaper || (cost == self.cost[at] && priority(next) < priority(self.next[at])) {
            (self.cost[at], self.next[at]) = (cost, next);
        }
        is_cheaper
    }

    /// The cost from `node` to the goal, if it has a path there.
    pub fn cost(&self, node: Node) -> Option<f64> {
        self.settled[node as usize].then(|| self.cost[node as usize])
    }

    /// The node after `node`, or `None` if the goal comes next.
    pub fn next(&self, node: Node) -> Option<Node> {
        self.next[node as usize].checked_sub(FIRST_NODE)
    }

    /// `node` and those after it.
    pub fn path_from(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| self.next(node))
    }
}
