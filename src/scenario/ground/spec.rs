//! The ground as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::{Cover, GroundType, LandSpec};
use crate::navigation::MAX_SIDE;
use crate::scenario::appearance::{PICTURE_PATTERN, colour_pattern};
use crate::scenario::attributes::Reference;
use crate::scenario::limits::MAX_COORDINATE;
use crate::scenario::names::name_schema;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GroundSpec {
    /// The type that lies wherever no other does. The default is grass.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub base: Option<String>,
    /// Types of your own, and changes to the built-in ones, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-live-names" = false, "propertyNames" = name_schema(), "x-built-in-names" = built_in_names()))]
    pub types: BTreeMap<String, TypeSpec>,
    /// The side of a cell, in units. By default rows or an image just fit in the world, and any other cell is about 8.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.001, max = MAX_SIDE), extend("x-live" = false))]
    pub cell: Option<f64>,
    /// A mark for each cell, from the top row down. Give one of rows, image and generate.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub rows: Option<Vec<String>>,
    /// The type that each mark stands for, or "wall", where the usual marks will not do.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-live" = false, "propertyNames" = { "minLength": 1, "maxLength": 1 }))]
    pub marks: BTreeMap<String, String>,
    /// A PNG with a pixel for each cell, found relative to the scenario.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false, "x-refers" = Reference::File, "pattern" = PICTURE_PATTERN))]
    pub image: Option<String>,
    /// The type that each of the image's colours stands for, or "wall". A pixel takes the nearest.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-live" = false, "propertyNames" = { "pattern": colour_pattern() }))]
    pub colours: BTreeMap<String, String>,
    /// A landscape made from the seed, with lakes, rivers, shores, woods and rock.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub generate: Option<LandSpec>,
    /// Rectangles of ground, over the cells, and later ones over earlier.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100_000), extend("x-live" = false))]
    pub areas: Vec<PatchSpec>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TypeSpec {
    /// The share of its speed that an animal keeps on it. At 0 it is a wall to bodies, but hides nothing. A new type has 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub pace: Option<f64>,
    /// A factor on plants' growth. At 0 none stands on it. A new type has 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 100))]
    pub fertility: Option<f64>,
    /// Its colour, such as "#554422". The default suits its look.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("pattern" = colour_pattern()))]
    pub colour: Option<String>,
    /// The built-in type that it is drawn like. The default is one that its name suggests, or else dirt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Cover>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PatchSpec {
    /// The type of ground.
    #[serde(rename = "type")]
    pub kind: String,
    /// The left side, in units.
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    pub x: f64,
    /// The top, in units.
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    pub y: f64,
    /// Units to the right of x.
    #[schemars(range(min = 0.001, max = MAX_COORDINATE))]
    pub width: f64,
    /// Units below y.
    #[schemars(range(min = 0.001, max = MAX_COORDINATE))]
    pub height: f64,
    /// True makes it the oval that fills the rectangle, in whole cells. So does giving ragged.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(extend("default" = false))]
    pub round: bool,
    /// How deep the bays in an oval's edge are, as a share of its radius.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1), extend("default" = 0))]
    pub ragged: Option<f64>,
    /// The only types that it replaces. The default is all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over: Option<Vec<String>>,
}

impl GroundSpec {
    /// Whether the two give each cell the same type, whatever those types' properties are.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        let layout = |spec: &Self| Self { types: BTreeMap::new(), ..spec.clone() };
        let [own, others] = [self, other].map(|spec| spec.types.keys().filter(|name| Cover::named(name).is_none()));
        own.eq(others) && layout(self) == layout(other)
    }
}

fn built_in_names() -> Vec<String> {
    GroundType::built_in().map(|kind| kind.name).collect()
}
