//! Pretty-printing a scenario's JSON.

use crate::sort::sort_by_key;
use serde_json::Value;

/// Objects and lists that fit in this many characters stay on one line.
const LINE_WIDTH: usize = 110;
/// These keys come first and last, in the order that people write them. The rest are alphabetical.
const FIRST_KEYS: &str =
    "terrarium_creature $schema version name description seed world species kind type count x y width from to";
const LAST_KEYS: &str = "obstacles organisms individuals files";

fn sort_key(key: &str) -> (Option<usize>, usize) {
    let position_in = |keys: &str| keys.split(' ').position(|listed| listed == key);
    (position_in(LAST_KEYS), position_in(FIRST_KEYS).unwrap_or(usize::MAX))
}

/// `depth` is the value's level of indentation.
pub(super) fn pretty(value: &Value, depth: usize) -> String {
    let mut text = String::new();
    write_pretty(value, depth, &mut text);
    text
}

/// One entry on each line, but a short value stays on one: a listed organism takes one line, not nine.
fn write_pretty(value: &Value, depth: usize, text: &mut String) {
    let (entries, brackets): (Vec<(String, &Value)>, _) = match value {
        Value::Object(object) => {
            let mut fields: Vec<_> = object.iter().collect();
            sort_by_key(&mut fields, |(key, _)| sort_key(key));
            let labelled = fields.into_iter().map(|(key, inner)| (format!("{}: ", Value::from(key.as_str())), inner));
            (labelled.collect(), ['{', '}'])
        }
        Value::Array(list) => (list.iter().map(|inner| (String::new(), inner)).collect(), ['[', ']']),
        Value::Number(number) if number.is_f64() => return text.push_str(number.to_string().trim_end_matches(".0")),
        _ => return text.push_str(&value.to_string()),
    };
    let is_map_of_objects =
        value.is_object() && entries.len() > 1 && entries.iter().all(|(_, inner)| inner.is_object());
    let is_list_of_numbers = value.is_array() && entries.iter().all(|(_, inner)| inner.is_number());
    let is_short = || !is_map_of_objects && entries.len() < 10 && value.to_string().len() <= LINE_WIDTH;
    let on_one_line = depth > 0 && (is_list_of_numbers || is_short());
    let line_break = |depth: usize| if on_one_line { String::new() } else { format!("\n{}", "  ".repeat(depth)) };
    text.push(brackets[0]);
    for (index, (key, inner)) in entries.iter().enumerate() {
        if index > 0 {
            text.push_str(if on_one_line { ", " } else { "," });
        }
        text.push_str(&line_break(depth + 1));
        text.push_str(key);
        write_pretty(inner, depth + 1, text);
    }
    text.push_str(&line_break(depth));
    text.push(brackets[1]);
}
