//! What the dotted paths of a scenario lead to, for those who must know before they have a value to set.

use serde_json::Value;

use super::setting;
use super::shape::Shape;
use super::validated::Scenario;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holds {
    Number,
    WholeNumber,
    Flag,
    /// A param that has no value yet, and so may take any.
    Nothing,
    Other,
}

pub(crate) struct Places(Value);

impl Places {
    pub fn of(scenario: &Scenario) -> Self {
        Self(serde_json::json!(scenario.spec))
    }

    /// The path in its proper spelling and what stands there, or why there is no such place.
    pub fn find(&mut self, dotted: &str) -> Result<(String, Holds), String> {
        let (path, shape, value) = setting::find(&mut self.0, dotted).map_err(|(_, cause)| cause)?;
        let holds = match (shape, &*value) {
            (Shape::Number { whole: true, .. }, _) => Holds::WholeNumber,
            (Shape::Number { .. } | Shape::NumberOr { .. }, _) | (Shape::Any, Value::Number(_)) => Holds::Number,
            (Shape::Flag, _) | (Shape::Any, Value::Bool(_)) => Holds::Flag,
            (Shape::Any, Value::Null) => Holds::Nothing,
            _ => Holds::Other,
        };
        Ok((path.0.join("."), holds))
    }
}
