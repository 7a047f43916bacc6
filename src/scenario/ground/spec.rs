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
    /// The type of ground wherever no other is given. The default is grass.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub base: Option<String>,
    /// Types of your own, and changes to the built-in ones, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-live-names" = false, "propertyNames" = name_schema(), "x-built-in-names" = built_in_names()))]
    pub types: BTreeMap<String, TypeSpec>,
    /// The side of a cell, in units. By default, rows or an image are scaled to fit the world. Otherwise it is about 8.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.001, max = MAX_SIDE), extend("x-live" = false))]
    pub cell: Option<f64>,
    /// The rows from the top down, with one character for each cell. Give only one of rows, image and generate.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub rows: Option<Vec<String>>,
    /// For each character in rows, a type of ground or "wall". These add to the default characters, or override them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-live" = false, "propertyNames" = { "minLength": 1, "maxLength": 1 }))]
    pub marks: BTreeMap<String, String>,
    /// A PNG with a pixel for each cell, found relative to the scenario.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false, "x-refers" = Reference::File, "pattern" = PICTURE_PATTERN))]
    pub image: Option<String>,
    /// For each colour in the image, a type of ground or "wall". Each pixel takes the nearest listed colour.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-live" = false, "propertyNames" = { "pattern": colour_pattern() }))]
    pub colours: BTreeMap<String, String>,
    /// A landscape made from the seed, with lakes, rivers, shores, woods and rock.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub generate: Option<LandSpec>,
    /// Rectangles or ovals of ground, painted over the cells. Later ones cover earlier ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100_000), extend("x-live" = false))]
    pub areas: Vec<PatchSpec>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TypeSpec {
    /// Multiplies the speed of animals on this ground. At 0, it blocks movement but not sight. A new type has 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub pace: Option<f64>,
    /// Multiplies plants' growth on this ground. At 0, no plant can live on it. The default for a new type is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 100))]
    pub fertility: Option<f64>,
    /// Its colour, such as "#554422". The default is the colour of its look.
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
    /// The width, in units.
    #[schemars(range(min = 0.001, max = MAX_COORDINATE))]
    pub width: f64,
    /// The height, in units.
    #[schemars(range(min = 0.001, max = MAX_COORDINATE))]
    pub height: f64,
    /// True makes the area an oval that fills the rectangle, in whole cells. Giving ragged does so too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(extend("default" = false))]
    pub round: bool,
    /// Makes an oval's edge irregular. It is the depth of the indentations, as a share of the radius.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1), extend("default" = 0))]
    pub ragged: Option<f64>,
    /// The types of ground that this area replaces. The default is all of them.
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
