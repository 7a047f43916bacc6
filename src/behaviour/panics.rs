//! Keeps a panicking behaviour from costing more than its animal's turn.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// For a panic hook: if a behaviour is thinking on this thread, notes the place for its fault and says so.
pub(crate) fn claim_panic(panic: &panic::PanicHookInfo) -> bool {
    let place = panic.location().filter(|_| GUARDED.get());
    place.map(|place| PLACE.set(Some(format!("{}:{}: ", place.file(), place.line())))).is_some()
}

/// Runs `think`, turning a panic into its cause, after `file:line: ` if a hook claimed it.
#[inline]
pub(crate) fn contain<Answer>(think: impl FnOnce() -> Answer) -> Result<Answer, String> {
    let outer = GUARDED.replace(true);
    let answer = panic::catch_unwind(AssertUnwindSafe(think));
    GUARDED.set(outer);
    answer.map_err(|payload| {
        let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        format!("{}{}", PLACE.take().unwrap_or_default(), text.unwrap_or("the behaviour gave up with a panic"))
    })
}
