//! A species: every number with its meaning, range and default, stated once.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::looks::Sprite;
use super::spec::{Area, MOST_ORGANISMS};
use crate::geometry::Rect;
use crate::hash::{HashState, StateHasher};
use crate::navigation::{LONGEST_SIDE, Navigation, SMALLEST_RADIUS};

/// What sort of organism a species is. It picks the species' defaults; `eats` decides its diet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Stands still, grows in the light and seeds.
    Plant,
    /// Eats plants, unless its species says otherwise.
    Herbivore,
    /// Eats herbivores, unless its species says otherwise.
    Carnivore,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Plant, Self::Herbivore, Self::Carnivore];

    /// Deriving this would make schemars part of the public interface.
    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Self::ALL.map(Self::name) })
    }

    /// The word for it in scenarios and scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plant => "plant",
            Self::Herbivore => "herbivore",
            Self::Carnivore => "carnivore",
        }
    }
}

/// A number's default for one kind, or `-` where it does not apply.
macro_rules! default {
    (-) => {
        None::<f64>
    };
    ($value:literal) => {
        Some($value as f64)
    };
}

macro_rules! numbers {
    ($($(#[doc = $doc:literal])+ $name:ident: $min:expr, $max:expr => [$plant:tt $herbivore:tt $carnivore:tt];)+) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct SpeciesSpec {
            /// What sort of organism it is. This picks the other defaults.
            #[schemars(schema_with = "Kind::schema")]
            pub kind: Kind,
            /// How many adults start, placed at random on free ground.
            #[serde(default)]
            #[schemars(range(max = MOST_ORGANISMS))]
            pub count: u32,
            /// Where they start. The default is anywhere.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub area: Option<Area>,
            /// A built-in behaviour's name or a .luau file. The default is grazer for herbivores and hunter for carnivores.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub behaviour: Option<String>,
            /// Any values for its behaviour to read.
            #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
            pub params: serde_json::Map<String, serde_json::Value>,
            /// How it finds its way. The default is auto.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub navigation: Option<Navigation>,
            /// The species that it eats. The default is all plants for a herbivore and all herbivores for a carnivore.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub eats: Option<Vec<String>>,
            /// Its colour, such as "#c87533" or "orange". The default suits its sprite.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub colour: Option<String>,
            /// Its picture. The default is the one in its name, or else the next unused for its kind.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub sprite: Option<Sprite>,
            $(
                $(#[doc = $doc])+
                #[serde(skip_serializing_if = "Option::is_none")]
                #[schemars(range(min = $min, max = $max))]
                #[schemars(extend("x-defaults" = [default!($plant), default!($herbivore), default!($carnivore)]))]
                pub $name: Option<f64>,
            )+
        }

        /// A species' numbers with the defaults filled in. Those that do not apply to its kind are 0.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        pub(crate) struct Numbers {
            $(pub $name: f64,)+
        }

        /// By key, in the order of the table.
        impl HashState for Numbers {
            fn hash_state(&self, hasher: &mut StateHasher) {
                $(hasher.add((stringify!($name), self.$name));)+
            }
        }

        impl SpeciesSpec {
            /// Its numbers. `misplaced` is told of each that was given but does not apply to its kind.
            pub(super) fn numbers(&self, mut misplaced: impl FnMut(&'static str)) -> Numbers {
                let mut pick = |name, given: Option<f64>, defaults: [Option<f64>; 3]| {
                    let default = defaults[self.kind as usize];
                    if given.is_some() && default.is_none() {
                        misplaced(name);
                    }
                    default.map_or(0.0, |default| given.unwrap_or(default))
                };
                Numbers { $($name: pick(stringify!($name), self.$name, [default!($plant), default!($herbivore), default!($carnivore)]),)+ }
            }
        }
    };
}

/// The most camouflage that an animal can have.
pub(crate) const BEST_CAMOUFLAGE: f64 = 0.95;
/// The highest speed, in units a tick.
pub(crate) const FASTEST: f64 = 10_000.0;
/// The longest sight, in units.
pub(crate) const LONGEST_SIGHT: f64 = 2.0 * LONGEST_SIDE;
/// The most health that a blow can take.
pub(crate) const STRONGEST: f64 = 1e6;
/// The largest radius, in units.
pub(crate) const LARGEST_RADIUS: f64 = 100_000.0;

// name: least, most => [plant herbivore carnivore]
numbers! {
    /// Half the side of an adult's square body, in units.
    radius: SMALLEST_RADIUS, LARGEST_RADIUS => [6 5 7];
    /// The most units that it covers in a tick.
    speed: 0, FASTEST => [- 2 2.35];
    /// How far it sees, in units.
    sight: 0, LONGEST_SIGHT => [- 90 130];
    /// The health that an adult's blow takes.
    strength: 0, STRONGEST => [- 2 12];
    /// The share by which it shortens others' sight of it while still. Half of that holds while it moves.
    camouflage: 0, BEST_CAMOUFLAGE => [- 0 0];
    /// How far a child's radius, speed, sight, strength and camouflage stray from its parent's, as a standard deviation of their share.
    mutation: 0, 0.3 => [- 0 0];
    /// The widest gap across which it bites or strikes, in units.
    reach: 0, 1e4 => [- 3 4];
    /// The most energy that it holds.
    energy: 0.001, 1e9 => [30 100 240];
    /// The share of that energy that a placed organism starts with.
    start_energy: 0.001, 1 => [0.7 0.7 0.7];
    /// Energy burnt a tick at rest, at a radius of 5. This and the other costs of a body grow with its radius.
    metabolism: 0, 1e6 => [- 0.03 0.12];
    /// Energy burnt a tick for each unit of its top speed, used or not.
    speed_cost: 0, 1e6 => [- 0.004 0.004];
    /// Energy burnt by a step, times the square of the step's length.
    move_cost: 0, 1e6 => [- 0.012 0.01];
    /// Energy burnt a tick for each unit of sight, whatever its radius.
    sight_cost: 0, 1e6 => [- 0.0001 0.0001];
    /// Energy burnt a tick for each point of strength.
    strength_cost: 0, 1e6 => [- 0.0005 0.0005];
    /// Energy burnt a tick at a camouflage of 1.
    camouflage_cost: 0, 1e6 => [- 0.03 0.03];
    /// The most energy that it eats in a tick.
    bite: 0, 1e9 => [- 0.8 1.5];
    /// An unhurt adult's health.
    health: 0.001, 1e9 => [- 100 200];
    /// Health regained a tick.
    healing: 0, 1e9 => [- 0.2 0.2];
    /// Energy burnt for each point of health regained.
    healing_cost: 0, 1e6 => [- 0.1 0.1];
    /// The share of a blow that defending turns aside.
    defence: 0, 1 => [- 0.6 0.6];
    /// Ticks from birth to adult size, given room.
    maturity: 0, 1e9 => [300 250 700];
    /// Ticks that it lives on average. Each organism's own span is within a quarter of this.
    lifespan: 1, 1e12 => [6000 4000 9000];
    /// The share of its energy store that it needs in order to breed.
    breed_energy: 0, 1 => [- 0.7 0.8];
    /// The share of a full store that passes from parent to child or seed.
    breed_cost: 0.001, 1 => [0.1 0.3 0.35];
    /// The least ticks between an animal's births, or the average between an ungrazed plant's seeds.
    breed_interval: 1, 1e12 => [250 250 1000];
    /// The energy in an adult's carcass.
    meat: 0, 1e9 => [- 70 120];
    /// Ticks that a carcass takes to rot away.
    rot: 1, 1e9 => [- 600 600];
    /// Energy gained a tick in full light.
    growth: 0, 1e6 => [0.05 - -];
    /// How far it feels the shade of other plants, in units.
    shade: 0, 1e4 => [55 - -];
    /// The share of full light that a seed needs to take root. Below half of this, a plant withers.
    light_need: 0, 1 => [0.55 - -];
    /// The share of its energy store that is out of reach of grazers. At 0, grazing can kill it.
    roots: 0, 1 => [0.15 - -];
    /// The furthest that its seeds fall beyond its edge, in units.
    seed_range: 0, LONGEST_SIDE => [100 - -];
}

/// A species that has been checked, with its defaults filled in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Species {
    pub name: String,
    pub kind: Kind,
    pub count: u32,
    pub area: Option<Rect>,
    /// Empty for a plant.
    pub behaviour: String,
    pub params: serde_json::Map<String, serde_json::Value>,
    pub navigation: Navigation,
    /// For each species, whether this one eats it.
    pub eats: Vec<bool>,
    pub colour: [u8; 3],
    pub sprite: Sprite,
    pub numbers: Numbers,
}

impl Species {
    pub fn is_plant(&self) -> bool {
        self.kind == Kind::Plant
    }

    /// Whether its behaviour is a script file and not a registered name.
    pub fn is_scripted(&self) -> bool {
        is_script_name(&self.behaviour)
    }
}

pub(crate) fn is_script_name(name: &str) -> bool {
    script_stem(name).is_some()
}

/// A script's name without its `.luau` or `.lua`, or the `.txt` that Notepad adds after that unasked.
pub(crate) fn script_stem(name: &str) -> Option<&str> {
    [".luau", ".lua", ".luau.txt", ".lua.txt"].into_iter().find_map(|ending| {
        let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(stem)
    })
}
