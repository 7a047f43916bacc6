//! A species as it is written. Its numbers come from the table in `organism`.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::appearance::{colour_pattern, sprite_schema};
use super::area::Area;
use super::attributes::{ANIMALS, CONSUMERS, PLANTS, Reference};
use super::brain::BrainSpec;
use super::individuals::{IndividualSpec, MAX_INDIVIDUALS};
use super::limits::MAX_ORGANISMS;
use super::model_spec::{GeneSpec, MutationSpec};
use super::names::name_schema;
use crate::navigation::{MAX_SIDE, MIN_RADIUS, Navigation};
use crate::organism::{
    Kind, MAX_CAMOUFLAGE, MAX_GENES, MAX_MUTATION, MAX_RADIUS, MAX_SIGHT, MAX_SPEED, MAX_STRENGTH, Numbers,
    with_numbers_table,
};

/// A number's default for `kind`, if that kind has it.
fn default_for(kind: Kind, defaults: &[(Kind, f64)]) -> Option<f64> {
    defaults.iter().find(|(own, _)| *own == kind).map(|&(_, default)| default)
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

/// A number as it was written, if it was. For `mutation`, the highest rate.
macro_rules! given {
    (mutation, $written:expr) => {
        $written.as_ref().map(|mutation| mutation.rates().into_iter().fold(0.0, f64::max))
    };
    ($name:ident, $written:expr) => {
        $written
    };
}

/// What a species took from the file that its `from` names.
#[derive(Debug, PartialEq)]
pub(crate) struct Inheritance {
    pub from: String,
    /// Every key that the file gives.
    pub keys: Arc<Value>,
    pub files: BTreeMap<String, Arc<str>>,
    /// Those keys that the scenario does not write itself.
    pub taken: Value,
}

macro_rules! species_spec {
    ($($(#[doc = $doc:literal])+ $name:ident: $min:expr, $max:expr => [$($kind:ident $default:literal),+] $(, $key:tt = $value:expr)*;)+) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct SpeciesSpec {
            /// A creature file or a tournament entrant's script. The species takes from it every key that is not written here.
            // A save holds the whole species, so that it never depends on reading that file again.
            #[serde(skip_serializing)]
            #[schemars(extend("x-live" = false, "x-refers" = Reference::File, "x-supplies-keys" = true, "pattern" = r"\S"))]
            pub from: Option<String>,
            #[serde(skip)]
            pub inherited: Option<Arc<Inheritance>>,
            /// What sort of organism it is, which decides the other keys' defaults. It is required unless "from" is given.
            #[schemars(schema_with = "kind_schema", extend("x-live" = false))]
            pub kind: Kind,
            /// How many adults the world starts with, placed at random on free ground.
            #[serde(default)]
            #[schemars(range(max = MAX_ORGANISMS), extend("x-live" = false))]
            pub count: u32,
            /// The rectangle in which its organisms are placed. The default is the whole world.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("x-live" = false))]
            pub area: Option<Area>,
            /// A built-in behaviour's name or a .luau file. The default is grazer for herbivores and hunter for carnivores. An agent with none never moves by itself.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("x-kinds" = ANIMALS, "x-refers" = Reference::File, "pattern" = r"\S"))]
            pub behaviour: Option<String>,
            /// Any values for its behaviour to read. They override the world's params of the same name.
            #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
            #[schemars(extend("x-kinds" = ANIMALS))]
            pub params: serde_json::Map<String, serde_json::Value>,
            /// How it finds its way. The default is auto.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("x-kinds" = ANIMALS, "default" = Navigation::default(), "x-slider-order" = 9))]
            pub navigation: Option<Navigation>,
            /// The species and fields that it eats. The default is all plants for a herbivore and all herbivores for a carnivore.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("x-kinds" = CONSUMERS, "x-refers" = Reference::SpeciesOrField))]
            pub eats: Option<Vec<String>>,
            /// False lets it pass through other bodies, and them through it. Walls still stop it. The default is true, except for an agent.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("x-live" = false))]
            pub solid: Option<bool>,
            /// False makes living cost nothing: metabolism and every other cost but breed_cost then default to 0.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("default" = true, "x-kinds" = CONSUMERS))]
            pub hunger: Option<bool>,
            /// Numbers that each animal is born with and passes on, by name.
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
            #[schemars(extend("x-kinds" = ANIMALS))]
            #[schemars(extend("x-live-names" = false, "propertyNames" = name_schema(), "maxProperties" = MAX_GENES))]
            pub genes: BTreeMap<String, GeneSpec>,
            /// A neural network that each animal is born with and passes on. The default behaviour is then "brain".
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("x-kinds" = ANIMALS))]
            pub brain: Option<BrainSpec>,
            /// Sets of traits, genes and weights for single animals. Placed animals take them in rotation.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            #[schemars(length(max = MAX_INDIVIDUALS), extend("x-kinds" = ANIMALS))]
            pub individuals: Vec<IndividualSpec>,
            /// Its colour, such as "#c87533" or "orange". The default suits its sprite.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("pattern" = colour_pattern()))]
            pub colour: Option<String>,
            /// Its picture: a built-in sprite or a .png file. The default is a sprite that the species' name mentions, or else the least used for its kind.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schemars(extend("x-refers" = Reference::File, "allOf" = [sprite_schema()]))]
            pub sprite: Option<String>,
            /// Overrides the pace of types of ground for this animal, by name. "other" stands for all that are not named.
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
            #[schemars(extend("additionalProperties" = { "type": "number", "minimum": 0, "maximum": 1 }, "x-kinds" = ANIMALS))]
            pub pace: BTreeMap<String, f64>,
            /// How much it avoids each type of ground, by name. Route planning multiplies the time spent there by this, from 0.001 to 1e6. The default is 1. "other" stands for all types that are not named.
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
            #[schemars(extend("additionalProperties" = { "type": "number", "minimum": 0.001, "maximum": 1e6 }, "x-kinds" = ANIMALS))]
            pub cost: BTreeMap<String, f64>,
            /// Overrides the fertility of types of ground for this plant, by name. "other" stands for all that are not named.
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
            #[schemars(extend("additionalProperties" = { "type": "number", "minimum": 0, "maximum": 100 }, "x-kinds" = PLANTS))]
            pub fertility: BTreeMap<String, f64>,
            $(
                $(#[doc = $doc])+
                #[serde(skip_serializing_if = "Option::is_none")]
                #[schemars(range(min = $min, max = $max) $(, extend($key = $value))*)]
                #[schemars(extend("x-defaults" = Kind::ALL.map(|kind| default_for(kind, &[$((Kind::$kind, $default as f64)),+]))))]
                pub $name: Option<written!($name)>,
            )+
        }

        impl SpeciesSpec {
            /// Its numbers, with the defaults filled in.
            pub(super) fn numbers(&self) -> Numbers {
                let pick = |given: Option<f64>, defaults: &[(Kind, f64)], attributes: &[&str]| {
                    let is_free = self.hunger == Some(false) && attributes.contains(&"x-upkeep");
                    default_for(self.kind, defaults).map_or(0.0, |default| given.unwrap_or(if is_free { 0.0 } else { default }))
                };
                Numbers { $($name: pick(given!($name, self.$name), &[$((Kind::$kind, $default as f64)),+], &[$($key),*]),)+ }
            }
        }
    };
}

with_numbers_table!(species_spec);

/// Deriving this for `Kind` would make schemars part of the public interface.
fn kind_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "string", "enum": Kind::ALL.map(Kind::name) })
}
