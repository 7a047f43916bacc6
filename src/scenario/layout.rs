//! A scenario's JSON as text that people can read and edit.

use serde_json::Value;

/// Objects and lists that fit in this many characters stay on one line.
const LINE_WIDTH: usize = 110;
/// These keys come first and last, in the order that people write them. The rest go by the alphabet.
const FIRST_KEYS: [&str; 15] = [
    "$schema",
    "version",
    "name",
    "description",
    "seed",
    "world",
    "species",
    "kind",
    "type",
    "count",
    "x",
    "y",
    "width",
    "from",
    "to",
];
const LAST_KEYS: [&str; 2] = ["obstacles", "organisms"];

fn place_of(key: &str) -> usize {
    let place_in = |keys: &[&str]| keys.iter().position(|&held| held == key);
    place_in(&FIRST_KEYS).unwrap_or(FIRST_KEYS.len() + place_in(&LAST_KEYS).map_or(0, |place| place + 1))
}

/// For a value that stands `depth` levels in.
pub(super) fn laid_out(value: &Value, depth: usize) -> String {
    let mut text = String::new();
    lay_out(value, depth, &mut text);
    text
}

/// One entry a line, but short ones whole: a listed organism takes one line, not nine.
fn lay_out(value: &Value, depth: usize, text: &mut String) {
    let (entries, brackets): (Vec<(String, &Value)>, _) = match value {
        Value::Object(object) => {
            let mut fields: Vec<_> = object.iter().collect();
            fields.sort_by_key(|(key, _)| place_of(key));
            let labelled = fields.into_iter().map(|(key, inner)| (format!("{}: ", Value::from(key.as_str())), inner));
            (labelled.collect(), ['{', '}'])
        }
        Value::Array(list) => (list.iter().map(|inner| (String::new(), inner)).collect(), ['[', ']']),
        Value::Number(number) if number.is_f64() => return text.push_str(number.to_string().trim_end_matches(".0")),
        _ => return text.push_str(&value.to_string()),
    };
    let is_a_roll = value.is_object() && entries.len() > 1 && entries.iter().all(|(_, inner)| inner.is_object());
    let on_one_line = depth > 0 && !is_a_roll && entries.len() < 10 && value.to_string().len() <= LINE_WIDTH;
    let line_break = |depth: usize| if on_one_line { String::new() } else { format!("\n{}", "  ".repeat(depth)) };
    text.push(brackets[0]);
    for (index, (key, inner)) in entries.iter().enumerate() {
        if index > 0 {
            text.push_str(if on_one_line { ", " } else { "," });
        }
        text.push_str(&line_break(depth + 1));
        text.push_str(key);
        lay_out(inner, depth + 1, text);
    }
    text.push_str(&line_break(depth));
    text.push(brackets[1]);
}
