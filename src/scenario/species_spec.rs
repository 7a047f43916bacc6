//! A species as it is written. Its numbers come from the table in `organism`.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::area::Area;
use super::limits::MAX_ORGANISMS;
use super::model_spec::{GeneSpec, MutationSpec};
use crate::navigation::{MAX_SIDE, MIN_RADIUS, Navigation};
use crate::organism::{
    Kind, MAX_CAMOUFLAGE, MAX_MUTATION, MAX_RADIUS, MAX_SIGHT, MAX_SPEED, MAX_STRENGTH, Numbers, with_numbers_table,
};

const COSTS_OF_LIVING: [&str; 7] =
    ["metabolism", "speed_cost", "move_cost", "sight_cost", "strength_cost", "camouflage_cost", "healing_cost"];

/// A number's default for one kind, or `-` where it does not apply.
macro_rules! default {
    (-) => {
        None::<f64>
    };
    ($value:literal) => {
        Some($value as f64)
    };
}

/// How a number is written.
macro_rules! written {
    (mutation) => {
        MutationSpec
    };
    ($name:ident) => {
        f64
    };
}

/// A number as it was written, if it was. Of rates of mutation, the highest.
macro_rules! given {
    (mutation, $written:expr) => {
        $written.as_ref().map(|mutation| mutation.rates().into_iter().fold(0.0, f64::max))
    };
    ($name:ident, $written:expr) => {
        $written
    };
}

macro_rules! species_spec {
    ($($(#[doc = $doc:literal])+ $name:ident: $min:expr, $max:expr => [$plant:tt $herbivore:tt $carnivore:tt];)+) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct SpeciesSpec {
            /// What sort of organism it is. This picks the other defaults.
            #[schemars(schema_with = "kind_schema")]
            pub kind: Kind,
            /// How many adults start, placed at random on free ground.
            #[serde(default)]
            #[schemars(range(max = MAX_ORGANISMS))]
            pub count: u32,
            /// Where they start. The default is anywhere.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub area: Option<Area>,
            /// A built-in behaviour's name or a .luau file. The default is grazer for herbivores and hunter for carnivores.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub behaviour: Option<String>,
            /// Any values for its behaviour to read. They win over the world's.
            #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
            pub params: serde_json::Map<String, serde_json::Value>,
            /// How it finds its way. The default is auto.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub navigation: Option<Navigation>,
            /// The species and fields that it eats. The default is all plants for a herbivore and all herbivores for a carnivore.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub eats: Option<Vec<String>>,
            /// False lets it pass through other bodies, and them through it. Walls still stop it.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("default" = true))]
            pub solid: Option<bool>,
            /// False makes living cost nothing: metabolism and every other cost but breed_cost then default to 0.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("default" = true))]
            pub hunger: Option<bool>,
            /// Numbers that each animal is born with and passes on, by name.
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
            pub genes: BTreeMap<String, GeneSpec>,
            /// Its colour, such as "#c87533" or "orange". The default suits its sprite.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub colour: Option<String>,
            /// Its picture: a built-in one, or a .png file. The default is the one in its name, or else the next unused for its kind.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub sprite: Option<String>,
            /// An animal's own pace on types of ground, by name. "other" stands for all that are not named.
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
            #[schemars(extend("additionalProperties" = { "type": "number", "minimum": 0, "maximum": 1 }))]
            pub pace: BTreeMap<String, f64>,
            /// The fertility of types of ground for this plant, by name. "other" stands for all that are not named.
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
            #[schemars(extend("additionalProperties" = { "type": "number", "minimum": 0, "maximum": 100 }))]
            pub fertility: BTreeMap<String, f64>,
            $(
                $(#[doc = $doc])+
                #[serde(skip_serializing_if = "Option::is_none")]
                #[schemars(range(min = $min, max = $max))]
                #[schemars(extend("x-defaults" = [default!($plant), default!($herbivore), default!($carnivore)]))]
                pub $name: Option<written!($name)>,
            )+
        }

        impl SpeciesSpec {
            /// Its numbers. `misplaced` is told of each that was given but does not apply to its kind.
            pub(super) fn numbers(&self, mut misplaced: impl FnMut(&'static str)) -> Numbers {
                let mut pick = |name, given: Option<f64>, defaults: [Option<f64>; 3]| {
                    let default = defaults[self.kind as usize];
                    if given.is_some() && default.is_none() {
                        misplaced(name);
                    }
                    let is_free = self.hunger == Some(false) && COSTS_OF_LIVING.contains(&name);
                    default.map_or(0.0, |default| given.unwrap_or(if is_free { 0.0 } else { default }))
                };
                Numbers { $($name: pick(stringify!($name), given!($name, self.$name), [default!($plant), default!($herbivore), default!($carnivore)]),)+ }
            }
        }
    };
}

with_numbers_table!(species_spec);

/// Deriving this for `Kind` would make schemars part of the public interface.
fn kind_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "string", "enum": Kind::ALL.map(Kind::name) })
}
