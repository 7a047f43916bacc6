//! Cooperative multitasking in place of threads. The page calls for work between frames.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::clock::{Instant, with_yielding};

/// Does one slice, and returns the time until the next, or `None` when done.
type SliceFn = Rc<RefCell<dyn FnMut() -> Option<Duration>>>;

/// How long to work before yielding to the page.
const BURST: Duration = Duration::from_millis(8);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

thread_local! {
    static TASKS: RefCell<Vec<SliceFn>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn add(task: impl FnMut() -> Option<Duration> + 'static) {
    TASKS.with_borrow_mut(|tasks| tasks.push(Rc::new(RefCell::new(task))));
}

/// Returns how many milliseconds the next call can wait, if no frame comes first.
#[unsafe(no_mangle)]
extern "C-unwind" fn terrarium_work() -> f64 {
    let started = Instant::now();
    with_yielding(|| {
        loop {
            let wait = round();
            if !wait.is_zero() || started.elapsed() >= BURST {
                return wait.as_secs_f64() * 1000.0;
            }
        }
    })
}

fn round() -> Duration {
    let mut due = Instant::now() + LONGEST_WAIT;
    // Cloned because a frame drawn during a slice may add tasks. One that Stop unwinds may be inconsistent, so it is
    // not dropped.
    for task in TASKS.with_borrow(Vec::clone) {
        match task.borrow_mut()() {
            Some(wait) => due = due.min(Instant::now() + wait),
            None => TASKS.with_borrow_mut(|tasks| tasks.retain(|other| !Rc::ptr_eq(other, &task))),
        }
    }
    due - Instant::now()
}
