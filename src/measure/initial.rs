//! A measure's value before any script has recorded it. A world learns a name only when it is first used.

/// 0 for a species' count, and for its recorded sum once animals have had a turn. Anything else has no value.
///
/// The name is enough, since [`MeasureKey::check`](super::MeasureKey::check) refuses such names for other measures.
pub(crate) fn initial_value(name: &str, tick: u64, is_a_species: impl Fn(&str) -> bool) -> Option<f64> {
    let is_a_total = !name.ends_with(".mean") && !name.ends_with(".sd") && (tick > 0 || !name.ends_with(".sum"));
    (is_a_total && name.match_indices('.').any(|(at, _)| is_a_species(&name[..at]))).then_some(0.0)
}
