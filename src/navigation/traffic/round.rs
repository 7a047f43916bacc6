//! One tick's rulings, as they are made.

use rustc_hash::FxHashMap;

use super::claims::{Claim, Claims};
use super::course::Course;
use super::{Crowd, Member, Ruling, Verdict};
use crate::geometry::{Entry, Point, Square};
use crate::navigation::journey::{Rank, Turn};
use crate::navigation::{Occupant, Stance, Stride, Walker};

/// A course is followed through so many bends.
const MAX_BENDS: usize = 6;

pub(super) struct Round<'c, World> {
    pub crowd: &'c mut World,
    pub tick: u64,
    pub claims: Claims,
    /// The ground round each who has sent others aside.
    pub congestions: Claims,
    /// Those who have been ruled on, in order, and each one's position there by slot.
    pub ruled: Vec<Ruled>,
    pub by_slot: FxHashMap<u32, usize>,
    pub rulings: Vec<Ruling>,
    /// How many more points the searches for a refuge may visit.
    pub effort: usize,
}

pub(super) struct Ruled {
    pub slot: u32,
    pub square: Square,
    pub course: Course,
    /// The one whose lane it stood in.
    pub parent: Option<usize>,
    /// The first of that line.
    pub root: usize,
    pub rank: Rank,
    /// How often that rank has been handed down, unless it is stepping aside.
    pub handed: Option<u8>,
    /// Whether it sends anyone aside, or is sent.
    pub disturbs: bool,
    /// How many step aside to clear its lane, those who make room for them included.
    pub sent: usize,
}

impl<'a, World: Crowd<'a>> Round<'_, World> {
    pub fn is_ruled(&self, slot: u32) -> bool {
        self.by_slot.contains_key(&slot)
    }

    /// Its turn, which starts now if it has none.
    pub fn turn(&mut self, slot: u32) -> &mut Turn {
        if self.crowd.journey(slot).turn.is_none() {
            let rank = self.new_rank(slot);
            self.crowd.journey(slot).turn = Some(Box::new(Turn { rank, since: self.tick, ..Turn::default() }));
        }
        self.crowd.journey(slot).turn.get_or_insert_default()
    }

    pub fn new_rank(&mut self, slot: u32) -> Rank {
        (self.tick, self.crowd.member(slot).walker.tie_break.of(self.tick).priority())
    }

    /// Where it would go if left alone.
    pub fn course_of(&mut self, slot: u32, member: &Member) -> Course {
        let is_going = member.waypoint != member.walker.position;
        let onward = self.crowd.journey(slot).planned_points().take(if is_going { MAX_BENDS } else { 0 });
        let Walker { position, step, .. } = member.walker;
        let slides = position.distance(member.to) > 0.5 * step
            && member.to.distance(position.towards(member.waypoint, step)) > 1e-6;
        let start = [position].into_iter().chain(slides.then_some(member.to));
        Course::of(start.chain([member.waypoint]).chain(onward))
    }

    /// Enters it among the ruled, with a claim on where it stands and on so much of its course.
    pub fn enter(&mut self, ruled: Ruled, length: f64) -> usize {
        let (owner, radius) = (self.ruled.len(), ruled.square.radius);
        let pieces = ruled.course.legs(length).flat_map(|leg| leg.pieces(radius)).map(|piece| piece.swept(radius));
        let mut areas = pieces.peekable();
        let standing = areas.peek().is_none().then(|| ruled.square.rect());
        areas.chain(standing).for_each(|area| self.claims.add(Claim { area, owner }));
        self.by_slot.insert(ruled.slot, owner);
        self.ruled.push(ruled);
        owner
    }

    /// A step of at most `length` towards `waypoint`. Gives how far it gets.
    pub fn rule(&mut self, slot: u32, member: &Member, waypoint: Point, length: f64, verdict: Verdict) -> f64 {
        let from = member.walker.position;
        let step = |step| Stride::solid(&Walker { step, ..member.walker }, waypoint, &member.surroundings).to;
        let to = if length > 0.0 { step(length) } else { from };
        self.rulings.push(Ruling { slot, to, waypoint, verdict });
        from.distance(to)
    }
}

/// The walkers that a `member` would meet in the first `length` of a course, in that order, each with how far along.
pub(super) fn walkers_on(member: &Member, course: &Course, length: f64) -> Vec<(f64, Entry<Occupant>)> {
    let (walker, mut met) = (&member.walker, Vec::<(f64, Entry<Occupant>)>::new());
    for leg in course.legs(length) {
        member.surroundings.others_near(walker, leg.swept(walker.radius), |body| {
            if body.tag.stance != Stance::Fixed
                && let Some(distance) = leg.meets(body.square.region(walker.radius))
                && !met.iter().any(|(_, earlier)| earlier.tag == body.tag)
            {
                met.push((distance, *body));
            }
        });
    }
    let priority = |body: &Entry<Occupant>| walker.tie_break.at(body.square.centre).priority();
    met.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then_with(|| priority(&a.1).cmp(&priority(&b.1))));
    met
}
