//! Deduplicating faults.

use crate::words::clipped;

/// Different faults that are kept. The rest are only counted.
pub(crate) const FAULTS_KEPT: usize = 20;

/// Faults at one `file:line` are one fault, whatever values they name.
pub(crate) fn fault_identity(fault: &str) -> String {
    match fault.split_once(": ") {
        Some((place, _)) if has_line(place) => place.to_owned(),
        _ => fault.replace(|character: char| character.is_ascii_digit() || ".-".contains(character), ""),
    }
}

/// Whether `place` ends in `:` and a line number.
pub(crate) fn has_line(place: &str) -> bool {
    place.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok())
}

/// `file:line: cause`, or `behaviour: cause` where there is no line.
pub(super) fn located(behaviour: &str, cause: &str) -> String {
    let is_named = cause.starts_with(behaviour) || cause.split_once(": ").is_some_and(|(place, _)| has_line(place));
    clipped(&if is_named { cause.to_owned() } else { format!("{behaviour}: {cause}") }, 400).into_owned()
}

pub(super) fn keep_if_new(kept: &mut Vec<String>, fault: &str) {
    let is_new = || {
        let identity = fault_identity(fault);
        kept.iter().all(|held| fault_identity(held) != identity)
    };
    if kept.len() < FAULTS_KEPT && is_new() {
        kept.push(fault.to_owned());
    }
}
