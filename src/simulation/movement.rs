//! Right of way. Every step is already clear of where the others stand, so the only clashes are
//! between two steps. The loser of a lottery then stays put, which is always safe.

use super::Simulation;
use super::components::Decision;
use super::parallel::{self, CHUNK};
use crate::geometry::{Point, Rect, SquareGrid};
use crate::navigation::Occupant;
use crate::organism::{Animal, Blocker, Body, Id, Layer, MoveStatus};
use crate::random::{Purpose, StreamKey};

impl Simulation {
    pub(super) fn settle_right_of_way(&mut self) {
        let mut losers = self.clashes();
        // Of several winners, the same one is named on every run.
        losers.sort_unstable();
        let bodies = self.store.bodies(Layer::Animals);
        let (mut decisions, mut animals) = (self.store.animals_mut::<Decision>(), self.store.animals_mut::<Animal>());
        for (slot, winner) in losers {
            decisions[slot].to = bodies[slot].position;
            let movement = &mut animals[slot].feedback.movement;
            if matches!(movement, MoveStatus::UnderWay | MoveStatus::Arrived) {
                *movement = MoveStatus::Blocked(Blocker::Organism(winner));
            }
        }
    }

    /// The slot of each clash's loser, with the winner.
    fn clashes(&self) -> Vec<(usize, Id)> {
        let traffic = Traffic {
            bodies: &self.store.bodies(Layer::Animals),
            decisions: &self.store.animals::<Decision>(),
            grid: &self.store.grids[Layer::Animals as usize],
            lottery: self.key(Purpose::RightOfWay),
        };
        let pieces = parallel::starts().zip(traffic.bodies.chunks(CHUNK));
        let losers = parallel::each(pieces, |(start, bodies), losers: &mut Vec<(usize, Id)>| {
            for slot in start..start + bodies.len() {
                traffic.clashes_of(slot, |other| losers.push(traffic.loser_and_winner(slot, other)));
            }
        });
        losers.concat()
    }
}

/// Where every animal stands, and where it means to step.
struct Traffic<'a> {
    bodies: &'a [Body],
    decisions: &'a [Decision],
    grid: &'a SquareGrid<Occupant>,
    lottery: StreamKey,
}

impl Traffic<'_> {
    /// Visits the slots whose steps meet this one's and are no longer: whoever takes the longer step finds the pair.
    #[inline]
    fn clashes_of(&self, slot: usize, mut visit: impl FnMut(usize)) {
        let (body, to) = (&self.bodies[slot], self.decisions[slot].to);
        let length = (to - body.position).max_norm();
        if length == 0.0 {
            return;
        }
        self.grid.near(Rect::around(body.position, body.radius + 2.0 * length), |other| {
            let other_slot = other.tag.slot as usize;
            if (other.square.gap(body.square()) > 2.0 * length) | (other_slot == slot) {
                return;
            }
            let (other_from, other_to) = (other.square.centre, self.decisions[other_slot].to);
            let region = Rect::around(Point::ZERO, body.radius + other.square.radius);
            if other_to != other_from
                && (other_to - other_from).max_norm() <= length
                && region.entered(body.position - other_from, to - other_to).is_some()
            {
                visit(other_slot);
            }
        });
    }

    fn loser_and_winner(&self, one: usize, other: usize) -> (usize, Id) {
        let ticket = |slot: usize| self.lottery.of(self.bodies[slot].id.get()).ticket();
        let (loser, winner) = if ticket(one) > ticket(other) { (other, one) } else { (one, other) };
        (loser, self.bodies[winner].id)
    }
}
