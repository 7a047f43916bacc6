//! Parsing numbers, and JSON with comments, trailing commas, single quotes and bare keys.

use std::ops::Range;

use jsonc_parser::ast::{Object, Value as Node};
use jsonc_parser::{CollectOptions, ParseOptions};
use serde_json::Value;

use crate::words::{clipped, quoted, same_key};

/// Bounds the memory that parsing takes.
const MAX_VALUES: usize = 8_000_000;

/// The syntax tree of `text`, or where and why it is not JSON.
pub(super) fn parse(text: &str) -> Result<Node<'_>, (Range<usize>, String)> {
    parse_with(text, ParseOptions { allow_missing_commas: false, ..ParseOptions::default() })
}

pub(super) fn parse_with(text: &str, options: ParseOptions) -> Result<Node<'_>, (Range<usize>, String)> {
    if text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > MAX_VALUES {
        return Err((0..0, format!("the file holds more than the limit of {MAX_VALUES} values")));
    }
    match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options) {
        Ok(parsed) => parsed.value.ok_or((0..0, "the file is empty".to_owned())),
        Err(error) => {
            let span = error.range().start..error.range().end;
            let curly = text.get(span.start..).is_some_and(|rest| rest.starts_with(['“', '”', '‘', '’']));
            let cause = if curly {
                "curly quotes are not JSON; use straight ones (\")".to_owned()
            } else {
                error.kind().to_string().to_lowercase()
            };
            Err((span, clipped(&cause, 200).into_owned()))
        }
    }
}

/// The value of `key`, however it is spelt. An exact spelling comes first.
pub(super) fn value_of<'n>(object: &'n Object<'n>, key: &str) -> Option<&'n Node<'n>> {
    let mut properties = object.properties.iter();
    let exact = properties.clone().find(|property| property.name.as_str() == key);
    exact.or_else(|| properties.find(|property| same_key(property.name.as_str(), key))).map(|property| &property.value)
}

pub(super) fn parse_number(text: &str, min: f64, max: f64, whole: bool) -> Result<Value, String> {
    let text = text.trim();
    let Some(value) = text.parse::<f64>().ok().filter(|value| !value.is_nan()) else {
        let hint = if text.contains(',') { "; write it with a decimal point and no commas" } else { "" };
        return Err(format!("expected a number, found {}{hint}", quoted(text)));
    };
    let (exact, text) = (text.parse::<u64>().ok(), clipped(text, 30));
    if value < min {
        Err(format!("{text} is too small; the minimum is {}", format_limit(min)))
    } else if value > max {
        Err(format!("{text} is too large; the maximum is {}", format_limit(max)))
    } else if !whole {
        // Adding zero turns -0 into 0.
        Ok((value + 0.0).into())
    } else if let Some(exact) = exact {
        // A seed may have more digits than a float holds.
        Ok(exact.into())
    } else if value >= u64::MAX as f64 {
        Err(format!("{text} is too large; the maximum is {}", u64::MAX))
    } else if value.fract() == 0.0 {
        Ok((value as u64).into())
    } else {
        Err(format!("expected a whole number, found {text}"))
    }
}

pub(super) fn format_limit(limit: f64) -> String {
    if limit.abs() < 1e13 { limit.to_string() } else { format!("{limit:.0e}") }
}
