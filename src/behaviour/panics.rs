//! Keeps a panicking behaviour from costing more than its animal's turn.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// For a panic hook. If a behaviour is running on this thread, records the panic's location and returns true.
pub(crate) fn claim_panic(panic: &panic::PanicHookInfo) -> bool {
    // The web build leaves locations out, which makes every line 0.
    if let Some(location) = panic.location().filter(|location| GUARDED.get() && location.line() > 0) {
        LOCATION.set(Some(format!("{}:{}: ", location.file(), location.line())));
    }
    GUARDED.get()
}

/// Runs `think`, turning a panic into its cause, after `file:line: ` if a hook claimed it.
#[inline]
pub(crate) fn contain<Answer>(think: impl FnOnce() -> Answer) -> Result<Answer, String> {
    let outer = GUARDED.replace(true);
    let answer = panic::catch_unwind(AssertUnwindSafe(think));
    GUARDED.set(outer);
    answer.map_err(|payload| {
        let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        format!("{}{}", LOCATION.take().unwrap_or_default(), text.unwrap_or("the behaviour gave up with a panic"))
    })
}
