//! Detects a walker that is stuck. Most failures of the corner rule give a valid waypoint on every tick, and show only
//! as a lack of progress.

use crate::geometry::Point;
use crate::navigation::Walker;

/// Progress is judged once in this many ticks.
const WINDOW: u8 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Progress {
    /// The target that distances are measured to. It lags behind one that drifts.
    pub mark: Point,
    /// The minimum distance to the mark at the end of any window.
    pub best: f64,
    /// Where the walker was when this window began.
    pub anchor: Point,
    /// How far it could have walked since it last got nearer.
    pub wasted: f64,
    pub ticks: u8,
    /// Windows in a row without progress.
    pub stalls: u8,
    pub begun: bool,
}

impl Progress {
    pub fn towards(target: Point, walker: &Walker) -> Self {
        Self { mark: target, best: walker.position.distance(target), anchor: walker.position, ..Self::default() }
    }

    /// Counts a tick, and says whether it ends a window without progress. Going round something
    /// takes a walker no nearer for a while; `patience` is how far it may walk like that.
    pub fn stalled(&mut self, target: Point, walker: &Walker, patience: f64) -> bool {
        let drift = 0.25 * self.best + walker.radius;
        if self.mark.distance_squared(target) > drift * drift {
            (self.mark, self.best, self.wasted) = (target, walker.position.distance(target), 0.0);
        }
        (self.ticks, self.begun) = (self.ticks + 1, true);
        if self.ticks < WINDOW {
            return false;
        }
        let distance = walker.position.distance(self.mark);
        let nearer = distance < self.best - 0.5 * walker.step.min(walker.radius);
        self.wasted = if nearer { 0.0 } else { self.wasted + walker.step * f64::from(WINDOW) };
        let on_the_move = walker.position.distance(self.anchor) > 2.0 * walker.step && self.wasted < patience;
        self.stalls = if nearer || on_the_move { 0 } else { self.stalls.checked_add(1).unwrap_or(u8::MAX / 2) };
        (self.best, self.anchor, self.ticks) = (self.best.min(distance), walker.position, 0);
        self.stalls > 0
    }

    /// Whether the journey has only just begun, so that the last step belongs to another.
    pub fn is_fresh(&self) -> bool {
        !self.begun
    }

    pub fn is_sound(&self) -> bool {
        self.ticks < WINDOW
    }

    pub fn ticks_stalled(&self) -> f64 {
        f64::from(self.stalls) * f64::from(WINDOW)
    }

    pub fn stalls(&self) -> u8 {
        self.stalls
    }
}
