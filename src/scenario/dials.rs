//! Where each of a scenario's `controls` stands.

use serde_json::{Value, json};

use super::setting;
use super::shape::Shape;
use super::validated::Scenario;
use crate::ground::type_named;
use crate::organism::Traits;

pub(crate) struct Dial {
    /// Written or by default. Null if there is none, as for a field without a `most`.
    pub value: Value,
    pub is_whole: bool,
}

/// By control.
pub(crate) fn dials(scenario: &Scenario) -> Vec<Dial> {
    let mut json = json!(scenario.spec);
    let dials = scenario.spec.controls.iter().map(|control| match setting::find(&mut json, &control.path) {
        Ok((path, shape, value)) => Dial {
            value: if value.is_number() || value.is_boolean() { value.clone() } else { unwritten(scenario, &path.0) },
            is_whole: matches!(shape, Shape::Number { whole: true, .. }),
        },
        Err(_) => Dial { value: Value::Null, is_whole: false },
    });
    dials.collect()
}

fn unwritten(scenario: &Scenario, path: &[String]) -> Value {
    let path: Vec<&str> = path.iter().map(String::as_str).collect();
    let species = |name: &str| scenario.species.iter().find(|species| species.name == name);
    let kind = |name: &str| type_named(&scenario.ground_types, name).ok().map(usize::from);
    match path[..] {
        ["seed"] => json!(scenario.seed()),
        ["species", name, "solid"] => json!(species(name).map(|species| species.is_solid)),
        ["species", name, "count"] => json!(species(name).map(|species| species.count)),
        ["species", name, "mutation", of] => {
            let at = Traits::NAMES.iter().position(|&name| name == of);
            json!(species(name).zip(at).map(|(species, at)| species.mutations[at]))
        }
        ["species", name, "pace" | "fertility", of] => {
            json!(species(name).zip(kind(of)).map(|(species, at)| species.by_ground[at]))
        }
        ["ground", "types", of, "pace"] => json!(kind(of).map(|at| scenario.ground_types[at].pace)),
        ["ground", "types", of, "fertility"] => json!(kind(of).map(|at| scenario.ground_types[at].fertility)),
        ["species", name, key] => json!(species(name).map(|species| &species.numbers))[key].clone(),
        _ => Value::Null,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_reads_what_is_written_or_else_the_default() {
        let controls =
            ["params.Beta", "rules.life_cycle", "species.fox.count", "species.fox.speed", "fields.scent.decay"]
                .map(|path| json!({ "path": path, "min": 0, "max": 1 }));
        let text = json!({ "world": { "width": 99, "height": 99 }, "params": { "beta": 0.5 }, "controls": controls,
            "fields": { "scent": {} }, "species": { "fox": { "kind": "carnivore", "count": 2 } } });
        let scenario = Scenario::from_json(&text.to_string()).unwrap();
        let (values, wholes): (Vec<_>, Vec<_>) =
            dials(&scenario).into_iter().map(|dial| (dial.value, dial.is_whole)).unzip();
        assert_eq!(json!(values), json!([0.5, true, 2, scenario.species[0].numbers.speed, 0.0]));
        assert_eq!(wholes, [false, false, true, false, false]);
    }
}
