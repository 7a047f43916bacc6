//! Records the real Dijkstra search step by step, for the window to show.

use std::cell::RefCell;

use super::dijkstra::{Graph, Node, Tree};
use crate::geometry::Point;
use crate::random::StreamKey;

const MAX_STEPS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub(crate) struct SearchTrace {
    /// By node.
    pub places: Vec<Point>,
    /// The first is the goal's.
    pub steps: Vec<TraceStep>,
    /// Whether it stopped at [`MAX_STEPS`].
    pub is_cut_short: bool,
}

/// Settles the cheapest queued node, which offers a cost to each unsettled neighbour (edge relaxation).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TraceStep {
    pub node: usize,
    pub cost: f64,
    pub offers: Vec<Offer>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Offer {
    pub node: usize,
    pub cost: f64,
    /// The node's best cost before this.
    pub before: Option<f64>,
}

impl Offer {
    pub fn is_taken(self) -> bool {
        self.before.is_none_or(|before| self.cost < before)
    }
}

struct RecordingGraph<'a, Inner> {
    graph: &'a Inner,
    /// The links that the search followed from each settled node.
    links: RefCell<Vec<Vec<(Node, f64)>>>,
}

impl<Inner: Graph> Graph for RecordingGraph<'_, Inner> {
    fn node_count(&self) -> usize {
        self.graph.node_count()
    }

    fn links_into(&self, node: Node, next: Option<Node>, mut visit: impl FnMut(Node, f64)) {
        let mut links = Vec::new();
        self.graph.links_into(node, next, |from, cost| links.push((from, cost)));
        links.iter().for_each(|&(from, cost)| visit(from, cost));
        self.links.borrow_mut().push(links);
    }
}

impl SearchTrace {
    /// From `goal`, until `last` is settled or all are.
    pub(super) fn of(
        graph: &impl Graph,
        places: Vec<Point>,
        goal: Node,
        last: Option<Node>,
        tie_break: StreamKey,
    ) -> Self {
        let (recording, mut settled) = (RecordingGraph { graph, links: RefCell::default() }, Vec::new());
        let is_enough = |node, cost| {
            settled.push((node as usize, cost));
            Some(node) == last || settled.len() > MAX_STEPS
        };
        Tree::grow_until(&recording, [(goal, 0.0)], tie_break, |_| 0.0, is_enough);
        let is_cut_short = settled.len() > MAX_STEPS;
        let (mut best, mut is_final) = (vec![None::<f64>; places.len()], vec![false; places.len()]);
        let links = recording.links.into_inner().into_iter().chain([Vec::new()]);
        let steps = settled.into_iter().take(MAX_STEPS).zip(links).map(|((node, cost), links)| {
            is_final[node] = true;
            let open = links.into_iter().map(|(from, link)| (from as usize, cost + link)).filter(|it| !is_final[it.0]);
            let offers = open.map(|(node, cost)| {
                let before = best[node];
                best[node] = Some(before.map_or(cost, |before| before.min(cost)));
                Offer { node, cost, before }
            });
            TraceStep { node, cost, offers: offers.collect() }
        });
        Self { steps: steps.collect(), places, is_cut_short }
    }
}

#[cfg(test)]
mod tests {
    use crate::geometry::{Point, Rect};
    use crate::navigation::{Terrain, Trails};

    #[test]
    fn a_dear_offer_is_bettered_later() {
        let mut trails = Trails::new(["a", "b", "c"].map(|name| (name.to_owned(), Point::ZERO)));
        [(0, 2, 5.0), (1, 2, 1.0), (0, 1, 1.0)].into_iter().for_each(|(from, to, cost)| trails.link(from, to, cost));
        let steps = trails.search("c").unwrap().steps;
        assert_eq!(Vec::from_iter(steps.iter().map(|step| (step.node, step.cost))), [(2, 0.0), (1, 1.0), (0, 2.0)]);
        assert_eq!(steps[1].offers, [super::Offer { node: 0, cost: 2.0, before: Some(5.0) }]);
    }

    #[test]
    fn the_search_on_corners_ends_at_the_start_with_the_shortest_length() {
        let terrain = Terrain::new(100.0, 100.0, [Rect::new(41.0, 21.0, 18.0, 99.0)]).unwrap();
        let (from, to) = (Point::new(10.0, 60.0), Point::new(90.0, 60.0));
        let search = terrain.search(from, to, 1.0).unwrap();
        let last = search.steps.last().unwrap();
        assert_eq!([search.places[search.steps[0].node], search.places[last.node]], [to, from]);
        assert!((last.cost - 120.0).abs() < 1e-3 && search.steps.is_sorted_by(|a, b| a.cost <= b.cost), "{search:?}");
    }
}
