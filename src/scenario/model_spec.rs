//! A model's own parts as they are written: fields, genes, rates of mutation, controls and charts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::appearance::colour_pattern;
use super::area::Pair;
use super::attributes::Reference;
use super::limits::{MAX_AMOUNT, MAX_LINES, MAX_PATCHES};
use crate::geometry::{Point, Swath};
use crate::navigation::MAX_SIDE;
use crate::organism::{MAX_GENE_VALUE, MAX_MUTATION, Traits};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FieldSpec {
    /// The side of a cell, in units. If it is left out, a file's raster is scaled to fit the world's given size.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.01, max = MAX_SIDE), extend("x-live" = false, "default" = FieldSpec::DEFAULT_CELL))]
    pub cell: Option<f64>,
    /// A raster of the cells' starting values: an ESRI ASCII grid, a GeoTIFF, a grey PNG or a CSV grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false, "x-refers" = Reference::File, "pattern" = r"\S"))]
    pub file: Option<String>,
    /// The starting value of every cell.
    #[schemars(range(min = -MAX_AMOUNT, max = MAX_AMOUNT), extend("x-live" = false))]
    pub start: f64,
    /// The share of its value that a cell spreads to its eight neighbours each tick.
    #[schemars(range(min = 0, max = 1), extend("x-slider-order" = 1))]
    pub diffuse: f64,
    /// The share of every value that is lost each tick.
    #[schemars(range(min = 0, max = 1), extend("x-slider-order" = 2, "x-slider-max" = 0.1))]
    pub decay: f64,
    /// What every cell gains each tick.
    #[schemars(range(min = 0, max = MAX_AMOUNT), extend("x-slider-order" = 3, "x-slider-max" = 0.1))]
    pub growth: f64,
    /// The least that a cell holds. It may be negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = -MAX_AMOUNT, max = MAX_AMOUNT), extend("x-live" = false, "default" = 0))]
    pub min: Option<f64>,
    /// The most that a cell holds when a tick ends. The default is no limit.
    #[serde(alias = "most", skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = -MAX_AMOUNT, max = MAX_AMOUNT), extend("x-slider-order" = 4, "x-slider-max" = 1))]
    pub max: Option<f64>,
    /// The colour that it is drawn in, such as "#c87533" or "green".
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("pattern" = colour_pattern()))]
    pub colour: Option<String>,
    /// True draws it as a landscape, with hill shading and colours by height, in place of its colour.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(extend("default" = false, "x-cosmetic" = true))]
    pub relief: bool,
    /// True draws its cells as sharp squares, in place of a smooth map.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(extend("default" = false, "x-cosmetic" = true))]
    pub tiles: bool,
    /// Areas with their own starting value. Later ones cover earlier ones. The window's brush writes these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_PATCHES), extend("x-live" = false))]
    pub patches: Vec<FieldPatchSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FieldPatchSpec {
    /// The starting value of the patch's cells.
    #[schemars(range(min = -MAX_AMOUNT, max = MAX_AMOUNT))]
    pub value: f64,
    /// How far the patch extends from its point or line, in units.
    #[schemars(range(min = 0, max = MAX_SIDE))]
    pub radius: f64,
    /// One point for a disc, or several for a band along the line through them.
    #[schemars(with = "Vec<Pair>", length(max = MAX_PATCHES))]
    pub along: Vec<Point>,
}

impl FieldPatchSpec {
    pub fn swath(&self) -> Swath {
        Swath { path: self.along.clone(), radius: self.radius }
    }
}

impl FieldSpec {
    pub const DEFAULT_CELL: f64 = 10.0;

    pub fn file(&self) -> Option<&str> {
        self.file.as_deref().map(str::trim)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GeneSpec {
    /// A placed animal's value, or a range to draw it from uniformly. By default it is drawn from values or range, or is 0 if neither is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<StartSpec>,
    /// The gene's minimum and maximum.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(inner(range(min = -MAX_GENE_VALUE, max = MAX_GENE_VALUE)))]
    pub range: Option<[f64; 2]>,
    /// The only values that the gene can have. Give this or range.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 1000), inner(range(min = -MAX_GENE_VALUE, max = MAX_GENE_VALUE)))]
    pub values: Option<Vec<f64>>,
    /// The standard deviation of the noise added to a child's value. If values is given, it is the chance that a child gets a different one.
    #[schemars(range(min = 0, max = MAX_GENE_VALUE), extend("x-slider-max" = 0.1))]
    pub mutation: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum StartSpec {
    At(f64),
    Between([f64; 2]),
}

impl JsonSchema for StartSpec {
    fn schema_name() -> Cow<'static, str> {
        "Start".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["number", "array"], "minimum": -MAX_GENE_VALUE, "maximum": MAX_GENE_VALUE, "minItems": 2, "maxItems": 2,
            "items": { "type": "number", "minimum": -MAX_GENE_VALUE, "maximum": MAX_GENE_VALUE },
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum MutationSpec {
    ForAll(f64),
    ByTrait(BTreeMap<String, Option<f64>>),
}

impl MutationSpec {
    /// In the order of [`Traits::NAMES`].
    pub fn rates(&self) -> [f64; 5] {
        Traits::NAMES.map(|name| match self {
            Self::ForAll(rate) => *rate,
            Self::ByTrait(rates) => rates.get(name).copied().flatten().unwrap_or(0.0),
        })
    }
}

impl JsonSchema for MutationSpec {
    fn schema_name() -> Cow<'static, str> {
        "Mutation".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let rate = |name: &str| {
            let description = format!("The mutation rate of {name} alone.");
            json_schema!({
                "description": description, "type": ["number", "null"], "default": 0, "minimum": 0, "maximum": MAX_MUTATION,
            })
        };
        let rates = BTreeMap::from(Traits::NAMES.map(|name| (name, rate(name))));
        json_schema!({ "type": ["number", "object"], "properties": rates, "additionalProperties": false })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ControlSpec {
    /// The dotted path of the number or flag that the control changes, as for --set.
    #[schemars(extend("x-refers" = Reference::Setting))]
    pub path: String,
    /// The control's label. The default is the last part of its path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The low end of a slider.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = -MAX_AMOUNT, max = MAX_AMOUNT))]
    pub min: Option<f64>,
    /// The high end of a slider.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = -MAX_AMOUNT, max = MAX_AMOUNT))]
    pub max: Option<f64>,
    /// The smallest step by which a slider moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = MAX_AMOUNT))]
    pub step: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum ChartSpec {
    OverTime(Vec<String>),
    Other {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        measures: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        against: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        histogram: Option<String>,
    },
}

impl ChartSpec {
    /// The measures that it draws a line for.
    pub fn measures(&self) -> &[String] {
        let (Self::OverTime(measures) | Self::Other { measures, .. }) = self;
        measures
    }

    pub fn against(&self) -> Option<&str> {
        if let Self::Other { against, .. } = self { against.as_deref() } else { None }
    }

    pub fn histogram(&self) -> Option<&str> {
        if let Self::Other { histogram, .. } = self { histogram.as_deref() } else { None }
    }
}

impl JsonSchema for ChartSpec {
    fn schema_name() -> Cow<'static, str> {
        "Chart".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let text = |description: &str| {
            json_schema!({
                "description": description, "type": ["string", "null"], "x-refers": Reference::Measure, "x-essential": true,
            })
        };
        json_schema!({
            "type": ["array", "object"], "items": { "type": "string" }, "maxItems": MAX_LINES,
            "properties": {
                "measures": {
                    "description": "The measures to plot, as one line each. A species' name stands for its population.",
                    "type": ["array", "null"], "items": { "type": "string" }, "maxItems": MAX_LINES,
                    "x-refers": Reference::Measure, "x-essential": true,
                },
                "against": (text("The measure on the horizontal axis. The default is time.")),
                "histogram": (text("A gene or trait to draw as a histogram, such as \"moth.shade\". Give this or measures.")),
            },
            "additionalProperties": false,
        })
    }
}
