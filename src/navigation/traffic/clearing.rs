//! Clears a lane: sends aside the walkers in it, and then those in their way.

use std::collections::VecDeque;

use super::passing_place::{PathAside, PlaceSearch};
use super::polyline::Polyline;
use super::solver::{Claimant, JamSolver, walkers_on};
use super::{CrowdAccess, CrowdAgent, Decision};
use crate::geometry::{Point, Square};
use crate::navigation::journey::{Rank, StepAside};

/// A walker stepping aside looks for another passing place after this many ticks without moving.
const PATIENCE: u8 = 12;
/// It claims this many radii of its path there.
const LANE: f64 = 40.0;
/// Its next wait for room is shorter by a random number of ticks below this, so that neighbours take turns to give up.
const WAIT_JITTER: u64 = 8;
/// A walker sent aside within a queue loses its place one time in this many. Always losing it would upset the order in
/// a dead end.
const DEMOTION_ODDS: u64 = 4;
/// A wall or a path is near a passing place if it is within this many radii.
const NEAR_PLACE: f64 = 3.0;

struct NoPassingPlace;

impl<'a, World: CrowdAccess<'a>> JamSolver<'_, World> {
    /// Clears a claimant's lane. False if someone in it has nowhere to go.
    pub fn clear(&mut self, leader: usize, in_the_way: Vec<u32>) -> bool {
        let mut waiting: VecDeque<(u32, usize)> = in_the_way.into_iter().map(|slot| (slot, leader)).collect();
        let mut is_clearing = true;
        while let Some((slot, parent)) = waiting.pop_front() {
            if self.is_handled(slot) {
                continue;
            }
            let agent = self.crowd.agent(slot);
            match self.aside_for(slot, &agent, parent, leader) {
                Ok(Some(aside)) => {
                    let (at, next) = self.step_aside(slot, &agent, aside, Some(parent));
                    waiting.extend(next.into_iter().map(|slot| (slot, at)));
                }
                Ok(None) => {}
                Err(NoPassingPlace) => is_clearing = false,
            }
        }
        self.note_congestion(leader);
        is_clearing
    }

    /// Continues stepping aside for a walker that is in no lane just now. False if it is not stepping aside.
    pub fn continue_aside(&mut self, slot: u32) -> bool {
        let agent = self.crowd.agent(slot);
        let Some(aside) = self.passage(slot).aside.take() else { return false };
        if aside.has_ended_at(agent.walker.position) {
            self.wait_aside(slot, &agent, aside);
            return true;
        }
        let is_taken = self.claims.overlaps(Square { centre: aside.points[0], radius: agent.walker.radius }.rect());
        if aside.still > PATIENCE || is_taken {
            self.crowd.journey(slot).forget_bends();
            return true;
        }
        let (at, in_the_way) = self.step_aside(slot, &agent, aside, None);
        if !self.clear(at, in_the_way) {
            self.passage(slot).aside = None;
            self.crowd.journey(slot).forget_bends();
        }
        true
    }

    /// The slot of the walker that it must wait for in the passing place. In a narrow way, one that came out too soon
    /// would undo a swap, or would be first on its goal and block the way again.
    fn awaited(&mut self, slot: u32, agent: &CrowdAgent, aside: &StepAside) -> Option<u32> {
        let (radius, goal) = (agent.walker.radius, self.crowd.journey(slot).goal());
        let around = Square { centre: aside.points[0], radius: NEAR_PLACE * radius };
        if aside.still > PATIENCE || agent.surroundings.terrain.fits(around.centre, around.radius) {
            return None;
        }
        let other = self.crowd.find(aside.whom)?;
        let (CrowdAgent { walker, waypoint, .. }, journey) = (self.crowd.agent(other), self.crowd.journey(other));
        let must_wait = if waypoint == walker.position {
            // Of two that change places, the one that backed out goes first.
            journey.turn.is_some() && (aside.is_swap || journey.makes_way_for() != Some(agent.id))
        } else {
            self.will_pass(other, around)
                && (aside.is_swap || goal.is_some_and(|centre| self.will_pass(other, Square { centre, radius })))
        };
        must_wait.then_some(other)
    }

    /// Keeps it in its passing place for as long as it must wait. It claims nothing, so others can move it on.
    fn wait_aside(&mut self, slot: u32, agent: &CrowdAgent, mut aside: StepAside) {
        let Some(other) = self.awaited(slot, agent, &aside) else { return };
        let is_moving = self.crowd.agent(other).walker.last_step != Point::ZERO;
        aside.still = if is_moving { 0 } else { aside.still.saturating_add(self.counts_time(1, [other]).into()) };
        self.passage(slot).aside = Some(aside);
        self.limit_step(slot, agent, agent.waypoint, 0.0, Decision::Waits(other));
    }

    fn demote(&mut self, slot: u32) {
        let (rank, passage) = (self.new_rank(slot), self.passage(slot));
        (passage.rank, passage.since, passage.handed, passage.still) = (rank, rank.0, 0, 0);
    }

    /// Gives it the latest rank, and pauses it with exponential backoff.
    pub fn give_up(&mut self, slot: u32) {
        self.demote(slot);
        let passage = self.passage(slot);
        passage.failures = passage.failures.saturating_add(1);
        passage.pause = 4 << passage.failures.min(5);
    }

    /// Its current move aside if that is still valid, or else a new one. `None` if this tick's budget is spent.
    fn aside_for(
        &mut self,
        slot: u32,
        agent: &CrowdAgent,
        parent: usize,
        leader: usize,
    ) -> Result<Option<StepAside>, NoPassingPlace> {
        let (walker, rank, leader_slot) = (&agent.walker, self.claimants[parent].rank, self.claimants[leader].slot);
        let whom = self.crowd.agent(self.claimants[parent].slot).id;
        let mut behind: Vec<usize> = std::iter::successors(Some(parent), |&at| self.claimants[at].parent)
            .take_while(|&at| at >= leader)
            .collect();
        self.claims.over(walker.square().rect(), |claim| behind.push(claim.owner));
        let behind: Vec<Square> = behind.into_iter().map(|at| self.claimants[at].square).collect();

        let own_goal = self.crowd.journey(slot).goal();
        let leaders_goal = self.crowd.journey(leader_slot).goal().filter(|_| self.claimants[leader].handed.is_some());
        let is_bound_past = |goal: Square, path: Polyline| own_goal.is_none() || path.meets(goal, walker.radius);
        let its_path =
            Polyline::of([walker.position].into_iter().chain(self.crowd.journey(slot).planned_points().take(8)));
        let goal = leaders_goal.map(|centre| Square { centre, ..self.claimants[leader].square });
        let goal = goal.filter(|&goal| !is_bound_past(goal, its_path) && !goal.overlaps(walker.square()));
        // To change places with the leader, it must take another branch of the fork.
        let swap = self.passage(leader_slot).aside.as_ref().filter(|aside| aside.is_swap).map(|aside| aside.points[0]);
        let goal = swap.map(|centre| Square { centre, ..self.claimants[leader].square }).or(goal);
        let held = self.passage(slot).aside.take();
        let search = PlaceSearch {
            agent,
            claims: &self.claims,
            leader: &self.claimants[leader],
            behind: &behind,
            own_goal,
            tie_break: walker.tie_break.of(self.tick),
        };
        if let Some(held) = held.filter(|held| held.still <= PATIENCE && search.is_still_valid(&held.points)) {
            return Ok(Some(StepAside { rank, whom, is_swap: false, ..held }));
        } else if self.budget == 0 {
            return Ok(None);
        }
        let may_swap = self.claimants[leader].handed.is_some();
        let (found, work) = search.run(goal, may_swap);
        self.budget = self.budget.saturating_sub(work);
        let PathAside { points, is_swap } = found.ok_or(NoPassingPlace)?;
        // If it kept a better rank, or an earlier place in the same queue, it would push back once it was out of the
        // way.
        let loses_its_place = walker.tie_break.of(self.tick).priority().is_multiple_of(DEMOTION_ODDS);
        let (leaders_since, own) = (self.passage(leader_slot).since, self.passage(slot));
        if is_swap || own.rank < rank || (loses_its_place && own.rank == rank && own.since <= leaders_since) {
            self.demote(slot);
        }
        Ok(Some(StepAside { points, whom, rank, is_swap, still: 0 }))
    }

    /// Returns its index among the claimants, and the walkers in its way.
    fn step_aside(
        &mut self,
        slot: u32,
        agent: &CrowdAgent,
        mut aside: StepAside,
        parent: Option<usize>,
    ) -> (usize, Vec<u32>) {
        let walker = agent.walker;
        while aside.points.len() > 1 && aside.points.pop_if(|point| is_at(*point, walker.position)).is_some() {}
        let path = Polyline::of([walker.position].into_iter().chain(aside.points.iter().rev().copied()));
        let (length, waypoint) = (LANE * walker.radius, aside.points[aside.points.len() - 1]);
        let met = walkers_on(agent, &path, length);
        let (root, rank): (usize, Rank) =
            (parent.map_or(self.claimants.len(), |parent| self.claimants[parent].root), aside.rank);
        let square = walker.square();
        let claimant = Claimant { slot, square, path, parent, root, rank, handed: None, disturbs: true, sent: 0 };
        let at = self.enter(claimant, length);
        let room = met.first().map_or(walker.step, |&(distance, _)| distance.min(walker.step));
        // It pauses before reversing, since an instant reversal looks like jitter.
        let room = if walker.turns_back(waypoint) { 0.0 } else { room };
        let moved = self.limit_step(slot, agent, waypoint, room, Decision::StepsAside);
        // The more there are ahead of it, the longer they will take.
        let counts = self.counts_time(met.len(), met.iter().map(|(_, body)| body.tag.slot));
        aside.still = if moved > 1e-6 { 0 } else { aside.still.saturating_add(u8::from(counts)) };
        let is_there = aside.points.len() == 1 && walker.position.distance(waypoint) <= moved + 1e-9;
        let is_done = is_there && self.awaited(slot, agent, &aside).is_none();
        let in_the_way = if aside.is_swap && parent.is_some() {
            Vec::new()
        } else {
            met.iter().map(|(_, body)| body.tag.slot).collect()
        };
        let (jitter, passage) = (walker.tie_break.of(self.tick).priority() % WAIT_JITTER, self.passage(slot));
        (passage.aside, passage.free, passage.waited) = ((!is_done).then_some(aside), 0, jitter as u8);
        self.crowd.journey(slot).forget_bends();
        (at, in_the_way)
    }
}

fn is_at(point: Point, position: Point) -> bool {
    (point - position).max_norm() < 1e-9
}
