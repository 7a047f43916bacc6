//! Right of way. Every step is already clear of where the others stand, so only two steps can clash. The one with the
//! lower random priority stays put, which is always safe.

use crate::geometry::{Entry, Point, Rect, Square, SquareGrid};
use crate::navigation::Occupant;
use crate::organism::{Blocker, Feedback, Id, Layer, MoveStatus, Snapshot};
use crate::random::StreamKey;
use crate::simulation::entities::{Lookup, STILL_THERE};
use crate::simulation::parallel::{self, CHUNK};
use crate::simulation::step::Step;

pub(crate) fn settle_right_of_way(
    mut feedback: Lookup<&mut Feedback>,
    snapshot: &Snapshot,
    steps: &mut [Step],
    tie_break: StreamKey,
) {
    let mut losers = Steps { snapshot, steps, tie_break }.clashes();
    // Of several winners, the tie-break picks the one that is reported.
    losers.sort_unstable_by_key(|&(slot, winner)| (slot, tie_break.of(winner.get()).priority()));
    for (slot, winner) in losers {
        let loser = snapshot.at(Layer::Animals, slot);
        steps[slot as usize].to = loser.position();
        let feedback = feedback.get_mut(snapshot.entity(loser.handle())).expect(STILL_THERE);
        if matches!(feedback.movement, MoveStatus::UnderWay | MoveStatus::Arrived) {
            feedback.movement = MoveStatus::Blocked(Blocker::Organism(winner));
        }
    }
}

/// Where every animal stands, and where it means to step.
struct Steps<'a> {
    snapshot: &'a Snapshot,
    steps: &'a [Step],
    tie_break: StreamKey,
}

impl Steps<'_> {
    #[inline]
    fn solid_animals(&self) -> &SquareGrid<Occupant> {
        &self.snapshot.solid_grids()[Layer::Animals as usize]
    }

    /// The slot of each clash's loser, with the winner.
    fn clashes(&self) -> Vec<(u32, Id)> {
        let animals = self.solid_animals().entries();
        let losers = parallel::each(animals.chunks(CHUNK), |animals, losers: &mut Vec<(u32, Id)>| {
            for &Entry { square, tag: Occupant { slot, .. } } in
                animals.iter().filter(|it| self.snapshot.shift_of(it) == Point::ZERO)
            {
                self.clashes_of(slot, square, |other| losers.push(self.loser_and_winner(slot, other)));
            }
        });
        losers.concat()
    }

    /// Visits the slots whose steps clash with this one's and are no longer: the longer step finds each pair.
    #[inline]
    fn clashes_of(&self, slot: u32, body: Square, mut visit: impl FnMut(u32)) {
        let to = self.steps[slot as usize].to;
        let length = (to - body.centre).max_norm();
        if length == 0.0 {
            return;
        }
        self.solid_animals().near(Rect::around(body.centre, body.radius + 2.0 * length), |other| {
            if (other.square.gap(body) > 2.0 * length) | (other.tag.slot == slot) {
                return;
            }
            let (shift, other_to) = (self.snapshot.shift_of(other), self.steps[other.tag.slot as usize].to);
            // Both of a pair must find the same lengths, which a ghost's rounding would spoil.
            let other_from =
                if shift == Point::ZERO { other.square.centre } else { self.snapshot.occupant(other.tag).position() };
            let region = Rect::around(Point::ZERO, body.radius + other.square.radius);
            if other_to != other_from
                && (other_to - other_from).max_norm() <= length
                && region.entered(body.centre - other.square.centre, to - (other_to + shift)).is_some()
            {
                visit(other.tag.slot);
            }
        });
    }

    fn loser_and_winner(&self, one: u32, other: u32) -> (u32, Id) {
        let id = |slot| self.snapshot.at(Layer::Animals, slot).id();
        let priority = |slot| self.tie_break.of(id(slot).get()).priority();
        if priority(one) > priority(other) { (other, id(one)) } else { (one, id(other)) }
    }
}
