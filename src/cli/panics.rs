//! Reporting a behaviour's panic once, as a fault, where Rust would print it for every animal on every tick.

use std::panic;
use std::sync::Arc;

use crate::tooling::claim_panic;

/// Runs `work` with behaviours' panics kept from the process's hook, which gets all others and is then put back.
pub(super) fn with_quiet_behaviours<Output>(work: impl FnOnce() -> Output) -> Output {
    let usual = Arc::new(panic::take_hook());
    let for_others = Arc::clone(&usual);
    panic::set_hook(Box::new(move |panic| {
        if !claim_panic(panic) {
            for_others(panic);
        }
    }));
    let answer = work();
    panic::set_hook(Box::new(move |panic| usual(panic)));
    answer
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviour::panics::contain;

    #[test]
    fn a_behaviours_panic_names_its_line_only_while_they_are_kept_quiet() {
        let (line, trip) = (line!(), || contain(|| panic!("tripped")).unwrap_err());
        assert_eq!(with_quiet_behaviours(trip), format!("{}:{line}: tripped", file!()));
        assert_eq!(trip(), "tripped");
    }
}
