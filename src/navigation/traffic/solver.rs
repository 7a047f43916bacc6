//! The state of right of passage during one tick.

use rustc_hash::FxHashMap;

use super::claims::{AreaClaim, ClaimGrid};
use super::polyline::Polyline;
use super::{CrowdAccess, CrowdAgent, Decision, StepOverride};
use crate::geometry::{Entry, Point, Square};
use crate::navigation::journey::{Passage, Rank};
use crate::navigation::{Occupant, Stance, Stride, Walker};

/// A walker's path is followed through at most this many bends.
const MAX_BENDS: usize = 6;
/// Time limits are in ticks for walkers that cover at least this many radii in one.
const USUAL_STEP: f64 = 0.5;

pub(super) struct JamSolver<'c, World> {
    pub crowd: &'c mut World,
    pub tick: u64,
    pub claims: ClaimGrid,
    /// The area round each claimant that has sent others aside.
    pub congestions: ClaimGrid,
    /// The walkers handled so far, in order, and each one's index there by slot.
    pub claimants: Vec<Claimant>,
    pub by_slot: FxHashMap<u32, usize>,
    pub overrides: Vec<StepOverride>,
    /// How many more points the searches for a passing place may visit.
    pub budget: usize,
}

pub(super) struct Claimant {
    pub slot: u32,
    pub square: Square,
    pub path: Polyline,
    /// The claimant that it is ahead of, or steps aside for.
    pub parent: Option<usize>,
    /// The first claimant in that chain.
    pub root: usize,
    pub rank: Rank,
    /// How often that rank has been inherited, or `None` if it is stepping aside.
    pub handed: Option<u8>,
    /// Whether it sends anyone aside, or is sent.
    pub disturbs: bool,
    /// How many step aside to clear its lane, those who make room for them included.
    pub sent: usize,
}

impl<'a, World: CrowdAccess<'a>> JamSolver<'_, World> {
    pub fn is_handled(&self, slot: u32) -> bool {
        self.by_slot.contains_key(&slot)
    }

    /// Its passage state, which is created if it has none.
    pub fn passage(&mut self, slot: u32) -> &mut Passage {
        if self.crowd.journey(slot).turn.is_none() {
            let rank = self.new_rank(slot);
            self.crowd.journey(slot).turn = Some(Box::new(Passage { rank, since: self.tick, ..Passage::default() }));
        }
        self.crowd.journey(slot).turn.get_or_insert_default()
    }

    pub fn new_rank(&mut self, slot: u32) -> Rank {
        (self.tick, self.crowd.agent(slot).walker.tie_break.of(self.tick).priority())
    }

    /// Whether this tick counts towards a time limit, which is `times` as long as usual, and longer if any of the
    /// `awaited` is slow on the ground under it.
    pub fn counts_time(&mut self, times: usize, awaited: impl IntoIterator<Item = u32>) -> bool {
        let walkers = awaited.into_iter().map(|slot| self.crowd.agent(slot).walker);
        let slowness = walkers.map(|walker| (USUAL_STEP * walker.radius / walker.step).ceil() as u16).max();
        self.tick.is_multiple_of((times as u64 * u64::from(slowness.unwrap_or(1))).max(1))
    }

    /// Where it would go if left alone.
    pub fn path_of(&mut self, slot: u32, agent: &CrowdAgent) -> Polyline {
        let is_going = agent.waypoint != agent.walker.position;
        let onward = self.crowd.journey(slot).planned_points().take(if is_going { MAX_BENDS } else { 0 });
        let Walker { position, step, .. } = agent.walker;
        let slides = position.distance(agent.to) > 0.5 * step
            && agent.to.distance(position.towards(agent.waypoint, step)) > 1e-6;
        let start = [position].into_iter().chain(slides.then_some(agent.to));
        Polyline::of(start.chain([agent.waypoint]).chain(onward))
    }

    /// Whether it would meet `body` anywhere on the rest of its way.
    pub fn will_pass(&mut self, slot: u32, body: Square) -> bool {
        let CrowdAgent { walker, waypoint, .. } = self.crowd.agent(slot);
        let onward = self.crowd.journey(slot).planned_points();
        Polyline::of([walker.position, waypoint].into_iter().chain(onward)).meets(body, walker.radius)
    }

    /// Adds a claimant, which claims its position and the first `length` of its path. Returns its index.
    pub fn enter(&mut self, claimant: Claimant, length: f64) -> usize {
        let (owner, radius) = (self.claimants.len(), claimant.square.radius);
        let pieces = claimant.path.legs(length).flat_map(|leg| leg.pieces(radius)).map(|piece| piece.swept(radius));
        let mut areas = pieces.peekable();
        let standing = areas.peek().is_none().then(|| claimant.square.rect());
        areas.chain(standing).for_each(|area| self.claims.add(AreaClaim { area, owner }));
        self.by_slot.insert(claimant.slot, owner);
        self.claimants.push(claimant);
        owner
    }

    /// Replaces its step by one of at most `length` towards `waypoint`. Returns the distance moved.
    pub fn limit_step(
        &mut self,
        slot: u32,
        agent: &CrowdAgent,
        waypoint: Point,
        length: f64,
        decision: Decision,
    ) -> f64 {
        let from = agent.walker.position;
        let step = |step| Stride::solid(&Walker { step, ..agent.walker }, waypoint, &agent.surroundings).to;
        let to = if length > 0.0 { step(length) } else { from };
        self.overrides.push(StepOverride { slot, to, waypoint, decision });
        from.distance(to)
    }
}

/// The walkers in the first `length` of a path, nearest first, each with its distance along the path.
pub(super) fn walkers_on(agent: &CrowdAgent, path: &Polyline, length: f64) -> Vec<(f64, Entry<Occupant>)> {
    let (walker, mut met) = (&agent.walker, Vec::<(f64, Entry<Occupant>)>::new());
    for leg in path.legs(length) {
        agent.surroundings.others_near(walker, leg.swept(walker.radius), |body| {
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
