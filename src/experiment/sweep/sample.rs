//! Latin hypercube sampling: one draw from each of n equal strata of each range.

use super::Axis;
use crate::random::{Purpose, StreamKey};
use crate::tooling::{PathLookup, ValueType};

enum Domain {
    Numbers(f64, f64),
    WholeNumbers(f64, f64),
    Listed(Vec<String>),
}

impl Domain {
    /// A range with no step is continuous, or all the whole numbers in it.
    fn read(text: &str, lookup: &mut PathLookup) -> Result<(String, Self), String> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e100);
        let ends = text.split_once('=').and_then(|(path, range)| {
            let (from, to) = range.split_once("..")?;
            Some((path.trim(), number(from)?, number(to)?))
        });
        let Some((path, from, to)) = ends else {
            return text.parse().map(|Axis { path, values }| (path, Self::Listed(values)));
        };
        let (min, max) = (from.min(to), from.max(to));
        Ok((
            path.to_owned(),
            match lookup.find(path)?.1 {
                ValueType::WholeNumber if min.ceil() > max => return Err("no whole number is in the range".to_owned()),
                ValueType::WholeNumber => Self::WholeNumbers(min.ceil(), max.floor()),
                _ => Self::Numbers(min, max),
            },
        ))
    }

    /// The value at quantile `share`, with just enough digits to separate `count` strata.
    fn at(&self, share: f64, count: usize) -> String {
        match *self {
            Self::Listed(ref values) => values[(share * values.len() as f64) as usize].clone(),
            Self::WholeNumbers(min, max) => (min + share * (max - min + 1.0)).floor().min(max).to_string(),
            Self::Numbers(min, max) if min == max => min.to_string(),
            Self::Numbers(min, max) => {
                let places = (4.0 - libm::log10((max - min) / count as f64).floor()).clamp(0.0, 30.0) as usize;
                let short = format!("{:.places$}", min + share * (max - min));
                (short.parse().unwrap_or(min).clamp(min, max) + 0.0).to_string()
            }
        }
    }
}

pub(super) fn draw(
    text: &str,
    position: usize,
    count: usize,
    seed: u64,
    lookup: &mut PathLookup,
) -> Result<Axis, String> {
    let (path, range) = Domain::read(text, lookup)?;
    let mut random = StreamKey::new(seed, position as u64, Purpose::Sample).stream();
    let mut parts: Vec<usize> = (0..count).collect();
    random.shuffle(&mut parts);
    // Avoids a stratum's edges, so that rounding stays inside it.
    let shares = parts.into_iter().map(|part| (part as f64 + random.between(0.001, 0.999)) / count as f64);
    Ok(Axis { path, values: shares.map(|share| range.at(share, count)).collect() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    fn drawn(text: &str, position: usize, count: usize, seed: u64) -> Vec<f64> {
        let lookup = &mut PathLookup::of(&Scenario::built_in("meadow").unwrap());
        draw(text, position, count, seed, lookup).unwrap().numbers().unwrap()
    }

    #[test]
    fn each_part_of_a_range_is_drawn_from_once() {
        for (seed, count) in [(1, 1), (2, 7), (3, 500)] {
            let values = drawn("rules.sunlight=0.5..2e0", 0, count, seed);
            let mut parts: Vec<usize> =
                values.iter().map(|value| ((value - 0.5) / 1.5 * count as f64) as usize).collect();
            parts.sort_unstable();
            assert_eq!(parts, Vec::from_iter(0..count));
        }
        assert_ne!(drawn("rules.sunlight=0..1", 0, 9, 1), drawn("rules.sunlight=0..1", 1, 9, 1));
    }

    #[test]
    fn whole_numbers_steps_and_lists_are_shared_out_evenly() {
        for (text, expected) in [
            ("species.fox.count=1..3", [1.0, 1.0, 2.0, 2.0, 3.0, 3.0]),
            ("rules.sunlight=0..1:0.5", [0.0, 0.0, 0.5, 0.5, 1.0, 1.0]),
            ("rules.sunlight=4,2", [2.0, 2.0, 2.0, 4.0, 4.0, 4.0]),
        ] {
            let mut values = drawn(text, 0, 6, 1);
            values.sort_by(f64::total_cmp);
            assert_eq!(values, expected);
        }
    }
}
