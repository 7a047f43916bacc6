//! Checking leniently written JSON against a shape, and normalising it for serde.

use std::ops::Range;

use jsonc_parser::ParseOptions;
use jsonc_parser::ast::{Object, Value as Node};
use jsonc_parser::common::Ranged;
use serde_json::{Map, Value};

use super::param_types::replaced_shape;
use super::spec::VERSION;
use super::syntax::{format_limit, parse, parse_number, parse_with, value_of};
use super::{Key, KeyPath, Problems, SCENARIO, Shape, key_path};
use crate::words::{find_name, quoted, same_key, too_new, unknown};
use crate::{Error, ErrorKind};

/// How deep a species' `params` may nest, counted from the top of the file.
const MAX_NESTING: usize = 16;

/// Reads a value of `shape` from each line of `text`, or else from each entry of one list.
pub(crate) fn read_json_lines(text: &str, shape: &Shape, problems: &mut Problems) -> Vec<Value> {
    // In brackets, and with missing commas allowed, the lines are one list.
    let is_list = text.trim_start().starts_with('[');
    let (listed, shift) = if is_list { (text.to_owned(), 0) } else { (format!("[{text}\n]"), 1) };
    let mut reader = ValueReader { problems, path: KeyPath::default(), shift: Some(shift), before: &Value::Null };
    match parse_with(&listed, ParseOptions::default()) {
        Ok(list) => {
            list.as_array().into_iter().flat_map(|list| &list.elements).map(|node| reader.value(node, shape)).collect()
        }
        Err((span, cause)) => vec![reader.refuse_span(span, || cause)],
    }
}

/// Reads a scenario. Errors go to `problems`, and the value must then be discarded.
/// For a newer format only that is reported, since its keys are unknown.
pub(super) fn read_scenario(text: &str, problems: &mut Problems) -> Value {
    read_document(
        text,
        &Format { name: "scenario", shape: &SCENARIO, version_key: "version", newest: VERSION },
        problems,
    )
}

pub(super) struct Format<'a> {
    pub name: &'a str,
    pub shape: &'a Shape,
    pub version_key: &'a str,
    pub newest: u32,
}

/// As [`read_scenario`], for any format.
pub(super) fn read_document(text: &str, format: &Format, problems: &mut Problems) -> Value {
    let mut reader = ValueReader { problems, path: KeyPath::default(), shift: Some(0), before: &Value::Null };
    let node = match parse(text) {
        Ok(node) => node,
        Err((span, cause)) => return reader.refuse_span(span, || cause),
    };
    let version = node.as_object().and_then(|object| value_of(object, format.version_key));
    let written = |node: &Node| text[node.start()..node.end()].trim_matches(['"', '\'']).parse::<f64>().ok();
    if let Some(version) = version
        && let Some(newer) = written(version).filter(|&number| number > f64::from(format.newest))
    {
        let error = || Error::new(ErrorKind::TooNew, too_new(format.name, format_limit(newer), format.newest));
        reader.problems.add_error_at(&key_path!(format.version_key), Some(version.start()..version.end()), error);
        return Value::Null;
    }
    reader.value(&node, format.shape)
}

pub(super) struct ValueReader<'a> {
    pub problems: &'a mut Problems,
    pub path: KeyPath,
    /// The nodes' offset from the file's text, in bytes; `None` if they are not from the file.
    pub shift: Option<usize>,
    /// The scenario that a setting changes, or else null.
    pub before: &'a Value,
}

impl ValueReader<'_> {
    fn refuse(&mut self, at: &impl Ranged, cause: impl FnOnce() -> String) -> Value {
        self.refuse_span(at.start()..at.end(), cause)
    }

    fn refuse_span(&mut self, span: Range<usize>, cause: impl FnOnce() -> String) -> Value {
        let span = self.shift.map(|shift| span.start.saturating_sub(shift)..span.end.saturating_sub(shift));
        self.problems.add_at(&self.path, span, cause);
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
            _ if self.path.0.len() > MAX_NESTING => {
                self.refuse(node, || format!("values nest deeper than the limit of {MAX_NESTING}"))
            }
            (Shape::Any, Node::NullKeyword(_), _) => Value::Null,
            (Shape::Any, ..) if let Some(shape) = replaced_shape(self.before, &self.path.0) => match shape {
                // A script's empty table may be a list or an object.
                Shape::List { .. } if is_empty(node) => Value::Array(Vec::new()),
                Shape::Named(_) if is_empty(node) => Map::new().into(),
                shape => self.value(node, &shape),
            },
            (Shape::Object { keys, .. }, Node::Object(object), _) => self.object(object, keys),
            (Shape::NumberOr { number, .. }, _, Some(_)) => self.value(node, number),
            (Shape::NumberOr { other, .. }, Node::Object(_) | Node::Array(_), _) => self.value(node, other),
            (Shape::ListOr { object, .. }, Node::Object(_), _) if !matches!(**object, Shape::Text) => {
                self.value(node, object)
            }
            (Shape::ListOr { object: file, .. }, Node::StringLit(_), _) if matches!(**file, Shape::Text) => {
                self.value(node, file)
            }
            (Shape::ListOr { list, .. }, ..) => self.value(node, list),
            (Shape::Named(item), Node::Object(object), _) => self.named(object, item),
            (Shape::Any, Node::Object(object), _) => self.named(object, shape),
            (Shape::List { item, min, max }, Node::Array(list), _) => match list.elements.len() {
                count if (*min..=*max).contains(&count) => self.list(&list.elements, item),
                count if min == max => {
                    self.refuse(node, || format!("expected {}, found {count} values", shape.describe()))
                }
                count => self.refuse(node, || format!("{count} entries are more than the limit of {max}")),
            },
            (Shape::List { item, min: 2, max: 2 }, Node::Object(object), _) if let Some(pair) = x_and_y(object) => {
                self.list(pair, item)
            }
            (Shape::List { item, .. }, _, Some(text))
                if matches!(**item, Shape::Text) && !text.contains([',', '\n']) =>
            {
                self.list([node], item)
            }
            (Shape::Any, Node::Array(list), _) => self.list(&list.elements, shape),
            (&Shape::Number { min, max, whole }, _, Some(text)) => {
                parse_number(text, min, max, whole).unwrap_or_else(|cause| self.refuse(node, || cause))
            }
            (Shape::Any, Node::NumberLit(_), Some(text)) => {
                parse_number(text, f64::MIN, f64::MAX, false).unwrap_or_else(|cause| self.refuse(node, || cause))
            }
            (Shape::Choice(words), _, Some(text)) => match words.iter().find(|word| same_key(text, word)) {
                Some(word) => word.as_str().into(),
                None if same_key(text, "omnivore") && words.iter().any(|word| word == "carnivore") => self
                    .refuse(node, || {
                        "an omnivore is a carnivore whose \"eats\" lists plants as well as animals".to_owned()
                    }),
                None => self.refuse(node, || unknown("value", text, words.iter().map(String::as_str))),
            },
            (Shape::Text | Shape::Any, _, Some(text)) => text.into(),
            (Shape::Flag | Shape::Any, Node::BooleanLit(flag), _) => flag.value.into(),
            (Shape::Flag, _, Some(text)) if same_key(text, "true") || same_key(text, "false") => {
                same_key(text, "true").into()
            }
            _ => self.refuse(node, || format!("expected {}", shape.describe())),
        }
    }

    fn list<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node<'n>>, item: &Shape) -> Value {
        let read = |(index, node): (usize, _)| self.inside(index.to_string(), |reader| reader.value(node, item));
        nodes.into_iter().enumerate().map(read).collect()
    }

    fn object(&mut self, object: &Object, keys: &[Key]) -> Value {
        let names = || keys.iter().map(|key| key.name.as_str());
        let (mut values, mut misspelt) = (Map::new(), false);
        for property in &object.properties {
            if self.problems.is_full() {
                break;
            }
            let written = property.name.as_str();
            let key = find_name(written, names()).map(|index| &keys[index]);
            self.inside(key.map_or(written, |key| &key.name).to_owned(), |reader| match key {
                None => {
                    misspelt = true;
                    reader.refuse(&property.name, || unknown("key", written, names()));
                }
                Some(key) if values.contains_key(&key.name) => {
                    drop(reader.refuse(&property.name, || repeated(written)))
                }
                Some(Key { name, shape, is_required, .. }) => {
                    let absent = matches!(property.value, Node::NullKeyword(_)) && !is_required;
                    let value = if absent { Value::Null } else { reader.value(&property.value, shape) };
                    values.insert(name.clone(), value);
                }
            });
        }
        let is_given = |key: &Key| values.get(&key.name).is_some_and(|value| !value.is_null());
        // A misspelt key is probably the missing one, and has been reported.
        let may_lack_keys = misspelt || keys.iter().any(|key| key.attributes.supplies_keys && is_given(key));
        for key in keys.iter().filter(|key| key.is_required && !may_lack_keys && !values.contains_key(&key.name)) {
            self.refuse(object, || format!("the key {} is missing", quoted(&key.name)));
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

fn is_empty(node: &Node) -> bool {
    node.as_array().is_some_and(|list| list.elements.is_empty())
        || node.as_object().is_some_and(|object| object.properties.is_empty())
}

/// The two values of a point that is written as in scripts.
fn x_and_y<'n>(object: &'n Object<'n>) -> Option<[&'n Node<'n>; 2]> {
    (object.properties.len() == 2).then_some([value_of(object, "x")?, value_of(object, "y")?])
}

fn repeated(key: &str) -> String {
    format!("the key {} is repeated; keep one, or rename it", quoted(key))
}
