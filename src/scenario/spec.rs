//! A scenario as it is written. The doc comments here are what editors show, through the schema.
//! The `x-` attributes are explained in `attributes.rs`.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use super::area::{Area, Pair};
use super::attributes::{ANIMALS, CONSUMERS, Reference};
use super::ground::{GroundSpec, PatchSpec};
use super::limits::{MAX_AGE, MAX_LINK_COST, MAX_LISTED, MAX_OBSTACLES, MAX_ORGANISMS, MAX_SPECIES, MAX_TABLES};
use super::list_or_file::ListOrFile;
use super::model_spec::{ChartSpec, ControlSpec, FieldSpec};
use super::names::name_schema;
use super::sky::SkySpec;
use super::species_spec::SpeciesSpec;
use crate::field::MAX_FIELDS;
use crate::geometry::Point;
use crate::navigation::MAX_SIDE;
use crate::organism::{MAX_WEIGHT, MAX_WEIGHTS};

/// The newest scenario format that this build reads.
pub(super) const VERSION: u32 = 1;
pub(super) const DEFAULT_SEED: u64 = 1;

/// A world for Terrarium: its ground, its species and what happens to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Terrarium scenario")]
pub(crate) struct Spec {
    /// Where an editor finds the schema. Terrarium itself does not use it.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub schema: Option<String>,
    /// The format's version.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = VERSION), extend("default" = VERSION, "x-live" = false, "x-cosmetic" = true))]
    pub version: Option<u32>,
    /// The title shown in the window.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-cosmetic" = true))]
    pub name: Option<String>,
    /// A sentence that describes the scenario, shown in the window.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-cosmetic" = true))]
    pub description: Option<String>,
    /// Decides every random draw: one scenario and seed give one history.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("default" = DEFAULT_SEED))]
    pub seed: Option<u64>,
    /// The world's size. It defaults to the size of the map, of a field's file, or of the ground's rows or image.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub world: Option<WorldSpec>,
    /// Solid rectangles. They may overlap each other and the world's edge.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_OBSTACLES), extend("x-live" = false))]
    pub obstacles: Vec<Area>,
    /// Rocks placed at random, clear of listed organisms, their goals and the trails.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub rocks: Option<RocksSpec>,
    /// Walls from a grid of characters, in which ".", "G", "S" and "E" are open ground and all others are solid.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-live" = false))]
    pub map: Option<MapSpec>,
    /// Water, sand, forest and other ground, which affects how fast animals move and plants grow. The default is grass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<GroundSpec>,
    /// Days and years. Tick 0 is noon at midsummer. Night shortens sight, and winter slows plants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sky: Option<SkySpec>,
    /// The part of the world that the window opens on. The default is all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-cosmetic" = true))]
    pub view: Option<Area>,
    /// The window's starting speed, as a multiple of 30 ticks a second. It is rounded to a speed that the window offers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.1, max = 30), extend("default" = 1, "x-cosmetic" = true))]
    pub playback_speed: Option<f64>,
    /// What the window and pictures first colour animals by: "line", "founder", a trait, a gene or a shown value.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-cosmetic" = true))]
    pub colour_by: Option<String>,
    /// The species, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-live-names" = false, "propertyNames" = name_schema(), "maxProperties" = MAX_SPECIES))]
    pub species: BTreeMap<String, SpeciesSpec>,
    /// Organisms placed one by one, in addition to each species' count: a list, or the name of a CSV file.
    #[serde(skip_serializing_if = "ListOrFile::is_unwritten")]
    #[schemars(extend("maxItems" = MAX_LISTED, "x-live" = false, "x-refers" = Reference::File))]
    pub organisms: ListOrFile<OrganismSpec>,
    /// Named places and the links between them.
    #[serde(skip_serializing_if = "TrailsSpec::is_empty")]
    #[schemars(extend("x-live" = false))]
    pub trails: Arc<TrailsSpec>,
    /// Things that happen at set ticks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100_000))]
    pub events: Vec<EventSpec>,
    /// Grids that hold a number for each cell of the world, such as scent or grass, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-live-names" = false, "propertyNames" = name_schema(), "maxProperties" = MAX_FIELDS))]
    pub fields: BTreeMap<String, FieldSpec>,
    /// The world's own script: a .luau file, or the name of a script that is registered in Rust.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-refers" = Reference::File, "pattern" = r"\S"))]
    pub script: Option<String>,
    /// Any values for the world's script and every behaviour to read.
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    pub params: serde_json::Map<String, serde_json::Value>,
    /// CSV files for the world's script to read, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-refers" = Reference::File, "propertyNames" = name_schema(), "maxProperties" = MAX_TABLES))]
    pub tables: BTreeMap<String, String>,
    /// The sliders and switches that the window offers first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100))]
    pub controls: Vec<ControlSpec>,
    /// The charts for the window and for plots, by title. Each is a list of measures to plot over time, or an object.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-refers" = Reference::Measure))]
    pub charts: BTreeMap<String, ChartSpec>,
    /// Species that the window ranks by their mean population so far. Each kind is ranked separately.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_SPECIES), extend("x-refers" = Reference::Species))]
    pub scoreboard: Vec<String>,
    /// Settings that apply to every species.
    pub rules: Rules,
}

impl Spec {
    /// The seed of generated land.
    pub(super) fn land_seed(&self) -> Option<u64> {
        Some(self.ground.as_ref()?.generate?.seed.or(self.seed).unwrap_or(DEFAULT_SEED))
    }

    pub fn wraps(&self) -> bool {
        self.world.is_some_and(|world| world.wrap)
    }

    pub fn world_script(&self) -> Option<&str> {
        self.script.as_deref().map(str::trim)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WorldSpec {
    /// Units from the left edge to the right.
    #[schemars(range(min = 0.1, max = MAX_SIDE))]
    pub width: f64,
    /// Units from the top edge to the bottom.
    #[schemars(range(min = 0.1, max = MAX_SIDE))]
    pub height: f64,
    /// True joins the left edge to the right, and the top to the bottom. Such a world cannot have walls, rocks or ground that varies in pace or cost.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wrap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RocksSpec {
    /// How many rocks.
    #[schemars(range(max = MAX_OBSTACLES))]
    pub count: u32,
    /// The shortest side of a rock, in units.
    #[schemars(range(min = 0.01, max = MAX_SIDE))]
    pub min_size: f64,
    /// The longest side of a rock, in units.
    #[schemars(range(min = 0.01, max = MAX_SIDE))]
    pub max_size: f64,
}

impl Default for RocksSpec {
    fn default() -> Self {
        Self { count: 10, min_size: 25.0, max_size: 80.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapSpec {
    /// A Moving AI .map file, found relative to the scenario. Give this or rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-refers" = Reference::File, "minLength" = 1))]
    pub file: Option<String>,
    /// The rows from the top down, all of one length. Give these or file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(inner(length(min = 1)))]
    pub rows: Option<Vec<String>>,
    /// The side of a cell, in units.
    #[serde(default = "MapSpec::default_cell")]
    #[schemars(range(min = 0.1, max = MAX_SIDE))]
    pub cell: f64,
}

impl MapSpec {
    pub(super) fn default_cell() -> f64 {
        16.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OrganismSpec {
    /// Its species' name.
    #[schemars(extend("x-refers" = Reference::Species))]
    pub species: String,
    /// Its centre, as x and y in units.
    #[schemars(with = "Pair")]
    pub at: Point,
    /// Where the traveller behaviour walks to, as x and y in units. Any behaviour may read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Pair>", extend("x-kinds" = ANIMALS))]
    pub goal: Option<Point>,
    /// Its age in ticks, which also decides its size. The default is a random adult age.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = MAX_AGE))]
    pub age: Option<u64>,
    /// The share of its energy store that it starts with. The default is its species' start_energy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.001, max = 1))]
    pub start_energy: Option<f64>,
    /// Ticks since the animal last bred. By default it has never bred, so it need not wait for breed_interval.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-kinds" = CONSUMERS))]
    pub bred_ago: Option<u64>,
    /// The starting contents of an animal's memory.
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    #[schemars(extend("x-kinds" = ANIMALS))]
    pub memory: serde_json::Map<String, serde_json::Value>,
    /// Its own values for genes of its species, by name. The other genes get their usual starting values.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub genes: BTreeMap<String, f64>,
    /// The animal's own radius, speed, sight, strength or camouflage, in place of its species'. Its young inherit them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("x-kinds" = ANIMALS))]
    pub traits: BTreeMap<String, f64>,
    /// Its brain's weights, in place of its species'.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_WEIGHTS), inner(range(min = -MAX_WEIGHT, max = MAX_WEIGHT)), extend("x-kinds" = ANIMALS))]
    pub weights: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TrailsSpec {
    /// Each node's name and its place, as x and y in units.
    #[schemars(with = "BTreeMap<String, Pair>")]
    pub nodes: BTreeMap<String, Point>,
    /// Straight links between nodes. None may cross a wall.
    #[schemars(length(max = 1_000_000))]
    pub links: Vec<LinkSpec>,
}

impl TrailsSpec {
    fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.links.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkSpec {
    /// The name of the node where it starts.
    pub from: String,
    /// The name of the node where it ends.
    pub to: String,
    /// The cost of following the link. Animals take the cheapest route. The default is its length.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = MAX_LINK_COST))]
    pub cost: Option<f64>,
    /// True lets the link be followed only from its start to its end.
    #[serde(default)]
    pub one_way: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("minProperties" = 2))]
pub(crate) struct EventSpec {
    /// The tick at whose start the event happens.
    #[schemars(range(min = 1))]
    pub tick: u64,
    /// Adds adults at random free places. If there is no room for all of them, it adds as many as fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub introduce: Option<IntroduceSpec>,
    /// Adds a wall. Plants under it are removed, and animals under it are moved aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub add_wall: Option<Area>,
    /// A rectangle to clear of all walls and rocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remove_wall: Option<Area>,
    /// A period in which plants grow more slowly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drought: Option<DroughtSpec>,
    /// Paints an area, with the keys of ground.areas. Organisms that cannot live on it are moved aside or removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<PatchSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct IntroduceSpec {
    /// The species' name.
    #[schemars(extend("x-refers" = Reference::Species))]
    pub species: String,
    /// How many adults to add.
    #[schemars(range(max = MAX_ORGANISMS))]
    pub count: u32,
    /// The rectangle to place them in. The default is the species' own area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DroughtSpec {
    /// How long it lasts, in ticks.
    #[schemars(range(min = 1))]
    pub ticks: u64,
    /// The share of their usual growth that plants keep.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub growth: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    /// False turns off hunger, eating, fighting, growth, ageing, birth and death.
    pub life_cycle: bool,
    /// Multiplies every plant's growth.
    #[schemars(range(min = 0, max = 100))]
    pub sunlight: f64,
    /// The most that one animal may remember, in bytes.
    #[schemars(range(min = 256, max = 16_777_216))]
    pub memory_limit: u32,
    /// The most steps that a script may take for one animal in one tick. A call or a loop iteration is one step.
    #[schemars(range(min = 100, max = 100_000_000))]
    pub script_budget: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { life_cycle: true, sunlight: 1.0, memory_limit: 65_536, script_budget: 100_000 }
    }
}
