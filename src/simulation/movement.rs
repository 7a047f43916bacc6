//! Right of way. Every step is already clear of where the others stand, so the only clashes are
//! between two steps. The loser of a lottery then stays put, which is always safe.

use super::Simulation;
use super::components::Decision;
use super::parallel::{self, CHUNK};
use crate::behaviour::{Animal, Blocker, Id, Layer, MoveStatus};
use crate::geometry::{Point, Rect};
use crate::random::Purpose;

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
        let (bodies, decisions) = (&*self.store.bodies(Layer::Animals), &*self.store.animals::<Decision>());
        let (grid, lottery) = (&self.store.grids[Layer::Animals as usize], self.key(Purpose::RightOfWay));
        let losers = parallel::each(
            parallel::starts().zip(decisions.chunks(CHUNK)),
            |(start, chunk), losers: &mut Vec<(usize, Id)>| {
                for (slot, decision) in
                    (start..).zip(chunk).filter(|&(slot, decision)| decision.to != bodies[slot].position)
                {
                    let (body, stride) = (&bodies[slot], decision.to - bodies[slot].position);
                    // Whoever takes the longer step finds the pair.
                    let range = 2.0 * stride.max_norm();
                    grid.near(Rect::around(body.position, body.radius + range), |other| {
                        let other_slot = other.tag.slot as usize;
                        if (other.square.gap(body.square()) > range) | (other_slot == slot) {
                            return;
                        }
                        let other_stride = decisions[other_slot].to - other.square.centre;
                        let region = Rect::around(Point::ZERO, body.radius + other.square.radius);
                        let meet = || {
                            region
                                .entered(body.position - other.square.centre, decision.to - decisions[other_slot].to)
                                .is_some()
                        };
                        if other_stride != Point::ZERO && other_stride.max_norm() <= stride.max_norm() && meet() {
                            let other_id = bodies[other_slot].id;
                            let wins = lottery.of(body.id.get()).ticket() > lottery.of(other_id.get()).ticket();
                            losers.push(if wins { (other_slot, body.id) } else { (slot, other_id) });
                        }
                    });
                }
            },
        );
        losers.concat()
    }
}
