//! The clock of a web page, where the standard library has none.

use std::cell::Cell;
use std::ops::{Add, Sub};
use std::time::Duration;

/// How long work runs before it yields.
const SLICE: Duration = Duration::from_millis(12);

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

#[link(wasm_import_module = "page")]
unsafe extern "C-unwind" {
    /// Returns once the page has had a turn, or at once in a browser that cannot suspend WebAssembly.
    /// It throws once the user has stopped the world.
    safe fn suspend();
}

thread_local! {
    /// When to yield next. `None` in the window's own frames, which cannot be suspended.
    static DUE: Cell<Option<Instant>> = const { Cell::new(None) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_micros((milliseconds() * 1000.0) as u64))
    }

    pub fn elapsed(self) -> Duration {
        Self::now() - self
    }

    pub fn saturating_duration_since(self, earlier: Self) -> Duration {
        self - earlier
    }

    pub fn checked_sub(self, time: Duration) -> Option<Self> {
        self.0.checked_sub(time).map(Self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// Runs `work`, within which [`yield_to_page`] acts. Only one such run may be under way: frames that are drawn
/// meanwhile use the stack below it, and end before it goes on.
pub(crate) fn with_yielding<Output>(work: impl FnOnce() -> Output) -> Output {
    DUE.set(Some(Instant::now() + SLICE));
    let output = work();
    DUE.set(None);
    output
}

pub(crate) fn yield_to_page() -> bool {
    let is_due = DUE.get().is_some_and(|due| Instant::now() >= due);
    if is_due {
        DUE.set(None);
        suspend();
        DUE.set(Some(Instant::now() + SLICE));
    }
    is_due
}
