//! What grazers and hunters have in common.

use crate::{Filter, Intent, MoveStatus, Point, Seen, Senses, Table, Value};

/// The share of its sight within which it runs from a threat: when starving, and when full.
/// Well-fed prey take fewer risks, so they are hardest to catch when they are fewest.
const FLIGHT_DISTANCE: [f64; 2] = [0.35, 0.95];
/// It runs on until the threat is this many times as far, or it would stop and start at the limit.
const SAFE_DISTANCE: f64 = 1.15;
/// How many foods it remembers as out of reach, and for how many ticks after the last.
const MAX_SHUNNED: usize = 6;
const SHUN_TICKS: f64 = 240.0;
/// The chance that it gives up on a tick when others are in its way.
const IMPATIENCE: f64 = 0.05;

/// On the move, it looks for new food once in this many ticks.
const SEARCH_INTERVAL: u64 = 4;

/// Once a threat is too near, it runs from all in sight, and most from the nearest.
pub(super) fn flee_from_threats(senses: &Senses, memory: &mut Table) -> Option<Intent> {
    let is_running = memory.remove("fleeing").is_some();
    let (nearest, here) = (senses.nearest(Filter::Threat)?, senses.position());
    let [bold, wary] = FLIGHT_DISTANCE;
    let flight_distance = (bold + (wary - bold) * senses.energy()) * senses.sight();
    let safe_distance = SAFE_DISTANCE * flight_distance;
    if nearest.distance() >= nearest.radius() + if is_running { safe_distance } else { flight_distance } {
        return None;
    }
    let (mut away, mut weights) = (Point::ZERO, 0.0);
    for threat in senses.visible(Filter::Threat) {
        let weight = ((safe_distance + threat.radius()) / (threat.distance() + senses.radius()) - 1.0).max(0.01);
        (away, weights) = (away + (here - threat.position()).unit() * weight, weights + weight);
    }
    // The more that threats on opposite sides cancel out, the more it keeps its course.
    let away = away / weights;
    let way = away + senses.velocity().unit() * (1.0 - away.length());
    memory.set("fleeing", true);
    senses.because("Something that eats it is too near, so it runs.");
    let intent = Intent::new().flee(here - way);
    Some(if senses.attacker().is_some() { intent.defend() } else { intent })
}

/// The nearest food that `tempts` it, if it searches on this tick. It always searches when still or pursuing.
#[inline]
pub(super) fn look_for_food<'a>(senses: &Senses<'a>, tempts: impl Fn(&Seen) -> bool) -> Option<Seen<'a>> {
    let is_due = (senses.tick() + senses.id().get()).is_multiple_of(SEARCH_INTERVAL);
    let looks = is_due || senses.pursued().is_some() || senses.velocity() == Point::ZERO;
    looks.then(|| senses.visible(Filter::Food).find(tempts))?
}

/// Whether `food` is behind it as it moves. Turning back for such food would make it oscillate.
pub(super) fn is_behind(senses: &Senses, food: &Seen) -> bool {
    let velocity = senses.velocity();
    velocity.dot(food.position() - senses.position()) < -0.3 * food.distance() * velocity.length()
}

/// Food that it has given up on for a while, because it found no way there.
pub(super) struct Shunned<'a>(Option<&'a Table>);

impl<'a> Shunned<'a> {
    /// Adds the last tick's quarry if the way there failed.
    pub fn update(senses: &Senses, memory: &'a mut Table) -> Self {
        let failed = match senses.movement() {
            MoveStatus::Unreachable | MoveStatus::Stuck => true,
            MoveStatus::Blocked(_) => senses.random() < IMPATIENCE,
            _ => false,
        };
        if let Some(quarry) = senses.pursued().filter(|_| failed) {
            let shunned = memory.table_mut("shunned");
            shunned.push(quarry);
            shunned.set("until", senses.tick() as f64 + SHUN_TICKS);
        } else if memory.table("shunned").is_some_and(|shunned| shunned.number("until") < Some(senses.tick() as f64)) {
            memory.remove("shunned");
        }
        Self(memory.table("shunned"))
    }

    /// After many failures all food is shunned, so that it wanders off.
    pub fn includes(&self, food: &Seen) -> bool {
        self.0.is_some_and(|shunned| {
            shunned.list().len() >= MAX_SHUNNED || shunned.list().any(|id| *id == Value::from(food.id()))
        })
    }
}

/// Walks up to food at this share of its top speed, and eats once it can.
pub(super) fn feed_on(senses: &Senses, food: &Seen, pace: f64) -> Intent {
    let intent = Intent::new().move_after(food).at_speed(pace * senses.speed());
    if senses.can_reach(food) { intent.eat(food) } else { intent }
}

/// Strolls in gentle curves at this share of its top speed, and pauses now and then.
/// Each tick that it walks, it stops with the chance `laziness`.
pub(super) fn wander(senses: &Senses, pace: f64, laziness: f64) -> Intent {
    const WAKEFULNESS: f64 = 0.03;
    let resting = senses.movement() == MoveStatus::Idle;
    let chance = senses.random();
    if laziness > 0.0 && if resting { chance > WAKEFULNESS } else { chance < laziness } {
        return Intent::new();
    }
    let ahead = senses.velocity().unit();
    let heading = if ahead != Point::ZERO {
        let swerve = if senses.movement() == MoveStatus::UnderWay { 0.3 } else { 8.0 };
        ahead + Point::new(-ahead.y, ahead.x) * (swerve * (senses.random() - 0.5))
    } else {
        Point::from_angle(std::f64::consts::TAU * senses.random())
    };
    Intent::new().steer(heading + away_from_edges(senses) * 0.25).at_speed(pace * senses.speed())
}

/// Without this, wanderers would gather along the world's edges.
fn away_from_edges(senses: &Senses) -> Point {
    let (at, size, margin) = (senses.position(), senses.world_size(), 6.0 * senses.radius());
    let push = |at: f64, side: f64| f64::from(at < margin) - f64::from(at > side - margin);
    if senses.wraps() { Point::ZERO } else { Point::new(push(at.x, size.x), push(at.y, size.y)) }
}
