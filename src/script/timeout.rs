//! Remembers that a turn ran out of time, so that the other animals of its tick do not each take as long.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::Error;

#[derive(Default)]
pub(super) struct TimeoutLatch {
    /// Lets ordinary turns skip the lock.
    has_happened: AtomicBool,
    tick_and_cause: Mutex<Option<(u64, Error)>>,
}

impl TimeoutLatch {
    pub fn note(&self, tick: u64, cause: &Error) {
        *self.tick_and_cause.lock().unwrap_or_else(PoisonError::into_inner) = Some((tick, cause.clone()));
        self.has_happened.store(true, Ordering::Relaxed);
    }

    /// The cause, if it was on this tick. A turn on any other, as after a rewind, clears it.
    #[inline]
    pub fn on(&self, tick: u64) -> Option<Error> {
        if !self.has_happened.load(Ordering::Relaxed) {
            return None;
        }
        let mut noted = self.tick_and_cause.lock().unwrap_or_else(PoisonError::into_inner);
        noted.take_if(|(noted, _)| *noted != tick);
        self.has_happened.store(noted.is_some(), Ordering::Relaxed);
        noted.as_ref().map(|(_, cause)| cause.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_for_the_rest_of_its_tick_and_no_longer() {
        let timeout = TimeoutLatch::default();
        timeout.note(5, &Error::refused("slow"));
        assert_eq!([5, 5, 4, 5].map(|tick| timeout.on(tick).is_some()), [true, true, false, false]);
    }
}
