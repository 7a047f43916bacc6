//! Keeps a panicking behaviour from costing more than its animal's turn.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Makes guarded panics silent, since the fault is reported once instead. Others print as before.
pub(super) fn install() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match info.location().filter(|_| GUARDED.get()) {
            Some(place) => PLACE.set(Some(format!("{}:{}: ", place.file(), place.line()))),
            None => usual(info),
        }));
    });
}

/// Runs `think`, turning a panic into `file:line: cause`.
#[inline]
pub(super) fn contain<Answer>(think: impl FnOnce() -> Answer) -> Result<Answer, String> {
    let outer = GUARDED.replace(true);
    let answer = panic::catch_unwind(AssertUnwindSafe(think));
    GUARDED.set(outer);
    answer.map_err(|payload| {
        let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        format!("{}{}", PLACE.take().unwrap_or_default(), text.unwrap_or("the behaviour gave up with a panic"))
    })
}
