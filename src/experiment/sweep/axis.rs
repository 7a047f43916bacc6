use std::collections::HashSet;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::MAX_RUNS;
use crate::words::quoted;

/// The limit on digits, once all of a range's numbers are written to the same decimal place.
const MAX_DIGITS: u32 = 36;
const MAX_PLACES: i32 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub path: String,
    /// Each as `--set` takes it.
    pub values: Vec<String>,
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, list) =
            text.split_once('=').ok_or("expected PATH=VALUES, as in species.fox.count=0,5,10 or 0..10:5")?;
        let mut values: Vec<String> = Vec::new();
        for item in items(list) {
            if item.is_empty() {
                return Err("a value is missing; write a list such as 0,5,10 or a range such as 0..10:5".to_owned());
            }
            if let Some(before) = values.last().filter(|before| is_thousands(before, item)) {
                return Err(format!(
                    "{before},{item} could be one number or two; write each without commas or leading zeros"
                ));
            }
            values.extend(range(item).unwrap_or_else(|| Ok(vec![item.to_owned()]))?);
            if values.len() > MAX_RUNS {
                return Err(too_many());
            }
        }
        let mut seen = HashSet::new();
        match values.iter().find(|value| !seen.insert(value.as_str())) {
            Some(repeated) => Err(format!("the value {} is given twice", quoted(repeated))),
            None => Ok(Self { path: path.trim().to_owned(), values }),
        }
    }
}

impl Axis {
    pub(super) fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| value.parse().ok().filter(|number: &f64| number.abs() < 1e100)).collect()
    }
}

/// Whether two values of a list look like the halves of `1,000`.
fn is_thousands(before: &str, after: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(before) && !before.starts_with('0') && is_digits(after) && after.len() == 3 && after.starts_with('0')
}

fn too_many() -> String {
    format!("there are more values than the limit of {MAX_RUNS} runs")
}

/// Splits at the commas that are outside brackets and double quotes, so that a value may be any JSON.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut in_quotes, mut escaped) = (0_usize, false, false);
    let is_separator = move |character| {
        match character {
            _ if escaped => escaped = false,
            '\\' if in_quotes => escaped = true,
            '"' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ => return character == ',' && depth == 0,
        }
        false
    };
    list.split(is_separator).map(str::trim)
}

/// The values of `FROM..TO` or `FROM..TO:STEP`; `None` if `item` is some other value, such as `../fox.luau`.
/// It counts in whole numbers of the last decimal place, so that 0.1..0.3:0.1 ends on 0.3 exactly.
fn range(item: &str) -> Option<Result<Vec<String>, String>> {
    let (from, rest) = item.split_once("..").filter(|(from, _)| from.trim().parse::<f64>().is_ok())?;
    let ((to, step), has_step) = (rest.split_once(':').unwrap_or((rest, "1")), rest.contains(':'));
    let [Some(from), Some(to), Some(step)] = [from, to, step].map(|number| digits_and_places(number.trim())) else {
        return Some(Err("expected a range of numbers, FROM..TO or FROM..TO:STEP, as in 1..3:0.5".to_owned()));
    };
    let places = from.1.max(to.1).max(step.1).max(0);
    let [Some(from), Some(to), Some(step)] = [from, to, step].map(|number| scaled(number, places)) else {
        return Some(Err(format!("the range's values would need more than {MAX_DIGITS} digits")));
    };
    Some(match (to - from).abs().checked_div(step.abs()) {
        None => Err("a range's step cannot be 0".to_owned()),
        Some(0) if from != to => Err("the range is shorter than its step; write FROM..TO:STEP".to_owned()),
        Some(_) if !has_step && (to - from) % step != 0 => {
            Err("steps of 1 miss the range's end; write FROM..TO:STEP".to_owned())
        }
        Some(steps) if steps >= MAX_RUNS as i128 => Err(too_many()),
        Some(steps) => {
            let step = step.abs() * (to - from).signum();
            Ok((0..=steps).map(|index| decimal(from + index * step, places as usize)).collect())
        }
    })
}

/// A number's digits and decimal places, which are negative for `1e3`.
fn digits_and_places(number: &str) -> Option<(i128, i32)> {
    number.parse::<f64>().ok()?;
    let (plain, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
    let places = i32::try_from(fraction.len()).ok()?.checked_sub(exponent.parse().ok()?)?;
    Some((format!("{whole}{fraction}").parse().ok()?, places)).filter(|_| (-MAX_PLACES..=MAX_PLACES).contains(&places))
}

fn scaled((digits, own_places): (i128, i32), places: i32) -> Option<i128> {
    let factor = if digits == 0 { 0 } else { 10_i128.checked_pow((places - own_places) as u32)? };
    digits.checked_mul(factor).filter(|scaled| scaled.unsigned_abs() < 10_u128.pow(MAX_DIGITS))
}

fn decimal(scaled: i128, places: usize) -> String {
    let digits = format!("{:0>width$}", scaled.abs(), width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let number = format!("{}{whole}.{fraction}", if scaled < 0 { "-" } else { "" });
    number.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(list: &str) -> Result<Vec<String>, String> {
        format!("key={list}").parse().map(|axis: Axis| axis.values)
    }

    #[test]
    fn ranges_include_both_ends_in_exact_decimals() {
        assert_eq!(values("0.1..0.3:0.1").unwrap(), ["0.1", "0.2", "0.3"]);
        assert_eq!(values("0..2, 10..30:10,99").unwrap(), ["0", "1", "2", "10", "20", "30", "99"]);
        assert_eq!(values("0.5..-1:.5").unwrap(), ["0.5", "0", "-0.5", "-1"]);
        assert_eq!(values("0..10:4").unwrap(), ["0", "4", "8"]);
        assert_eq!(values("3..3").unwrap(), ["3"]);
        assert_eq!(values("1e-9..3e-9:1e-9").unwrap(), ["0.000000001", "0.000000002", "0.000000003"]);
        assert_eq!(values("-1.5E3..+1e+3:12.5e2").unwrap(), ["-1500", "-250", "1000"]);
    }

    #[test]
    fn a_value_may_be_json_or_a_path() {
        let expected = ["[1,2]", r#"{"a":[1,2],"b":"]"}"#, r#""x\",y""#, "../fox.luau"];
        assert_eq!(values(&expected.join(",")).unwrap(), expected);
    }

    #[test]
    fn a_list_that_makes_no_sense_says_why() {
        let cases = [
            ("", "missing"),
            ("1,,2", "missing"),
            ("1,0..2", "twice"),
            ("0..1:0", "cannot be 0"),
            ("0..0.5", "shorter than its step"),
            ("0.5..2", "miss the range's end"),
            ("0..", "expected a range"),
            ("0..1e9", "limit"),
            ("0..1e", "expected a range"),
            ("1e-30..1e30:1e29", "digits"),
            ("500,1,000", "one number or two"),
            ("0..999999999999999999:0.000000000000000001", "limit"),
        ];
        for (list, cause) in cases {
            assert!(values(list).unwrap_err().contains(cause), "{list}: {:?}", values(list));
        }
    }
}
