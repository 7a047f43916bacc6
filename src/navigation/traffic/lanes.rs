//! Claiming lanes, in order of rank.

use super::claims::ClaimGrid;
use super::polyline::Polyline;
use super::solver::{Claimant, JamSolver, walkers_on};
use super::{CrowdAccess, CrowdAgent, Decision, StepOverride, congestion};
use crate::geometry::{Entry, Rect, Square};
use crate::navigation::journey::Passage;
use crate::navigation::{Occupant, Stance};

/// A lane's length, in radii.
const LANE: f64 = 8.0;
/// Lengths in radii. Two walkers go the same way if their paths agree over the first, and share a rank only if they
/// agree over both.
const ALONGSIDE: [f64; 2] = [6.0, 24.0];
/// A rank is inherited along a queue at most this many times, so that others get through too.
const MAX_QUEUE_LENGTH: u8 = 60;
/// A walker gives up its rank after this many ticks without moving, if nothing outranks it.
const PATIENCE: u8 = 40;
/// Within `ARRIVAL_RADII` of its goal, a walker waits `ARRIVAL_WAIT` ticks before it sends anyone aside. Ticks count
/// for less while others are stepping aside within `DISTURBANCE_RADII`.
const ARRIVAL_RADII: f64 = 7.0;
const ARRIVAL_WAIT: u8 = 20;
const DISTURBANCE_RADII: f64 = 8.0;
/// The points that one tick's searches may visit: a base, and an extra for each blocked walker.
const SEARCH_BUDGET: [usize; 2] = [6000, 8];

/// Decides the steps of the walkers that are `held` up or stepping aside, and of any in their way.
pub(crate) fn resolve_jams<'a>(crowd: &mut impl CrowdAccess<'a>, mut held: Vec<u32>, tick: u64) -> Vec<StepOverride> {
    let mut radii: Vec<f64> = held.iter().map(|&slot| crowd.agent(slot).walker.radius).collect();
    let (_, usual_radius, _) = radii.select_nth_unstable_by(held.len() / 2, f64::total_cmp);
    let mut solver = JamSolver {
        crowd,
        tick,
        claims: ClaimGrid::new(6.0 * *usual_radius),
        congestions: ClaimGrid::new(congestion::REACH * *usual_radius),
        claimants: Vec::with_capacity(held.len()),
        by_slot: Default::default(),
        overrides: Vec::with_capacity(held.len()),
        budget: SEARCH_BUDGET[0] + SEARCH_BUDGET[1] * held.len(),
    };
    solver.keep_jammed(&mut held);
    let mut queue: Vec<_> = held.into_iter().map(|slot| (solver.place_in_queue(slot), slot)).collect();
    queue.sort_unstable();
    for (_, slot) in queue {
        if !solver.is_handled(slot) && !solver.continue_aside(slot) {
            solver.claim_lanes(slot);
        }
    }
    solver.keep_others_out();
    solver.overrides
}

/// Why a walker claims its lane now.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Own,
    /// It is next in the queue of this claimant.
    AheadOf(usize),
    /// One that is wedged behind it has given it its rank.
    Ceded,
}

/// What a walker's lane ends at.
enum LaneEnd {
    /// Nothing is in it.
    Clear,
    /// Another claimant's claim or body.
    Claimant(usize),
    /// A walker going the same way, which is handled next.
    Ahead(u32),
    /// One that is bound past this one's goal, but cannot go on until this one has moved.
    Wedged(u32),
    /// A walker that must not be moved.
    Resting(u32),
}

impl<'a, World: CrowdAccess<'a>> JamSolver<'_, World> {
    /// A walker stepping aside is handled after the one that it makes way for, unless they are swapping places.
    fn place_in_queue(&mut self, slot: u32) -> impl Ord + use<World> {
        let (priority, passage) = (self.crowd.agent(slot).walker.tie_break.priority(), self.passage(slot));
        match &passage.aside {
            Some(aside) => (aside.rank, if aside.is_swap { 0 } else { u64::MAX }, priority),
            None => (passage.rank, passage.since + 1, priority),
        }
    }

    /// Claims a lane for one walker, and then for each walker ahead of it in its queue.
    fn claim_lanes(&mut self, first: u32) {
        let passage = self.passage(first);
        if passage.pause > 0 {
            passage.pause -= 1;
            let (decision, agent) = ((passage.failures > 1).then_some(Decision::Stuck), self.crowd.agent(first));
            decision.into_iter().for_each(|decision| _ = self.limit_step(first, &agent, agent.waypoint, 0.0, decision));
            return;
        }
        let mut next = Some((first, Turn::Own));
        while let Some((slot, turn)) = next.filter(|&(slot, _)| !self.is_handled(slot)) {
            next = self.claim_lane(slot, turn);
        }
    }

    /// Returns the walker ahead, if that is to claim its lane next.
    fn claim_lane(&mut self, slot: u32, turn: Turn) -> Option<(u32, Turn)> {
        let behind = if let Turn::AheadOf(behind) = turn { Some(behind) } else { None };
        let agent = self.crowd.agent(slot);
        let (path, walker) = (self.path_of(slot, &agent), agent.walker);
        if behind.is_none() && self.holds_back(slot, &agent, &path, LANE * walker.radius) {
            return None;
        }
        if self.follows_to_its_goal(slot, &agent, &path) {
            self.crowd.journey(slot).turn = None;
            return None;
        }
        let root = behind.map_or(self.claimants.len(), |behind| self.claimants[behind].root);
        let (mut length, mut end) = self.unclaimed(&agent, &path, root);
        if behind.is_none() && self.waits_near_goal(slot, &agent, (length, &end)) {
            return None;
        }
        let (mut room, mut in_the_way) = (length, Vec::new());
        for (distance, body) in walkers_on(&agent, &path, length) {
            room = room.min(distance);
            match self.stops_at(slot, &agent, &path, (distance, body), root) {
                Some(LaneEnd::Wedged(other)) if turn == Turn::Own && in_the_way.is_empty() => {
                    self.cede_rank(slot, other);
                    return Some((other, Turn::Ceded));
                }
                Some(LaneEnd::Wedged(_)) => in_the_way.push(body.tag.slot),
                Some(there) => {
                    (length, end) = (distance, there);
                    break;
                }
                None if self.reclaims_its_lane(body.tag.slot, slot) => {
                    (length, end) = (distance, LaneEnd::Resting(body.tag.slot));
                    break;
                }
                None => in_the_way.push(body.tag.slot),
            }
        }
        if let LaneEnd::Claimant(other) = end {
            self.join_queue(slot, &path, length, other);
        }
        let is_free = matches!(end, LaneEnd::Clear) && in_the_way.is_empty();
        let (counts, passage) = (self.counts_time(1, [slot]), self.passage(slot));
        passage.free = if is_free { passage.free.saturating_add(counts.into()) } else { 0 };
        let (own_rank, handed) = (passage.rank, Some(passage.handed));
        let (rank, handed) =
            behind.map_or((own_rank, handed), |behind| (self.claimants[behind].rank, self.claimants[behind].handed));
        let (square, disturbs) = (walker.square(), !in_the_way.is_empty());
        let claimant = Claimant { slot, square, path, parent: behind, root, rank, handed, disturbs, sent: 0 };
        let at = self.enter(claimant, length);

        let awaited = in_the_way.first().copied().or(match end {
            LaneEnd::Clear => None,
            LaneEnd::Claimant(other) => Some(self.claimants[other].slot),
            LaneEnd::Ahead(other) | LaneEnd::Wedged(other) | LaneEnd::Resting(other) => Some(other),
        });
        let is_held_up = room.min(walker.position.distance(agent.to)) < 0.5 * walker.step;
        if let Some(other) = awaited.filter(|_| room < walker.step) {
            let decision = if is_held_up { Decision::Waits(other) } else { Decision::Goes };
            self.limit_step(slot, &agent, agent.waypoint, room.min(walker.position.distance(agent.to)), decision);
        }
        let counts = !in_the_way.is_empty() && self.counts_time(1, in_the_way.iter().copied());
        let passage = self.passage(slot);
        passage.still = if is_held_up { passage.still.saturating_add(counts.into()) } else { 0 };
        if passage.still > PATIENCE || !self.clear(at, in_the_way) {
            self.give_up(slot);
        }
        if let LaneEnd::Ahead(other) = end { Some((other, Turn::AheadOf(at))) } else { None }
    }

    /// Gives its rank to the walker in front. Sending that one aside would reverse their order, and this one would then
    /// block it.
    fn cede_rank(&mut self, slot: u32, other: u32) {
        let Passage { rank, since, handed, .. } = *self.passage(slot);
        let its = self.passage(other);
        (its.rank, its.since, its.handed) = (rank, since, handed);
    }

    /// A walker that has released its lane claims it again rather than step aside for a `rival` of later rank. Returns
    /// whether it does.
    fn reclaims_its_lane(&mut self, slot: u32, rival: u32) -> bool {
        let (rank, turn) = (self.passage(rival).rank, self.crowd.journey(slot).turn.as_mut());
        turn.filter(|its| !its.claims_a_lane() && its.rank < rank).map(|its| its.free = 0).is_some()
    }

    /// Whether one that is nearer to the same goal is in its lane. Only the nearest needs a way cleared.
    fn follows_to_its_goal(&mut self, slot: u32, agent: &CrowdAgent, path: &Polyline) -> bool {
        let (walker, terrain) = (&agent.walker, agent.surroundings.terrain);
        let Some(goal) = self.crowd.journey(slot).goal() else { return false };
        let is_nearer = |body: &Entry<Occupant>| body.square.centre.distance(goal) < walker.position.distance(goal);
        let mut ahead = walkers_on(agent, path, LANE * walker.radius).into_iter().filter(|(_, body)| is_nearer(body));
        ahead.any(|(_, body)| self.crowd.journey(body.tag.slot).goal() == Some(goal))
            && terrain.is_clear(walker.position, goal, walker.radius)
    }

    /// A walker near its goal moves in as room appears, and sends no one aside until it has waited too long. Otherwise,
    /// in close formation, each that came back would displace two more.
    fn waits_near_goal(&mut self, slot: u32, agent: &CrowdAgent, (length, end): (f64, &LaneEnd)) -> bool {
        let walker = agent.walker;
        // A goal behind a wall is not near.
        let is_near = self.crowd.journey(slot).goal().is_some_and(|goal| {
            goal.is_within(ARRIVAL_RADII * walker.radius, walker.position)
                && agent.surroundings.terrain.is_clear(walker.position, goal, walker.radius)
        });
        if !is_near || agent.pursues || self.passage(slot).waited >= ARRIVAL_WAIT {
            return false;
        }
        let (mut moved, mut is_disturbed) = (walker.position.distance(agent.to), false);
        if let &LaneEnd::Claimant(other) = end
            && length < moved
        {
            moved = self.limit_step(slot, agent, agent.waypoint, length, Decision::Waits(self.claimants[other].slot));
        }
        self.claims.over(Rect::around(walker.position, DISTURBANCE_RADII * walker.radius), |claim| {
            is_disturbed |= self.claimants[claim.owner].disturbs
        });
        let counts = !is_disturbed || self.tick.is_multiple_of(48);
        self.passage(slot).waited += u8::from(moved < 0.1 * walker.step && counts);
        true
    }

    /// How far it may go before it meets a claim, ignoring those of the walkers queued behind it.
    fn unclaimed(&self, agent: &CrowdAgent, path: &Polyline, root: usize) -> (f64, LaneEnd) {
        let (walker, mut first) = (&agent.walker, None::<(f64, usize)>);
        let length = LANE * walker.radius + 2.0 * walker.step;
        // Most who wait meet a claim at once.
        for length in [walker.step, length] {
            for piece in path.legs(length).flat_map(|leg| leg.pieces(4.0 * walker.radius)) {
                self.claims.over(piece.swept(walker.radius), |claim| {
                    let (owner, region) = (&self.claimants[claim.owner], claim.area.padded(walker.radius));
                    let is_in_line = owner.root == root && owner.handed.is_some();
                    if !is_in_line
                        && !region.padded(-1e-5).covers(walker.position)
                        && let Some(distance) = piece.meets(region)
                        && first.is_none_or(|held| (distance, claim.owner) < held)
                    {
                        first = Some((distance, claim.owner));
                    }
                });
                if let Some((distance, owner)) = first {
                    return ((distance - 1e-6).max(0.0), LaneEnd::Claimant(owner));
                }
            }
        }
        (length, LaneEnd::Clear)
    }

    /// Why the lane ends at a body `distance` along it. `None` if that body must step aside.
    fn stops_at(
        &mut self,
        slot: u32,
        agent: &CrowdAgent,
        path: &Polyline,
        (distance, body): (f64, Entry<Occupant>),
        root: usize,
    ) -> Option<LaneEnd> {
        let (other_slot, radius) = (body.tag.slot, agent.walker.radius);
        if let Some(&claimant) = self.by_slot.get(&other_slot) {
            return Some(LaneEnd::Claimant(claimant));
        }
        let (other, goal) = (self.crowd.agent(other_slot), self.crowd.journey(slot).goal());
        let its_journey = self.crowd.journey(other_slot);
        let holds = |place| {
            goal.is_some_and(|centre| Square { centre, radius }.overlaps(Square { centre: place, ..body.square }))
        };
        let is_there_first =
            matches!(other.stance, Stance::Arrived | Stance::Waiting) && holds(its_journey.last_goal());
        if is_there_first || (agent.pursues && holds(body.square.centre)) {
            return Some(LaneEnd::Resting(other_slot));
        } else if its_journey.turn.as_ref().is_some_and(|passage| passage.aside.is_some() || passage.pause > 0) {
            return None;
        }
        let parks_in_lane = |centre| path.meets(Square { centre, ..body.square }, radius) && !holds(centre);
        if !other.pursues && its_journey.goal().is_some_and(parks_in_lane) {
            return None;
        }
        let its_path = self.path_of(other_slot, &other);
        let stretch = ALONGSIDE[0] * radius.max(body.square.radius);
        let agreement = its_path.heading(0.0, stretch).dot(path.heading(distance, stretch));
        let is_on_the_move = other.to.distance(other.walker.position) > 0.5 * other.walker.step;
        if !its_path.goes_anywhere() || agreement < if is_on_the_move { -0.2 } else { 0.3 } {
            return None;
        }
        let its_first = walkers_on(&other, &its_path, stretch).first().map(|(_, body)| body.tag.slot);
        if its_first == Some(slot) && goal.is_some_and(|centre| self.will_pass(other_slot, Square { centre, radius })) {
            return Some(LaneEnd::Wedged(other_slot));
        }
        let is_queued = |&at: &usize| self.claimants[at].root == root && self.claimants[at].handed.is_some();
        let is_in_line = |first: u32| first == slot || self.by_slot.get(&first).is_some_and(is_queued);
        (!its_first.is_some_and(is_in_line)).then_some(LaneEnd::Ahead(other_slot))
    }

    /// A walker waiting behind one that goes its way inherits that one's rank, so that a whole queue passes together.
    fn join_queue(&mut self, slot: u32, path: &Polyline, distance: f64, other: usize) {
        let Claimant { rank, handed: Some(handed @ ..MAX_QUEUE_LENGTH), square, .. } = self.claimants[other] else {
            return;
        };
        if rank < self.passage(slot).rank {
            let agrees = |radii: f64| {
                path.heading(distance, radii * square.radius)
                    .dot(self.claimants[other].path.heading(0.0, radii * square.radius))
                    > 0.5
            };
            if ALONGSIDE.into_iter().all(agrees) {
                let (tick, passage) = (self.tick, self.passage(slot));
                (passage.rank, passage.since, passage.handed) = (rank, tick, handed + 1);
            }
        }
    }

    /// Stops the walkers that are not claimants at the edge of any claim.
    fn keep_others_out(&mut self) {
        for index in 0..self.claims.all.len() {
            let claim = self.claims.all[index];
            let owner = &self.claimants[claim.owner];
            if claim.area == owner.square.rect() {
                continue;
            }
            let (owner, mut near) = (owner.slot, Vec::new());
            let CrowdAgent { walker, surroundings, pursues, .. } = self.crowd.agent(owner);
            let quarry = self.crowd.journey(owner).goal().filter(|_| pursues);
            surroundings.others_near(&walker, claim.area.padded(walker.top_speed.max(walker.radius)), |body| {
                let is_outside = !body.square.rect().overlaps(claim.area) && Some(body.square.centre) != quarry;
                let must_wait = body.tag.stance != Stance::Fixed && is_outside && !self.is_handled(body.tag.slot);
                near.extend(must_wait.then_some(body.tag.slot));
            });
            for slot in near {
                let agent = self.crowd.agent(slot);
                if (Square { centre: agent.to, radius: agent.walker.radius }).rect().overlaps(claim.area) {
                    self.passage(slot).free = 0;
                    self.by_slot.insert(slot, claim.owner);
                    self.limit_step(slot, &agent, agent.waypoint, 0.0, Decision::Waits(owner));
                }
            }
        }
    }
}
