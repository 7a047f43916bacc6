//! Times a run, because Luau's operators can do any amount of work in one step, as on huge strings.

use std::cell::Cell;
use std::time::Duration;

use crate::clock::{Instant, yield_to_page};

/// Most turns end before the first check, and never read the clock.
pub(super) const STEPS_PER_CHECK: i64 = 64;
/// The maximum time counted between two checks, so that a process that was paused is not taken for a slow script.
const LONGEST_GAP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Watchdog {
    time_left: Cell<Duration>,
    last_check: Cell<Option<Instant>>,
    has_fired: Cell<bool>,
}

impl Watchdog {
    #[inline]
    pub fn reset(&self, time: Duration) {
        self.time_left.set(time);
        self.last_check.set(None);
        self.has_fired.set(false);
    }

    /// The only place where scripts depend on the clock.
    pub fn check(&self) {
        self.check_at(Instant::now());
        if yield_to_page() {
            self.last_check.set(Some(Instant::now()));
        }
    }

    fn check_at(&self, now: Instant) {
        let gap = self.last_check.replace(Some(now)).map_or(Duration::ZERO, |last| (now - last).min(LONGEST_GAP));
        self.time_left.set(self.time_left.get().saturating_sub(gap));
        self.has_fired.set(self.time_left.get().is_zero());
    }

    #[inline]
    pub fn has_fired(&self) -> bool {
        self.has_fired.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_steps_add_up_but_one_long_pause_does_not() {
        let (watchdog, start) = (Watchdog::default(), Instant::now());
        watchdog.reset(Duration::from_secs(3));
        let fired = [0, 3600, 3601, 3602].map(|second| {
            watchdog.check_at(start + Duration::from_secs(second));
            watchdog.has_fired()
        });
        assert_eq!(fired, [false, false, false, true]);
    }
}
