//! Local avoidance, by sampled velocity obstacles: of a fan of directions round its line, a walker takes the one in
//! which it would get furthest if its neighbours kept their velocities. Jams that this cannot clear go to `traffic`.

use std::cell::OnceCell;
use std::f64::consts::FRAC_1_SQRT_2;

use super::neighbours::{Neighbour, Neighbours, Probe};
use super::slide::{slide, stop_short};
use super::{Collision, Encounter, Stance, Status, Steering, Stride, Surroundings, Walker, flocking};
use crate::geometry::{Point, TOLERANCE, fast_max, fast_min};
use crate::navigation::quickest::GroundCosts;

/// The cosine and sine of the turns that it tries to each side: 10, 20, 30, 45, 60, 75 and 90 degrees.
const TURNS: [[f64; 2]; 7] = [
    [0.984_807_753_012_208, 0.173_648_177_666_930_33],
    [0.939_692_620_785_908_4, 0.342_020_143_325_668_7],
    [0.866_025_403_784_438_7, 0.5],
    [FRAC_1_SQRT_2, FRAC_1_SQRT_2],
    [0.5, 0.866_025_403_784_438_7],
    [0.258_819_045_102_520_74, 0.965_925_826_289_068_3],
    [0.0, 1.0],
];
/// One that is roaming tries only 20, 45 and 75 degrees.
const FEW_TURNS: [[f64; 2]; 3] = [TURNS[1], TURNS[3], TURNS[5]];
/// The score of a step to the side, as a share of one forwards. It is 0 in a queue.
const SIDESTEP: f64 = 0.2;
/// This is added for a step to the right and taken off for one to the left, which sorts two herds into lanes.
const KEEP_RIGHT: f64 = 0.1;
/// The score for keeping its heading, so that it does not oscillate between two directions.
const KEEP_HEADING: f64 = 0.15;
/// Once it has caught up with another, it expects to go on at this share of that one's speed.
const FOLLOWING: f64 = 0.7;
/// It also tries the axes, since only they fit a tight gap between squares. This penalty stops it using them elsewhere.
const AXIS_COST: f64 = 0.05;
/// It slows down to stay this many ticks from a collision.
const HEADWAY: f64 = 1.5;
/// Progress windows without progress after which it tries to get round a queue.
const OVERTAKE_AFTER: u8 = 2;
/// Flocking avoids ground whose cost is above that along its line divided by this.
const MIN_GROUND: f64 = 0.85;

/// The kind of target. Only walkers heading for a fixed place flock.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    Place,
    /// A body, or a point just ahead, which may be elsewhere on the next tick.
    Shifting,
}

/// What local avoidance needs to know of the whole move.
#[derive(Clone, Copy)]
pub(crate) struct Trip {
    /// Where the walker will stop, and where it goes after its waypoint.
    pub goal: Point,
    pub onward: Point,
    pub aim: Aim,
    /// Progress windows in a row without progress.
    pub stalls: u8,
}

impl Trip {
    pub fn alone(goal: Point) -> Self {
        Self { goal, onward: goal, aim: Aim::Shifting, stalls: 0 }
    }
}

/// The view from a walker towards its waypoint.
struct Fan<'a> {
    walker: &'a Walker,
    surroundings: &'a Surroundings<'a>,
    /// The unit vector to the waypoint, and how far that is.
    line: Point,
    distance: f64,
    /// How far it looks.
    range: f64,
    is_last_leg: bool,
    /// [`Self::ground_costs`] along the line.
    line_costs: OnceCell<[f64; 2]>,
}

/// A step towards `waypoint`.
pub(super) fn avoid(walker: &Walker, waypoint: Point, trip: Trip, surroundings: &Surroundings) -> Stride {
    let (Walker { position, step, .. }, distance) = (*walker, walker.position.distance(waypoint));
    if distance <= TOLERANCE {
        return Stride::solid(walker, waypoint, surroundings);
    }
    let (line, is_last_leg) = ((waypoint - position) / distance, waypoint == trip.goal);
    let range = if is_last_leg { walker.horizon().min(distance) } else { walker.horizon() };
    let fan = Fan { walker, surroundings, line, distance, range, is_last_leg, line_costs: OnceCell::new() };
    let mut neighbours = Neighbours::none(walker);
    neighbours.gather(line, range, trip.goal, surroundings);
    let flocks = trip.aim == Aim::Place && trip.stalls == 0;
    let flocked = flocks.then(|| fan.flocked((trip.onward - waypoint).cross(line), &neighbours)).flatten();
    if trip.aim == Aim::Place && is_last_leg && distance <= range {
        neighbours.give_way_at(trip.goal, surroundings);
    }

    let mut stride = Stride::clear(walker, waypoint);
    let (way, direct) = (flocked.unwrap_or(line), stride.to);
    let (ahead, wanted) = (neighbours.probe(way, range), flocked.map_or(direct, |way| position + way * step));
    let (to, steering) = match ahead.met {
        None => (wanted, if flocked.is_some() { Steering::Flocking } else { Steering::Direct }),
        Some(first) => match fan.best(way, (ahead, first), trip.stalls, &neighbours) {
            (direction, length) if direction != way => (position + direction * length, Steering::Passing),
            (_, length) => (position.towards(wanted, length * (1.0 + 1e-9)), Steering::Following),
        },
    };
    let (to, touched) = stop_short(walker, to, surroundings);
    (stride.to, stride.steering) = (to, steering);
    stride.collision = ahead.met.map(|first| Collision::Body(first.body)).or(touched);
    // Waiting is of no use if what stops it is not moving, so it slides along that.
    if to != wanted && position.is_within(0.1 * step, to) {
        let waits = ahead.met.is_some_and(|first| first.is_worth_waiting_for);
        let slid = (!waits).then(|| slide(walker, direct, surroundings).0);
        stride.to = slid.filter(|&slid| !walker.turns_back(slid)).unwrap_or(position);
    }
    if let Some(collision) = stride.collision.filter(|_| (stride.to - position).dot(way) < 0.3 * step.min(distance)) {
        stride.status = Status::Blocked(collision);
    }
    stride
}

impl Fan<'_> {
    /// How far the terrain is open in `direction`, and the ground's cost along the line over its cost there, at most 1.
    fn terrain(&self, direction: Point) -> (f64, f64) {
        let (terrain, from) = (self.surroundings.terrain, self.walker.position);
        let open = terrain.free_run(from, direction, self.walker.radius, self.range).unwrap_or(self.range);
        let share = terrain.uneven_costs().filter(|_| open > 0.0).map_or(1.0, |costs| {
            let on_line = || self.ground_costs(costs, self.line, self.range.min(self.distance));
            let ([line_mean, line_next], [mean, next]) =
                (*self.line_costs.get_or_init(on_line), self.ground_costs(costs, direction, open));
            (line_mean / mean).min(line_next / next).min(1.0)
        });
        (open, share)
    }

    /// The mean unit cost over `length`, and the higher of those before and after one step. The mean would hide a step
    /// over the edge of a road or a ford, and one that is slowed there holds up all behind it.
    fn ground_costs(&self, costs: &GroundCosts, direction: Point, length: f64) -> [f64; 2] {
        let Walker { position, step, .. } = *self.walker;
        let next = costs.unit_cost_at(position).max(costs.unit_cost_at(position + direction * step));
        [costs.time(position, position + direction * length) / length, next]
    }

    /// The direction that flocking gives, if it differs from the line and the terrain allows it.
    fn flocked(&self, outside: f64, neighbours: &Neighbours) -> Option<Point> {
        // It fades near the goal, which the walker must reach exactly.
        let fade = if self.is_last_leg { self.distance / (3.0 * self.walker.horizon()) - 0.3 } else { 1.0 };
        let turn = flocking::turn(self.walker, self.line, outside, neighbours) * fade.clamp(0.0, 1.0);
        let turns = [turn, 0.4 * turn].into_iter().filter(|turn| turn.abs() > 0.01);
        turns.map(|turn| self.line.turned(Point::new(1.0, turn)).unit()).find(|&way| {
            let (open, share) = self.terrain(way);
            open >= self.range && share > MIN_GROUND
        })
    }

    /// Whether `other` is crossing its line from alongside, and is the one to go first. If each turned away from the
    /// other, they would walk on abreast for ever. In a tie, the one on the right goes first.
    fn is_outpaced_by(&self, other: &Neighbour) -> bool {
        let (offset, mean) =
            (other.body.square.centre - self.walker.position, (self.line + other.velocity.unit()).unit());
        let (lead, right) = (mean.dot(offset), mean.cross(offset));
        other.velocity.dot(self.line) > 0.7 && lead < 2.0 * right.abs() && lead + 0.2 * right > 0.0
    }

    /// The best direction and the length of the step, given what is `ahead` along `way`.
    fn best(
        &self,
        way: Point,
        (ahead, first): (Probe, &Neighbour),
        stalls: u8,
        neighbours: &Neighbours,
    ) -> (Point, f64) {
        let (walker, range, step) = (self.walker, self.range, self.walker.step.min(self.range));
        let is_a_pair = neighbours.all.iter().filter(|other| other.velocity != Point::ZERO).count() == 1;
        if is_a_pair && self.is_outpaced_by(first) {
            return (way, (0.5 * step).min(ahead.free / HEADWAY));
        }
        let stance = first.body.tag.stance;
        let is_queue =
            stance.encounter(self.line) == Some(Encounter::SameWay) || (stance == Stance::Waiting && self.is_last_leg);
        let sidestep = if is_queue && stalls < OVERTAKE_AFTER { 0.0 } else { SIDESTEP };
        let keep_right = if is_queue { 1e-6 } else { KEEP_RIGHT };
        // It need not touch a corner, so progress is measured to a point beyond.
        let mark = if self.is_last_leg { self.distance } else { self.distance.max(3.0 * range) };
        let momentum = walker.last_step * (KEEP_HEADING * range / walker.step);
        let option = |direction: Point| {
            let (along, right) = (direction.dot(way).clamp(0.0, 1.0), way.cross(direction).signum());
            let aside = if direction == way { 0.0 } else { (1.0 - along).sqrt() * (sidestep + keep_right * right) };
            let gain = move |free: f64| {
                let walked = fast_min(free, mark * along);
                let progress = mark - fast_max(mark * mark + walked * (walked - 2.0 * mark * along), 0.0).sqrt();
                progress + aside * free + direction.dot(momentum)
            };
            let score = move |Probe { free, room, met }: Probe| {
                let its_pace = met.map_or(0.0, |other| fast_max(fast_min(other.velocity.dot(way), along), 0.0));
                gain(free) + FOLLOWING * its_pace * (range - free) - (step - room)
            };
            (gain(range), score)
        };

        let mut best = (option(way).1(ahead), way, ahead);
        let mut consider = |direction: Point, cost: f64| {
            // Each test is more expensive than the last, and can only lower the score.
            let (upper_bound, score) = option(direction);
            if upper_bound - cost <= best.0 || walker.turns_back(walker.position + direction) {
                return;
            }
            let mut probe = neighbours.probe(direction, range);
            if score(probe) - cost <= best.0 {
                return;
            }
            let (open, share) = self.terrain(direction);
            if open < range {
                probe = Probe { free: probe.free.min(open), room: probe.room.min(open), met: None };
            }
            let value = score(probe) - cost - (1.0 - share) * probe.free;
            if value > best.0 {
                best = (value, direction, probe);
            }
        };
        for &[x, y] in if walker.is_roaming && stalls == 0 { &FEW_TURNS[..] } else { &TURNS } {
            consider(way.turned(Point::new(x, y)), 0.0);
            consider(way.turned(Point::new(x, -y)), 0.0);
        }
        consider(Point::new(way.x.signum(), 0.0), AXIS_COST * range);
        consider(Point::new(0.0, way.y.signum()), AXIS_COST * range);
        let (_, direction, Probe { free, met, .. }) = best;
        // A step that overshoots a standing body a little is cut exactly at its side.
        let is_moving = met.is_some_and(|other| other.velocity != Point::ZERO);
        (direction, step.min(if is_moving { free / HEADWAY } else { free + 1e-3 * walker.radius }))
    }
}
