//! Numbers as people type them.

use serde_json::Value;

use crate::words::{clipped, quoted};

pub(super) fn number(text: &str, min: f64, max: f64, whole: bool) -> Result<Value, String> {
    let text = text.trim();
    let Some(value) = text.parse::<f64>().ok().filter(|value| !value.is_nan()) else {
        let hint = if text.contains(',') { "; write it with a decimal point and no commas" } else { "" };
        return Err(format!("expected a number, found {}{hint}", quoted(text)));
    };
    let (exact, text) = (text.parse::<u64>().ok(), clipped(text, 30));
    if value < min {
        Err(format!("{text} is too small; the least is {}", readable(min)))
    } else if value > max {
        Err(format!("{text} is too large; the most is {}", readable(max)))
    } else if !whole {
        // Adding zero turns -0 into 0.
        Ok((value + 0.0).into())
    } else if let Some(exact) = exact {
        // A seed may have more digits than a float holds.
        Ok(exact.into())
    } else if value >= u64::MAX as f64 {
        Err(format!("{text} is too large; the most is {}", u64::MAX))
    } else if value.fract() == 0.0 {
        Ok((value as u64).into())
    } else {
        Err(format!("expected a whole number, found {text}"))
    }
}

pub(super) fn readable(limit: f64) -> String {
    if limit.abs() < 1e13 { limit.to_string() } else { format!("{limit:.0e}") }
}
