//! Claiming lanes, in order of rank.

use super::claims::Claims;
use super::course::Course;
use super::round::{Round, Ruled, walkers_on};
use super::{Crowd, Member, Ruling, Verdict, congestion};
use crate::geometry::{Entry, Rect, Square};
use crate::navigation::{Occupant, Stance};

/// A lane's length, in radii.
const LANE: f64 = 8.0;
/// Two go the same way if their courses agree over so many radii; to share a rank, over the second too.
const ALONGSIDE: [f64; 2] = [6.0, 24.0];
/// A rank is handed down a queue so many times, and then others have their turn.
const MAX_QUEUE_LENGTH: u8 = 60;
/// It gives up its rank when it has got nowhere for so many ticks, though nothing outranks it.
const PATIENCE: u8 = 40;
/// Within so many radii of its goal, it waits so many ticks before it sends anyone aside. Ticks in which others are
/// being sent aside within the third number of radii count for less.
const NEARLY_HOME: f64 = 7.0;
const POLITENESS: u8 = 20;
const EARSHOT: f64 = 8.0;
/// The points that a tick's searches may visit: this many, and the second for each walker that is held up.
const EFFORT: [usize; 2] = [6000, 8];

/// Rules on those who are `held` up or stepping aside, and on any who are in their way.
pub(crate) fn settle<'a>(crowd: &mut impl Crowd<'a>, held: Vec<u32>, tick: u64) -> Vec<Ruling> {
    let mut radii: Vec<f64> = held.iter().map(|&slot| crowd.member(slot).walker.radius).collect();
    let (_, usual_radius, _) = radii.select_nth_unstable_by(held.len() / 2, f64::total_cmp);
    let mut round = Round {
        crowd,
        tick,
        claims: Claims::new(6.0 * *usual_radius),
        congestions: Claims::new(congestion::REACH * *usual_radius),
        ruled: Vec::with_capacity(held.len()),
        by_slot: Default::default(),
        rulings: Vec::with_capacity(held.len()),
        effort: EFFORT[0] + EFFORT[1] * held.len(),
    };
    let mut queue: Vec<_> = held.into_iter().map(|slot| (round.place_in_queue(slot), slot)).collect();
    queue.sort_unstable();
    for (_, slot) in queue {
        if !round.is_ruled(slot) && !round.go_on_aside(slot) {
            round.serve_line(slot);
        }
    }
    round.keep_others_out();
    round.rulings
}

/// What a walker's lane ends at.
enum End {
    /// Nothing is in it.
    Clear,
    /// The claim or the body of one who has been ruled on.
    Ruled(usize),
    /// One who goes the same way, and is to be ruled on next.
    Ahead(u32),
    /// One who is not to be moved.
    Resting(u32),
}

impl<'a, World: Crowd<'a>> Round<'_, World> {
    /// One who steps aside comes after those it does so for, unless they are to change places.
    fn place_in_queue(&mut self, slot: u32) -> impl Ord + use<World> {
        let (priority, turn) = (self.crowd.member(slot).walker.tie_break.priority(), self.turn(slot));
        match &turn.aside {
            Some(aside) => (aside.rank, if aside.is_swap { 0 } else { u64::MAX }, priority),
            None => (turn.rank, turn.since + 1, priority),
        }
    }

    /// Serves one walker, and then each that is ahead of the last.
    fn serve_line(&mut self, first: u32) {
        let turn = self.turn(first);
        if turn.pause > 0 {
            turn.pause -= 1;
            let (verdict, member) = ((turn.failures > 1).then_some(Verdict::Stuck), self.crowd.member(first));
            verdict.into_iter().for_each(|verdict| _ = self.rule(first, &member, member.waypoint, 0.0, verdict));
            return;
        }
        let mut next = Some((first, None));
        while let Some((slot, behind)) = next.filter(|&(slot, _)| !self.is_ruled(slot)) {
            next = self.serve(slot, behind);
        }
    }

    /// Gives the walker ahead, with this one's position among the ruled.
    fn serve(&mut self, slot: u32, behind: Option<usize>) -> Option<(u32, Option<usize>)> {
        let member = self.crowd.member(slot);
        let (course, walker) = (self.course_of(slot, &member), member.walker);
        if behind.is_none() && self.holds_back(slot, &member, &course, LANE * walker.radius) {
            return None;
        }
        let root = behind.map_or(self.ruled.len(), |behind| self.ruled[behind].root);
        let (mut length, mut end) = self.unclaimed(&member, &course, root);
        if behind.is_none() && self.edges_home(slot, &member, (length, &end)) {
            return None;
        }
        let (mut room, mut in_the_way) = (length, Vec::new());
        for (distance, body) in walkers_on(&member, &course, length) {
            room = room.min(distance);
            match self.stops_at(slot, &member, &course, (distance, body), root) {
                Some(there) => {
                    (length, end) = (distance, there);
                    break;
                }
                None => in_the_way.push(body.tag.slot),
            }
        }
        if let End::Ruled(other) = end {
            self.join_queue(slot, &course, length, other);
        }
        let turn = self.turn(slot);
        let is_free = matches!(end, End::Clear) && in_the_way.is_empty();
        turn.free = if is_free { turn.free.saturating_add(1) } else { 0 };
        let (own_rank, handed) = (turn.rank, Some(turn.handed));
        let (rank, handed) =
            behind.map_or((own_rank, handed), |behind| (self.ruled[behind].rank, self.ruled[behind].handed));
        let at = self.enter(
            Ruled {
                slot,
                square: walker.square(),
                course,
                parent: behind,
                root,
                rank,
                handed,
                disturbs: !in_the_way.is_empty(),
                sent: 0,
            },
            length,
        );

        let awaited = in_the_way.first().copied().or(match end {
            End::Clear => None,
            End::Ruled(other) => Some(self.ruled[other].slot),
            End::Ahead(other) | End::Resting(other) => Some(other),
        });
        let is_held_up = room.min(walker.position.distance(member.to)) < 0.5 * walker.step;
        if let Some(other) = awaited.filter(|_| room < walker.step) {
            let verdict = if is_held_up { Verdict::Waits(other) } else { Verdict::Goes };
            self.rule(slot, &member, member.waypoint, room.min(walker.position.distance(member.to)), verdict);
        }
        let turn = self.turn(slot);
        turn.still = if is_held_up { turn.still.saturating_add(u8::from(!in_the_way.is_empty())) } else { 0 };
        if turn.still > PATIENCE || !self.clear(at, in_the_way) {
            self.give_up(slot);
        }
        if let End::Ahead(other) = end { Some((other, Some(at))) } else { None }
    }

    /// One who is nearly at its goal slides in as room is made, and disturbs no one until that has plainly failed.
    /// Otherwise, in close formation, each who came back would put out two more.
    fn edges_home(&mut self, slot: u32, member: &Member, (length, end): (f64, &End)) -> bool {
        let walker = member.walker;
        // A goal behind a wall is not near.
        let is_near = self.crowd.journey(slot).goal().is_some_and(|goal| {
            goal.is_within(NEARLY_HOME * walker.radius, walker.position)
                && member.surroundings.terrain.is_clear(walker.position, goal, walker.radius)
        });
        if !is_near || member.pursues || self.turn(slot).waited >= POLITENESS {
            return false;
        }
        let (mut moved, mut is_disturbed) = (walker.position.distance(member.to), false);
        if let &End::Ruled(other) = end
            && length < moved
        {
            moved = self.rule(slot, member, member.waypoint, length, Verdict::Waits(self.ruled[other].slot));
        }
        self.claims.over(Rect::around(walker.position, EARSHOT * walker.radius), |claim| {
            is_disturbed |= self.ruled[claim.owner].disturbs
        });
        let counts = !is_disturbed || self.tick.is_multiple_of(48);
        self.turn(slot).waited += u8::from(moved < 0.1 * walker.step && counts);
        true
    }

    /// How far it may go before it meets a claim, other than of those in line behind it.
    fn unclaimed(&self, member: &Member, course: &Course, root: usize) -> (f64, End) {
        let (walker, mut first) = (&member.walker, None::<(f64, usize)>);
        let length = LANE * walker.radius + 2.0 * walker.step;
        // Most who wait meet a claim at once.
        for length in [walker.step, length] {
            for piece in course.legs(length).flat_map(|leg| leg.pieces(4.0 * walker.radius)) {
                self.claims.over(piece.swept(walker.radius), |claim| {
                    let (owner, region) = (&self.ruled[claim.owner], claim.area.padded(walker.radius));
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
                    return ((distance - 1e-6).max(0.0), End::Ruled(owner));
                }
            }
        }
        (length, End::Clear)
    }

    /// Why the lane ends at a body that is so far along it. If it does not, that body is to step aside.
    fn stops_at(
        &mut self,
        slot: u32,
        member: &Member,
        course: &Course,
        (distance, body): (f64, Entry<Occupant>),
        root: usize,
    ) -> Option<End> {
        let (other_slot, radius) = (body.tag.slot, member.walker.radius);
        if let Some(&ruled) = self.by_slot.get(&other_slot) {
            return Some(End::Ruled(ruled));
        }
        let (other, goal) = (self.crowd.member(other_slot), self.crowd.journey(slot).goal());
        let its_journey = self.crowd.journey(other_slot);
        let holds = |place| {
            goal.is_some_and(|centre| Square { centre, radius }.overlaps(Square { centre: place, ..body.square }))
        };
        let is_there_first =
            matches!(other.stance, Stance::Arrived | Stance::Waiting) && holds(its_journey.last_goal());
        let is_gathering =
            || its_journey.goal() == goal && its_journey.is_joining_a_gathering(&other.walker, &other.surroundings);
        if is_there_first || is_gathering() || (member.pursues && holds(body.square.centre)) {
            return Some(End::Resting(other_slot));
        } else if its_journey.turn.as_ref().is_some_and(|turn| turn.aside.is_some() || turn.pause > 0) {
            return None;
        }
        let parks_in_lane = |centre| course.meets(Square { centre, ..body.square }, radius) && !holds(centre);
        if !other.pursues && its_journey.goal().is_some_and(parks_in_lane) {
            return None;
        }
        let its_course = self.course_of(other_slot, &other);
        let stretch = ALONGSIDE[0] * radius.max(body.square.radius);
        let agreement = its_course.heading(0.0, stretch).dot(course.heading(distance, stretch));
        let is_on_the_move = other.to.distance(other.walker.position) > 0.5 * other.walker.step;
        if !its_course.goes_anywhere() || agreement < if is_on_the_move { -0.2 } else { 0.3 } {
            return None;
        }
        let its_first = walkers_on(&other, &its_course, stretch).first().map(|(_, body)| body.tag.slot);
        let is_in_line = |first: u32| {
            first == slot
                || self
                    .by_slot
                    .get(&first)
                    .is_some_and(|&at| self.ruled[at].root == root && self.ruled[at].handed.is_some())
        };
        (!its_first.is_some_and(is_in_line)).then_some(End::Ahead(other_slot))
    }

    /// One who waits for another that goes its way takes that one's rank, so that a whole queue passes in one turn.
    fn join_queue(&mut self, slot: u32, course: &Course, distance: f64, other: usize) {
        let Ruled { rank, handed: Some(handed @ ..MAX_QUEUE_LENGTH), square, .. } = self.ruled[other] else { return };
        if rank < self.turn(slot).rank {
            let agrees = |radii: f64| {
                course
                    .heading(distance, radii * square.radius)
                    .dot(self.ruled[other].course.heading(0.0, radii * square.radius))
                    > 0.5
            };
            if ALONGSIDE.into_iter().all(agrees) {
                let (tick, turn) = (self.tick, self.turn(slot));
                (turn.rank, turn.since, turn.handed) = (rank, tick, handed + 1);
            }
        }
    }

    /// Those whom no one has ruled on wait at the edge of a claim.
    fn keep_others_out(&mut self) {
        for index in 0..self.claims.all.len() {
            let claim = self.claims.all[index];
            let owner = &self.ruled[claim.owner];
            if claim.area == owner.square.rect() {
                continue;
            }
            let (owner, mut near) = (owner.slot, Vec::new());
            let Member { walker, surroundings, pursues, .. } = self.crowd.member(owner);
            let quarry = self.crowd.journey(owner).goal().filter(|_| pursues);
            surroundings.others_near(&walker, claim.area.padded(walker.top_speed.max(walker.radius)), |body| {
                let is_outside = !body.square.rect().overlaps(claim.area) && Some(body.square.centre) != quarry;
                near.extend(
                    (body.tag.stance != Stance::Fixed && is_outside && !self.is_ruled(body.tag.slot))
                        .then_some(body.tag.slot),
                );
            });
            for slot in near {
                let member = self.crowd.member(slot);
                if (Square { centre: member.to, radius: member.walker.radius }).rect().overlaps(claim.area) {
                    self.turn(slot).free = 0;
                    self.by_slot.insert(slot, claim.owner);
                    self.rule(slot, &member, member.waypoint, 0.0, Verdict::Waits(owner));
                }
            }
        }
    }
}
