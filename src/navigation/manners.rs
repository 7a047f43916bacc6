//! Making way. A blocked walker nudges whoever blocks it; those at rest step aside, and so do
//! those of lower rank who are coming the other way.

use super::slide::slide;
use super::stance::Compass;
use super::steering::turns_back;
use super::{Bump, Ground, Occupant, Stance, Status, Stride, Walker};
use crate::geometry::{Entry, Point, Rect};

/// A nudged walker steps away for the first few ticks, then holds back for the rest, so that the
/// room that it made is not filled again before it is used.
const NUDGE_TICKS: u8 = 11;
const STEPPING_TICKS: u8 = 4;

/// Windows without progress after which a walker leaves a queue and tries to get round it.
const QUEUE_PATIENCE: u8 = 2;

/// What to do about `planned` in a crowd. A walker queues behind those going its way, and passes
/// anyone else by keeping right, which sorts two herds into lanes and a jam into a roundabout.
pub(super) fn keep_right(walker: &Walker, planned: Stride, stalls: u8, ground: &Ground) -> Stride {
    let (Some(waypoint), Some(Bump::Body(met))) = (planned.waypoint, planned.bump) else { return planned };
    let (way, reverses) = ((waypoint - walker.position).unit(), turns_back(walker, planned.to));
    let passes = match met.tag.stance {
        Stance::Fixed => return planned,
        Stance::Moving(its_way) => !its_way.agrees_with(Compass::of(way)) || stalls >= QUEUE_PATIENCE,
        Stance::Waiting => true,
        _ => stalls >= QUEUE_PATIENCE,
    };
    if !reverses && !matches!(planned.status, Status::Blocked(_)) {
        return planned;
    }
    let step = walker.step.min(walker.radius);
    let turns = [Point::new(0.6, 0.8), Point::new(0.0, 1.0), Point::new(-0.6, 0.8)];
    let mut sidesteps = turns
        .into_iter()
        .filter(|_| passes)
        .map(|turn| slide(walker, walker.position + way.turned(turn) * step, ground).0);
    let gets_on = |&to: &Point| way.cross(to - walker.position) > 0.5 * step && !turns_back(walker, to);
    Stride { to: sidesteps.find(gets_on).unwrap_or(if reverses { walker.position } else { planned.to }), ..planned }
}

/// The body that has arrived with `goal` inside its region. Of several, the nearest.
pub(super) fn arrived_over(walker: &Walker, goal: Point, ground: &Ground) -> Option<Entry<Occupant>> {
    let order =
        |body: &Entry<Occupant>| (body.square.centre.distance_squared(goal), <[f64; 2]>::from(body.square.centre));
    let mut nearest: Option<Entry<Occupant>> = None;
    ground.others_near(walker, Rect::around(goal, walker.radius), |body| {
        if body.tag.stance == Stance::Arrived
            && body.square.region(walker.radius).covers(goal)
            && nearest.is_none_or(|held| order(body) < order(&held))
        {
            nearest = Some(*body);
        }
    });
    nearest
}

/// Whether the walker stands next to the `holder` of its goal, or to one who is waiting.
pub(super) fn is_beside_gathering(walker: &Walker, holder: Entry<Occupant>, ground: &Ground) -> bool {
    let mut is_beside = false;
    ground.others_near(walker, Rect::around(walker.position, 2.0 * walker.radius), |body| {
        is_beside |= (body.tag == holder.tag || body.tag.stance == Stance::Waiting)
            && body.square.gap(walker.square()) < walker.radius;
    });
    is_beside
}

/// A request to get out of someone's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nudge {
    /// Where the blocked one is going, as a unit vector.
    pub(in crate::navigation) heading: Point,
    /// Passed on by whoever is blocked while making way, so that a whole queue backs up.
    pub(in crate::navigation) rank: u64,
    /// Where the blocked one is bound. Those who rest at that same goal need not make way.
    pub(in crate::navigation) goal: Option<Point>,
    pub(in crate::navigation) step_right: bool,
    pub(in crate::navigation) ticks_left: u8,
}

impl Nudge {
    pub(super) fn from_bump(walker: &Walker, wanted: Point, bump: Bump) -> Option<(u32, Self)> {
        let Bump::Body(body) = bump else { return None };
        let step_right = wanted.cross(body.square.centre - walker.position) > 0.0;
        let nudge = Self { heading: wanted.unit(), rank: walker.rank, goal: None, step_right, ticks_left: NUDGE_TICKS };
        (body.tag.stance != Stance::Fixed).then_some((body.tag.slot, nudge))
    }

    /// Of several nudges, the one to obey. A new one of equal rank renews an old one.
    pub(super) fn outranks(self, other: Self) -> bool {
        let is_urgent = |nudge: Self| nudge.ticks_left > NUDGE_TICKS - STEPPING_TICKS;
        let places = |nudge: Self| [Some(nudge.heading), nudge.goal].map(|point| point.map(<[f64; 2]>::from));
        let order = |nudge: Self| (is_urgent(nudge), nudge.rank, nudge.ticks_left, nudge.step_right, places(nudge));
        order(self) > order(other)
    }

    pub(super) fn aged(self) -> Option<Self> {
        (self.ticks_left > 1).then(|| Self { ticks_left: self.ticks_left - 1, ..self })
    }

    /// The step to take in place of `planned`, if the walker should give way.
    pub(super) fn give_way(self, walker: &Walker, planned: &Stride, ground: &Ground) -> Option<Stride> {
        if let Some(waypoint) = planned.waypoint {
            let agreement = (waypoint - walker.position).unit().dot(self.heading);
            let is_blocked = matches!(planned.status, Status::Blocked(_));
            // Going on its own way clears the spot just as well, unless that is head on.
            if !self.overrules(walker) || (!is_blocked && agreement > -0.5) {
                return None;
            }
            if agreement > 0.5 {
                let push = planned.push.map(|(slot, nudge)| (slot, Self { rank: self.rank, ..nudge }));
                return Some(Stride { push, ..*planned });
            }
        }
        let status = if matches!(planned.status, Status::Arrived) { Status::UnderWay } else { planned.status };
        if self.ticks_left <= NUDGE_TICKS - STEPPING_TICKS {
            return planned.waypoint.map(|_| Stride { to: walker.position, push: None, status, ..*planned });
        }
        let walker = Walker { step: walker.top_speed.min(walker.radius), rank: self.rank, ..*walker };
        let stride = self.step_away(&walker, ground);
        // A pause before turning about reads as hesitation, where an instant turn reads as a shiver.
        let to = if turns_back(&walker, stride.to) { walker.position } else { stride.to };
        Some(Stride { to, status, ..stride })
    }

    /// Aside if there is room, or else ahead of whoever nudged. Where plants or walls bar that too,
    /// the passage is crooked, and any open way that does not lead back will do.
    fn step_away(self, walker: &Walker, ground: &Ground) -> Stride {
        let aside = if self.step_right { self.heading.rightwards() } else { -self.heading.rightwards() };
        let step_to =
            |direction: Point| Stride::solid(walker, walker.position + direction.unit() * walker.step, ground);
        let sidestep = step_to(aside + self.heading * 0.25);
        if (sidestep.to - walker.position).dot(aside) > 0.3 * walker.step {
            return sidestep;
        }
        let ahead = step_to(self.heading);
        let leads_on =
            |stride: &Stride| stride.push.is_some() || stride.to.distance(walker.position) > 0.3 * walker.step;
        if leads_on(&ahead) {
            return ahead;
        }
        let mut axes = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(Point::from);
        axes.sort_by(|a, b| b.dot(self.heading).total_cmp(&a.dot(self.heading)));
        axes[..3]
            .iter()
            .map(|&axis| step_to(axis))
            .find(|stride| leads_on(stride) && !turns_back(walker, stride.to))
            .unwrap_or(ahead)
    }

    pub(super) fn overrules(self, walker: &Walker) -> bool {
        self.rank > walker.rank
    }
}
