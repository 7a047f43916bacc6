//! A lattice as a graph. With links in sixteen directions, a path along them is at most 2.8% longer than a straight
//! line.

use super::GroundCosts;
use super::lattice::{Clearance, Lattice};
use crate::geometry::{Point, RectGrid};
use crate::navigation::dijkstra::{Graph, Node};

/// Column and row offsets, in clockwise order.
const STEPS: [(i32, i32); 16] = [
    (1, 0),
    (2, 1),
    (1, 1),
    (1, 2),
    (0, 1),
    (-1, 2),
    (-1, 1),
    (-2, 1),
    (-1, 0),
    (-2, -1),
    (-1, -1),
    (-1, -2),
    (0, -1),
    (1, -2),
    (1, -1),
    (2, -1),
];

pub(super) struct LatticeGraph<'a> {
    pub lattice: &'a Lattice,
    pub costs: &'a GroundCosts,
    pub walls: &'a RectGrid,
    /// For each of [`STEPS`], the offset of the node's index, and its length.
    offsets: [i32; 16],
    lengths: [f64; 16],
}

impl<'a> LatticeGraph<'a> {
    pub fn new(lattice: &'a Lattice, costs: &'a GroundCosts, walls: &'a RectGrid) -> Self {
        let offsets = STEPS.map(|(across, down)| down * lattice.columns as i32 + across);
        let lengths = STEPS.map(|(across, down)| f64::from(across * across + down * down).sqrt() * lattice.spacing);
        Self { lattice, costs, walls, offsets, lengths }
    }

    #[inline]
    fn unit_cost(&self, node: Node) -> f64 {
        self.costs.unit_cost[usize::from(self.lattice.kinds[node as usize])]
    }

    #[inline]
    fn beside(&self, node: Node, direction: usize) -> Node {
        node.wrapping_add_signed(self.offsets[direction % 16])
    }

    /// The nodes that a free point can go straight to, with the time to each.
    pub fn joins(&self, point: Point) -> Vec<(Node, f64)> {
        let (lattice, own) = (self.lattice, self.lattice.node_at(point));
        let is_in_reach = |&node: &Node| {
            lattice.cells[own as usize] == Clearance::Uniform
                || lattice.is_open(node) && self.walls.is_clear(point, lattice.middle(node), lattice.radius)
        };
        let nodes = (0..16).step_by(2).map(|direction| self.beside(own, direction)).filter(is_in_reach).chain([own]);
        nodes.map(|node| (node, self.costs.time(point, lattice.middle(node)))).collect()
    }
}

impl Graph for LatticeGraph<'_> {
    fn node_count(&self) -> usize {
        self.lattice.cells.len()
    }

    #[inline]
    fn links_into(&self, node: Node, next: Option<Node>, mut visit: impl FnMut(Node, f64)) {
        let (lattice, own) = (self.lattice, self.unit_cost(node));
        // On uniform ground, any sharper turn has a shortcut.
        if lattice.cells[node as usize] == Clearance::Uniform
            && let Some(onward) =
                next.and_then(|next| self.offsets.iter().position(|&it| it == node as i32 - next as i32))
        {
            for direction in onward + 15..onward + 18 {
                visit(self.beside(node, direction), own * self.lengths[direction % 16]);
            }
            return;
        }
        let is_open = lattice.is_open(node);
        let mut sides = [None; 4];
        for (quarter, side) in sides.iter_mut().enumerate() {
            let other = self.beside(node, 4 * quarter);
            let has_portal = || is_open || lattice.portal(node, other, self.walls).is_some();
            if lattice.cells[other as usize] != Clearance::Blocked && has_portal() {
                visit(other, (own + self.unit_cost(other)) / 2.0 * self.lengths[0]);
            }
            *side = Some(other).filter(|&other| is_open && lattice.is_open(other));
        }
        for quarter in 0..4 {
            let (corner, flanks) = (self.beside(node, 4 * quarter + 2), [sides[quarter], sides[(quarter + 1) % 4]]);
            if !lattice.is_open(corner) {
                continue;
            }
            if flanks.iter().all(Option::is_some) {
                visit(corner, (own + self.unit_cost(corner)) / 2.0 * self.lengths[2]);
            }
            // A knight's move has a quarter of its length in each of four cells.
            for (flank, direction) in flanks.into_iter().zip([4 * quarter + 1, 4 * quarter + 3]) {
                let other = self.beside(node, direction);
                if let Some(flank) = flank.filter(|_| lattice.is_open(other)) {
                    let sum = own + self.unit_cost(flank) + self.unit_cost(corner) + self.unit_cost(other);
                    visit(other, sum / 4.0 * self.lengths[1]);
                }
            }
        }
    }
}
