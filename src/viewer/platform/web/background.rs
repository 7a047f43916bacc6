//! Stands in for threads. The page calls for work between frames, and each piece has a slice in turn.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::clock::{Instant, with_yielding};

/// Does a slice, and says how long the next can wait. `None` once it is done.
type Piece = Rc<RefCell<dyn FnMut() -> Option<Duration>>>;

/// The page has a turn at least this often, if slices are short.
const BURST: Duration = Duration::from_millis(8);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

thread_local! {
    static PIECES: RefCell<Vec<Piece>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn add(piece: impl FnMut() -> Option<Duration> + 'static) {
    PIECES.with_borrow_mut(|pieces| pieces.push(Rc::new(RefCell::new(piece))));
}

/// Says how many milliseconds the next call can wait, if no frame comes first.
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
    // A frame that is drawn during a slice may add more. A piece that Stop unwinds may be in any state, so it is not dropped.
    for piece in PIECES.with_borrow(Vec::clone) {
        match piece.borrow_mut()() {
            Some(wait) => due = due.min(Instant::now() + wait),
            None => PIECES.with_borrow_mut(|pieces| pieces.retain(|other| !Rc::ptr_eq(other, &piece))),
        }
    }
    due - Instant::now()
}
