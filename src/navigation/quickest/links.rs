//! A lattice as a graph. With links in sixteen directions, a way along them is at most 2.8% longer than a straight line.

use super::Going;
use super::lattice::{Lattice, Room};
use crate::geometry::{Point, RectGrid};
use crate::navigation::dijkstra::{Graph, Node};

/// Columns and rows, once round the compass.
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

pub(super) struct Links<'a> {
    pub lattice: &'a Lattice,
    pub going: &'a Going,
    pub walls: &'a RectGrid,
    /// For each of [`STEPS`], what it adds to a node, and its length.
    offsets: [i32; 16],
    lengths: [f64; 16],
}

impl<'a> Links<'a> {
    pub fn new(lattice: &'a Lattice, going: &'a Going, walls: &'a RectGrid) -> Self {
        let offsets = STEPS.map(|(across, down)| down * lattice.columns as i32 + across);
        let lengths = STEPS.map(|(across, down)| f64::from(across * across + down * down).sqrt() * lattice.spacing);
        Self { lattice, going, walls, offsets, lengths }
    }

    #[inline]
    fn slowness(&self, node: Node) -> f64 {
        self.going.slowness[usize::from(self.lattice.kinds[node as usize])]
    }

    #[inline]
    fn beside(&self, node: Node, direction: usize) -> Node {
        node.wrapping_add_signed(self.offsets[direction % 16])
    }

    /// The nodes that a free point can go straight to, with the time to each.
    pub fn joins(&self, point: Point) -> Vec<(Node, f64)> {
        let (lattice, own) = (self.lattice, self.lattice.node_at(point));
        let is_in_reach = |&node: &Node| {
            lattice.rooms[own as usize] == Room::Calm
                || lattice.is_open(node) && self.walls.is_clear(point, lattice.middle(node), lattice.radius)
        };
        let nodes = (0..16).step_by(2).map(|direction| self.beside(own, direction)).filter(is_in_reach).chain([own]);
        nodes.map(|node| (node, self.going.time(point, lattice.middle(node)))).collect()
    }
}

impl Graph for Links<'_> {
    fn node_count(&self) -> usize {
        self.lattice.rooms.len()
    }

    #[inline]
    fn links_into(&self, node: Node, next: Option<Node>, mut visit: impl FnMut(Node, f64)) {
        let (lattice, own) = (self.lattice, self.slowness(node));
        // On even ground, any sharper turn could be cut short.
        if lattice.rooms[node as usize] == Room::Calm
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
            let has_gate = || is_open || lattice.gate(node, other, self.walls).is_some();
            if lattice.rooms[other as usize] != Room::Shut && has_gate() {
                visit(other, (own + self.slowness(other)) / 2.0 * self.lengths[0]);
            }
            *side = Some(other).filter(|&other| is_open && lattice.is_open(other));
        }
        for quarter in 0..4 {
            let (corner, flanks) = (self.beside(node, 4 * quarter + 2), [sides[quarter], sides[(quarter + 1) % 4]]);
            if !lattice.is_open(corner) {
                continue;
            }
            if flanks.iter().all(Option::is_some) {
                visit(corner, (own + self.slowness(corner)) / 2.0 * self.lengths[2]);
            }
            // A knight's move has a quarter of its length in each of four cells.
            for (flank, direction) in flanks.into_iter().zip([4 * quarter + 1, 4 * quarter + 3]) {
                let other = self.beside(node, direction);
                if let Some(flank) = flank.filter(|_| lattice.is_open(other)) {
                    let sum = own + self.slowness(flank) + self.slowness(corner) + self.slowness(other);
                    visit(other, sum / 4.0 * self.lengths[1]);
                }
            }
        }
    }
}
