//! Sending aside those who stand in a claim, and then those who stand in their way.

use std::collections::VecDeque;

use super::course::Course;
use super::refuge::{Found, Search};
use super::round::{Round, Ruled, walkers_on};
use super::{Crowd, Member, Verdict};
use crate::geometry::{Point, Square};
use crate::navigation::journey::{Aside, Rank};

/// One who steps aside looks for another refuge after so many ticks without a step.
const PATIENCE: u8 = 12;
/// It claims so many radii of its way there.
const LANE: f64 = 40.0;
/// Its next wait for room is shorter by fewer than so many ticks, by lot, lest the same neighbour always tire first.
const HEAD_STARTS: u64 = 8;
/// Sent aside within a queue, it loses its place once in so many times: always would muddle the order in a dead end.
const PLACE_ODDS: u64 = 4;

/// No refuge could be found.
struct Cornered;

impl<'a, World: Crowd<'a>> Round<'_, World> {
    /// Clears the lane of one of the ruled. False if someone has nowhere to go.
    pub fn clear(&mut self, leader: usize, in_the_way: Vec<u32>) -> bool {
        let mut waiting: VecDeque<(u32, usize)> = in_the_way.into_iter().map(|slot| (slot, leader)).collect();
        let mut is_clearing = true;
        while let Some((slot, parent)) = waiting.pop_front() {
            if self.is_ruled(slot) {
                continue;
            }
            let member = self.crowd.member(slot);
            match self.aside_for(slot, &member, parent, leader) {
                Ok(Some(aside)) => {
                    let (at, next) = self.step_aside(slot, &member, aside, Some(parent));
                    waiting.extend(next.into_iter().map(|slot| (slot, at)));
                }
                Ok(None) => {}
                Err(Cornered) => is_clearing = false,
            }
        }
        self.note_congestion(leader);
        is_clearing
    }

    /// For one who is stepping aside, though it is in no one's lane just now. False if it is not, or need not go on.
    pub fn go_on_aside(&mut self, slot: u32) -> bool {
        let member = self.crowd.member(slot);
        let Some(aside) = self.turn(slot).aside.take() else { return false };
        let is_taken = self.claims.are_over(Square { centre: aside.points[0], radius: member.walker.radius }.rect());
        if aside.still > PATIENCE || is_taken {
            self.crowd.journey(slot).forget_bends();
            return true;
        }
        let (at, in_the_way) = self.step_aside(slot, &member, aside, None);
        if !self.clear(at, in_the_way) {
            self.turn(slot).aside = None;
            self.crowd.journey(slot).forget_bends();
        }
        true
    }

    fn go_to_the_back(&mut self, slot: u32) {
        let (rank, turn) = (self.new_rank(slot), self.turn(slot));
        (turn.rank, turn.since, turn.handed, turn.still) = (rank, rank.0, 0, 0);
    }

    /// It goes to the back of the order, and waits ever longer before it tries again.
    pub fn give_up(&mut self, slot: u32) {
        self.go_to_the_back(slot);
        let turn = self.turn(slot);
        turn.failures = turn.failures.saturating_add(1);
        turn.pause = 4 << turn.failures.min(5);
    }

    /// The way that it is on if that still serves, or else a new one. `None` if that must wait for another tick.
    fn aside_for(
        &mut self,
        slot: u32,
        member: &Member,
        parent: usize,
        leader: usize,
    ) -> Result<Option<Aside>, Cornered> {
        let (walker, rank, leader_slot) = (&member.walker, self.ruled[parent].rank, self.ruled[leader].slot);
        let whom = self.crowd.member(self.ruled[parent].slot).id;
        let mut behind: Vec<usize> =
            std::iter::successors(Some(parent), |&at| self.ruled[at].parent).take_while(|&at| at >= leader).collect();
        self.claims.over(walker.square().rect(), |claim| behind.push(claim.owner));
        let behind: Vec<Square> = behind.into_iter().map(|at| self.ruled[at].square).collect();

        let own_goal = self.crowd.journey(slot).goal();
        let leaders_goal = self.crowd.journey(leader_slot).goal().filter(|_| self.ruled[leader].handed.is_some());
        let is_bound_past = |goal: Square, course: Course| own_goal.is_none() || course.meets(goal, walker.radius);
        let its_course =
            Course::of([walker.position].into_iter().chain(self.crowd.journey(slot).planned_points().take(8)));
        let goal = leaders_goal.map(|centre| Square { centre, ..self.ruled[leader].square });
        let goal = goal.filter(|&goal| !is_bound_past(goal, its_course) && !goal.overlaps(walker.square()));
        let held = self.turn(slot).aside.take();
        let search = Search {
            member,
            claims: &self.claims,
            leader: &self.ruled[leader],
            behind: &behind,
            own_goal,
            tie_break: walker.tie_break.of(self.tick),
        };
        if let Some(held) = held.filter(|held| held.still <= PATIENCE && search.still_serves(&held.points)) {
            return Ok(Some(Aside { rank, whom, is_swap: false, ..held }));
        } else if self.effort == 0 {
            return Ok(None);
        }
        let may_swap = self.ruled[leader].handed.is_some();
        let (found, work) = search.run(goal, may_swap);
        self.effort = self.effort.saturating_sub(work);
        let Found { points, is_swap } = found.ok_or(Cornered)?;
        // Were it to keep a better rank, or an earlier place in one queue, it would undo this once it was out of the way.
        let loses_its_place = walker.tie_break.of(self.tick).priority().is_multiple_of(PLACE_ODDS);
        let (leaders_since, own) = (self.turn(leader_slot).since, self.turn(slot));
        if is_swap || own.rank < rank || (loses_its_place && own.rank == rank && own.since <= leaders_since) {
            self.go_to_the_back(slot);
        }
        Ok(Some(Aside { points, whom, rank, is_swap, still: 0 }))
    }

    /// Gives its position among the ruled, and those who stand in its way.
    fn step_aside(&mut self, slot: u32, member: &Member, mut aside: Aside, parent: Option<usize>) -> (usize, Vec<u32>) {
        let walker = member.walker;
        while aside.points.len() > 1 && aside.points.pop_if(|point| is_at(*point, walker.position)).is_some() {}
        let course = Course::of([walker.position].into_iter().chain(aside.points.iter().rev().copied()));
        let (length, waypoint) = (LANE * walker.radius, aside.points[aside.points.len() - 1]);
        let met = walkers_on(member, &course, length);
        let (root, rank): (usize, Rank) =
            (parent.map_or(self.ruled.len(), |parent| self.ruled[parent].root), aside.rank);
        let at = self.enter(
            Ruled { slot, square: walker.square(), course, parent, root, rank, handed: None, disturbs: true, sent: 0 },
            length,
        );
        let room = met.first().map_or(walker.step, |&(distance, _)| distance.min(walker.step));
        // A pause before turning about reads as hesitation, where an instant turn reads as a shiver.
        let room = if crate::navigation::steering::turns_back(&walker, waypoint) { 0.0 } else { room };
        let moved = self.rule(slot, member, waypoint, room, Verdict::StepsAside);
        // The more there are ahead of it, the longer they will take.
        let counts = self.tick.is_multiple_of(met.len().max(1) as u64);
        aside.still = if moved > 1e-6 { 0 } else { aside.still.saturating_add(u8::from(counts)) };
        let is_there = aside.points.len() == 1 && walker.position.distance(waypoint) <= moved + 1e-9;
        let in_the_way = if aside.is_swap && parent.is_some() {
            Vec::new()
        } else {
            met.iter().map(|(_, body)| body.tag.slot).collect()
        };
        let (head_start, turn) = (walker.tie_break.of(self.tick).priority() % HEAD_STARTS, self.turn(slot));
        (turn.aside, turn.free, turn.waited) = ((!is_there).then_some(aside), 0, head_start as u8);
        self.crowd.journey(slot).forget_bends();
        (at, in_the_way)
    }
}

fn is_at(point: Point, position: Point) -> bool {
    (point - position).max_norm() < 1e-9
}
