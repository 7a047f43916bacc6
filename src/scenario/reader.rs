//! JSON as people type it, turned into the one spelling that the types expect.

use std::ops::Range;

use jsonc_parser::ast::{Object, Value as Node};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde_json::{Map, Value};

use super::problem::{KeyPath, Problems};
use super::shape::{SCENARIO, Shape};
use super::spec::VERSION;
use crate::words::{clipped, find_name, quoted, same_key, too_new, unknown};

/// How deep a species' `params` may nest, counted from the top of the file.
const DEEPEST_NESTING: usize = 16;
/// Bounds the memory that parsing takes.
const MOST_VALUES: usize = 8_000_000;

/// The syntax tree of `text`, or where and why it is not JSON.
pub(super) fn parse(text: &str) -> Result<Node<'_>, (Range<usize>, String)> {
    parse_with(text, ParseOptions { allow_missing_commas: false, ..ParseOptions::default() })
}

fn parse_with(text: &str, options: ParseOptions) -> Result<Node<'_>, (Range<usize>, String)> {
    if text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > MOST_VALUES {
        return Err((0..0, format!("the file holds more than the limit of {MOST_VALUES} values")));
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

/// Reads a value of `shape` from each line of `text`, or else from each entry of one list.
pub(crate) fn read_json_lines(text: &str, shape: &Shape, problems: &mut Problems) -> Vec<Value> {
    // In brackets, and with missing commas allowed, the lines are one list.
    let is_list = text.trim_start().starts_with('[');
    let (listed, shift) = if is_list { (text.to_owned(), 0) } else { (format!("[{text}\n]"), 1) };
    let mut reader = Reader { problems, path: KeyPath::default(), shift: Some(shift) };
    match parse_with(&listed, ParseOptions::default()) {
        Ok(list) => {
            list.as_array().into_iter().flat_map(|list| &list.elements).map(|node| reader.value(node, shape)).collect()
        }
        Err((span, cause)) => vec![reader.refuse_span(span, || cause)],
    }
}

/// Reads a scenario. What is wrong goes to `problems`, and the value is then of no use.
/// A newer format is the only mistake reported, since its keys cannot be known.
pub(super) fn read_scenario(text: &str, problems: &mut Problems) -> Value {
    let mut reader = Reader { problems, path: KeyPath::default(), shift: Some(0) };
    let node = match parse(text) {
        Ok(node) => node,
        Err((span, cause)) => return reader.refuse_span(span, || cause),
    };
    let version = node
        .as_object()
        .and_then(|object| object.properties.iter().find(|property| same_key(property.name.as_str(), "version")));
    let number = |node: &Node| text[node.start()..node.end()].trim_matches(['"', '\'']).parse::<f64>().ok();
    if let Some(version) = version
        && let Some(newer) = number(&version.value).filter(|&number| number > f64::from(VERSION))
    {
        let cause = || too_new("scenario", readable(newer), VERSION);
        return reader.inside("version".to_owned(), |reader| reader.refuse(&version.value, cause));
    }
    reader.value(&node, &SCENARIO)
}

pub(super) struct Reader<'a> {
    pub problems: &'a mut Problems,
    pub path: KeyPath,
    /// How many bytes ahead of the file's text the nodes are; `None` if they are not from it.
    pub shift: Option<usize>,
}

impl Reader<'_> {
    fn refuse(&mut self, at: &impl Ranged, cause: impl FnOnce() -> String) -> Value {
        self.refuse_span(at.start()..at.end(), cause)
    }

    fn refuse_span(&mut self, span: Range<usize>, cause: impl FnOnce() -> String) -> Value {
        self.problems.add_at(
            &self.path,
            self.shift.map(|shift| span.start.saturating_sub(shift)..span.end.saturating_sub(shift)),
            cause,
        );
        Value::Null
    }

    fn inside<Answer>(&mut self, key: String, read: impl FnOnce(&mut Self) -> Answer) -> Answer {
        self.path.0.push(key);
        let answer = read(self);
        self.path.0.pop();
        answer
    }

    pub fn value(&mut self, node: &Node, shape: &Shape) -> Value {
        let scalar = match node {
            Node::StringLit(text) => Some(text.value.as_ref()),
            Node::NumberLit(number) => Some(number.value),
            _ => None,
        };
        match (shape, node, scalar) {
            _ if self.path.0.len() > DEEPEST_NESTING => {
                self.refuse(node, || format!("values nest deeper than the limit of {DEEPEST_NESTING}"))
            }
            (Shape::Object { fields, required }, Node::Object(object), _) => self.object(object, fields, required),
            (Shape::Named(item), Node::Object(object), _) => self.named(object, item),
            (Shape::Any, Node::Object(object), _) => self.named(object, shape),
            (Shape::List { item, least, most }, Node::Array(list), _) => match list.elements.len() {
                count if (*least..=*most).contains(&count) => self.list(&list.elements, item),
                count if least == most => {
                    self.refuse(node, || format!("expected {}, found {count} values", describe(shape)))
                }
                count => self.refuse(node, || format!("{count} entries are more than the limit of {most}")),
            },
            (Shape::Any, Node::Array(list), _) => self.list(&list.elements, shape),
            (&Shape::Number { least, most, whole }, _, Some(text)) => {
                number(text, least, most, whole).unwrap_or_else(|cause| self.refuse(node, || cause))
            }
            (Shape::Any, Node::NumberLit(_), Some(text)) => {
                number(text, f64::MIN, f64::MAX, false).unwrap_or_else(|cause| self.refuse(node, || cause))
            }
            (Shape::Choice(words), _, Some(text)) => match words.iter().find(|word| same_key(text, word)) {
                Some(word) => word.as_str().into(),
                None => self.refuse(node, || unknown("value", text, words.iter().map(String::as_str))),
            },
            (Shape::Text | Shape::Any, _, Some(text)) => text.into(),
            (Shape::Flag | Shape::Any, Node::BooleanLit(flag), _) => flag.value.into(),
            (Shape::Flag, _, Some(text)) if same_key(text, "true") || same_key(text, "false") => {
                same_key(text, "true").into()
            }
            (Shape::Any, Node::NullKeyword(_), _) => Value::Null,
            _ => self.refuse(node, || format!("expected {}", describe(shape))),
        }
    }

    fn list(&mut self, nodes: &[Node], item: &Shape) -> Value {
        nodes
            .iter()
            .enumerate()
            .map(|(index, node)| self.inside(index.to_string(), |reader| reader.value(node, item)))
            .collect()
    }

    fn object(&mut self, object: &Object, fields: &[(String, Shape)], required: &[String]) -> Value {
        let names = || fields.iter().map(|(name, _)| name.as_str());
        let (mut values, mut misspelt) = (Map::new(), false);
        for property in &object.properties {
            if self.problems.is_full() {
                break;
            }
            let written = property.name.as_str();
            let field = find_name(written, names()).map(|index| &fields[index]);
            self.inside(field.map_or(written, |(name, _)| name).to_owned(), |reader| match field {
                None => {
                    misspelt = true;
                    reader.refuse(&property.name, || unknown("key", written, names()));
                }
                Some((name, _)) if values.contains_key(name) => {
                    drop(reader.refuse(&property.name, || repeated(written)))
                }
                Some((name, shape)) => {
                    let absent = matches!(property.value, Node::NullKeyword(_)) && !required.contains(name);
                    values
                        .insert(name.clone(), if absent { Value::Null } else { reader.value(&property.value, shape) });
                }
            });
        }
        // A misspelt key is probably the missing one, and has been reported.
        for name in required.iter().filter(|name| !misspelt && !values.contains_key(*name)) {
            self.refuse(object, || format!("the key {} is missing", quoted(name)));
        }
        values.retain(|_, value| !value.is_null());
        values.into()
    }

    fn named(&mut self, object: &Object, item: &Shape) -> Value {
        let mut values = Map::new();
        for property in &object.properties {
            let name = property.name.as_str();
            self.inside(name.to_owned(), |reader| {
                if values.insert(name.to_owned(), reader.value(&property.value, item)).is_some() {
                    reader.refuse(&property.name, || repeated(name));
                }
            });
        }
        values.into()
    }
}

fn repeated(key: &str) -> String {
    format!("the key {} is repeated; keep one, or rename it", quoted(key))
}

fn number(text: &str, least: f64, most: f64, whole: bool) -> Result<Value, String> {
    let text = text.trim();
    let Some(value) = text.parse::<f64>().ok().filter(|value| !value.is_nan()) else {
        let hint = if text.contains(',') { "; write it with a decimal point and no commas" } else { "" };
        return Err(format!("expected a number, found {}{hint}", quoted(text)));
    };
    let (exact, text) = (text.parse::<u64>().ok(), clipped(text, 30));
    if value < least {
        Err(format!("{text} is too small; the least is {}", readable(least)))
    } else if value > most {
        Err(format!("{text} is too large; the most is {}", readable(most)))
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

fn readable(limit: f64) -> String {
    if limit.abs() < 1e13 { limit.to_string() } else { format!("{limit:.0e}") }
}

fn describe(shape: &Shape) -> String {
    match shape {
        Shape::Object { required, .. } if !required.is_empty() => {
            format!("an object in braces, with {}", required.join(", "))
        }
        Shape::Object { .. } => "an object in braces".to_owned(),
        Shape::Named(_) => "an object in braces, with a name before each entry".to_owned(),
        Shape::List { least: 2, most: 2, .. } => "a point such as [100, 50]".to_owned(),
        Shape::List { .. } => "a list in square brackets".to_owned(),
        Shape::Number { .. } => "a number".to_owned(),
        Shape::Choice(words) => format!("one of {}", words.join(", ")),
        Shape::Text | Shape::Any => "text in quotes".to_owned(),
        Shape::Flag => "true or false".to_owned(),
    }
}
