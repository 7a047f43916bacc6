//! Checking that each of a scenario's `controls` can change what it names.

use serde_json::Value;

use super::model_spec::ControlSpec;
use super::setting::{self, Target};
use super::spec::Spec;
use super::syntax::format_limit;
use super::{Problems, Shape, key_path};
use crate::words::{quoted, unknown};

pub(super) fn check(spec: &Spec, problems: &mut Problems) {
    if spec.controls.is_empty() {
        return;
    }
    let mut json = serde_json::json!(spec);
    for (index, control) in spec.controls.iter().enumerate() {
        if let Err((key, cause)) = check_one(control, spec, &mut json) {
            problems.add(key_path!("controls", index, key), cause);
        }
    }
}

/// An error names the key at fault.
fn check_one(control: &ControlSpec, spec: &Spec, json: &mut Value) -> Result<(), (&'static str, String)> {
    let Target { path, shape, value, .. } = setting::find(json, &control.path).map_err(|(_, cause)| ("path", cause))?;
    let (lower, upper) = match (if let Shape::NumberOr { number, .. } = shape { number } else { shape }, &*value) {
        (Shape::Flag, _) | (Shape::Any, Value::Bool(_)) => return Ok(()),
        (&Shape::Number { min, max, .. }, _) => (min, max),
        (Shape::Any, Value::Number(_)) => (f64::MIN, f64::MAX),
        (Shape::Any, Value::Null) => {
            let params = spec.params.keys().chain(spec.species.values().flat_map(|species| species.params.keys()));
            let written = path.0.last().map_or("", String::as_str);
            let others = params.map(String::as_str).filter(|&name| name != written);
            return Err(("path", unknown("param", written, others)));
        }
        _ => return Err(("path", format!("{} is not a number or a flag", quoted(&control.path)))),
    };
    match (control.min, control.max) {
        (Some(min), _) if min < lower => {
            Err(("min", format!("{min} is too small; the minimum is {}", format_limit(lower))))
        }
        (_, Some(max)) if max > upper => {
            Err(("max", format!("{max} is too large; the maximum is {}", format_limit(upper))))
        }
        (Some(min), Some(max)) if min < max => Ok(()),
        _ => Err(("path", "a slider needs a \"min\", and a \"max\" above it".to_owned())),
    }
}
