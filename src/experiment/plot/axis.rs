use std::ops::Range;

/// Pads each end by `share` of the span. Never empty or too narrow to label.
pub(super) fn padded(min: f64, max: f64, share: f64) -> Range<f64> {
    let size = min.abs().max(max.abs());
    let padding = match max - min {
        _ if size < 1e-290 => 0.5,
        span if span > 1e-11 * size => share * span,
        _ => 0.1 * size,
    };
    min - padding..max + padding
}

/// From two to about `max` labelled tick marks.
pub(super) fn marks(range: &Range<f64>, max: usize) -> Vec<(f64, String)> {
    let span = range.end - range.start;
    let rough = span / max.max(5) as f64;
    let power = libm::log10(rough).floor() as i32;
    let in_units = |units: i64| format!("{units}e{power}").parse().unwrap_or(0.0);
    let step = [1, 2, 5].into_iter().find(|&step| in_units(step) >= rough).unwrap_or(10);
    let [first, last] = [(range.start / in_units(step)).ceil(), (range.end / in_units(step)).floor()];
    // Parsing decimal digits avoids binary rounding noise.
    let values = (first as i64..=last as i64).map(|index| in_units(index * step));
    values.map(|value| (value, label(value, in_units(step)))).collect()
}

fn label(value: f64, step: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size if size.max(step) >= 1e12 || size < 1e-5 => format!("{value:e}"),
        _ if step >= 1e5 => format!("{}M", value / 1e6),
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(min: f64, max: f64) -> Vec<String> {
        marks(&padded(min, max, 0.04), 7).into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn marks_are_round_and_differ_however_level_large_or_small_the_values() {
        assert_eq!(labels(0.0, 0.3), ["0", "0.05", "0.1", "0.15", "0.2", "0.25", "0.3"]);
        assert_eq!(labels(0.0, 3e-9), ["0", "5e-10", "1e-9", "1.5e-9", "2e-9", "2.5e-9", "3e-9"]);
        assert_eq!(labels(0.0, 4e6), ["0", "1M", "2M", "3M", "4M"]);
        assert_eq!(labels(-495.0, -495.0), ["-540", "-520", "-500", "-480", "-460"]);
        for size in [0.0, 1e-300, 1e-30, 0.1, 7.0, 123_456_789.0, -1e18, 1e99] {
            for span in [0.0, 1e-16, 2e-11, 1e-7, 0.3, 40.0] {
                let labels = labels(size, size + span * size.abs());
                assert!((2..=8).contains(&labels.len()), "{size} and {span}: {labels:?}");
                assert!(labels.windows(2).all(|pair| pair[0] != pair[1]), "{labels:?}");
            }
        }
    }
}
