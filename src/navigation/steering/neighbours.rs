//! The bodies just ahead of a walker, and how soon it would meet them.

use smallvec::SmallVec;

use super::{Occupant, Stance, Surroundings, Walker};
use crate::geometry::{Entry, Point, Rect, TOLERANCE, fast_max, fast_min};

/// The gap that it tries to leave to a moving body, in radii.
const MARGIN: f64 = 0.3;

/// A body near the walker. Its regions are relative to the walker's position.
pub(super) struct Neighbour {
    pub body: Entry<Occupant>,
    /// Divided by the length of the walker's step.
    pub velocity: Point,
    /// Whether it will get out of the way by itself.
    pub is_worth_waiting_for: bool,
    padded: Rect,
    /// Its region without the margin, if it is within a step.
    touchable: Option<Rect>,
}

/// What lies in one direction.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    /// How far it could go before it meets anything, if all kept their velocities.
    pub free: f64,
    /// How far it can go in this tick, among the bodies as they stand.
    pub room: f64,
    pub met: Option<&'a Neighbour>,
}

pub(super) struct Neighbours<'a> {
    walker: &'a Walker,
    /// In the order of the grids, on which no result may depend.
    pub all: SmallVec<[Neighbour; 16]>,
}

impl<'a> Neighbours<'a> {
    /// An empty list, for [`Self::gather`] to fill in place, since it is large to move.
    pub fn none(walker: &'a Walker) -> Self {
        Self { walker, all: SmallVec::new() }
    }

    /// Adds those up to `range` along `way`, or beside it. One that stands on the `goal` counts only within a step.
    pub fn gather(&mut self, way: Point, range: f64, goal: Point, surroundings: &Surroundings) {
        let (walker @ &Walker { position, radius, step, .. }, all) = (self.walker, &mut self.all);
        surroundings.others_near(walker, Rect::around(position + way * (0.3 * range), 0.7 * range + radius), |body| {
            let (offset, reach) = (body.square.centre - position, body.square.radius + radius);
            let gap = fast_max(offset.max_norm() - reach, 0.0);
            if offset.dot(way) > -reach && (gap < step || !body.square.region(radius).covers(goal)) {
                let velocity = surroundings.velocity_of(body.tag) / step;
                let region = Rect::around(offset, fast_min(reach, offset.max_norm()) - TOLERANCE);
                let margin = if velocity == Point::ZERO { 0.0 } else { fast_min(MARGIN * radius, 0.5 * gap) };
                let touchable = (gap < step).then_some(region);
                all.push(Neighbour {
                    body: *body,
                    velocity,
                    is_worth_waiting_for: velocity != Point::ZERO,
                    padded: region.padded(margin),
                    touchable,
                });
            }
        });
    }

    /// Keeps back from `goal` while one that is nearer is heading there. If all pressed in, none could reach it.
    pub fn give_way_at(&mut self, goal: Point, surroundings: &Surroundings) {
        let Walker { position, radius, .. } = *self.walker;
        let away = (goal - position).max_norm();
        let order = |at: Point| ((goal - at).max_norm(), surroundings.tie_break.at(at).priority());
        surroundings.others_near(self.walker, Rect::around(goal, away), |body| {
            let ahead = goal - body.square.centre;
            let padded = Rect::around(goal - position, fast_min(2.0 * (body.square.radius + radius), 0.999 * away));
            if matches!(body.tag.stance, Stance::Moving(its) if its.direction().dot(ahead) > 0.85 * ahead.length())
                && order(body.square.centre) < order(position)
            {
                self.all.push(Neighbour {
                    body: *body,
                    velocity: Point::ZERO,
                    is_worth_waiting_for: true,
                    padded,
                    touchable: None,
                });
            }
        });
    }

    /// Looks up to `range` along a unit vector.
    pub fn probe(&self, direction: Point, range: f64) -> Probe<'_> {
        let priority = |other: &Neighbour| {
            (self.walker.tie_break.at(other.body.square.centre).priority(), other.velocity == Point::ZERO)
        };
        let mut probe = Probe { free: range, room: fast_min(self.walker.step, range), met: None };
        for other in &self.all {
            if let Some(region) = other.touchable {
                probe.room = fast_min(probe.room, entry(region, direction));
            }
            let at = entry(other.padded, direction - other.velocity);
            if at < probe.free || (at == probe.free && probe.met.is_some_and(|held| priority(other) < priority(held))) {
                (probe.free, probe.met) = (at, Some(other));
            }
        }
        probe
    }
}

/// The multiple of `ray` at which it enters `region` from the origin, or infinity if it never does.
#[inline]
fn entry(region: Rect, ray: Point) -> f64 {
    let span = |low: f64, high: f64, step: f64| {
        let [a, b] = [low * step.recip(), high * step.recip()];
        (fast_min(a, b), fast_max(a, b))
    };
    let (x, y) = (span(region.min.x, region.max.x, ray.x), span(region.min.y, region.max.y, ray.y));
    let enter = fast_max(fast_max(x.0, y.0), 0.0);
    if enter < fast_min(x.1, y.1) { enter } else { f64::INFINITY }
}
