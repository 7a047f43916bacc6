//! The ground as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::{Cover, LandSpec};
use crate::navigation::MAX_SIDE;
use crate::scenario::limits::MAX_COORDINATE;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GroundSpec {
    /// The type that lies wherever no other does. The default is grass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// Types of your own, and changes to the built-in ones, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub types: BTreeMap<String, TypeSpec>,
    /// The side of a cell, in units. By default rows or an image just fit in the world, and any other cell is about 8.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.001, max = MAX_SIDE))]
    pub cell: Option<f64>,
    /// A mark for each cell, from the top row down. Give one of rows, image and generate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<String>>,
    /// The type that each mark stands for, or "wall", where the usual marks will not do.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<String, String>,
    /// A PNG with a pixel for each cell, found relative to the scenario.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The type that each of the image's colours stands for, or "wall". A pixel takes the nearest.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub colours: BTreeMap<String, String>,
    /// A landscape made from the seed, with lakes, rivers, shores, woods and rock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generate: Option<LandSpec>,
    /// Rectangles of ground, over the cells, and later ones over earlier.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100_000))]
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
    /// Whether the two put the same types in the same places, whatever those types are like.
    pub fn lies_like(&self, other: &Self) -> bool {
        let Self { base, types, cell, rows, marks, image, colours, generate, areas } = self;
        (base, cell, rows, marks, image) == (&other.base, &other.cell, &other.rows, &other.marks, &other.image)
            && (colours, generate, areas) == (&other.colours, &other.generate, &other.areas)
            && own_names(types).eq(own_names(&other.types))
    }
}

fn own_names(types: &BTreeMap<String, TypeSpec>) -> impl Iterator<Item = &String> {
    types.keys().filter(|name| Cover::named(name).is_none())
}
