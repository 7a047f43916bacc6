//! What all organisms of one species share.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Art, Brain, BrainDesign, Gene, Layer, Numbers, Sprite, Traits};
use crate::geometry::{Rect, Square};
use crate::navigation::Navigation;
use crate::words::{find_sorted, unknown};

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
    /// Has a position, a memory, genes and shown values, but no hunger, health, ageing or breeding.
    Agent,
}

impl Kind {
    pub(crate) const ALL: [Self; 4] = [Self::Plant, Self::Herbivore, Self::Carnivore, Self::Agent];

    /// The word for it in scenarios and scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plant => "plant",
            Self::Herbivore => "herbivore",
            Self::Carnivore => "carnivore",
            Self::Agent => "agent",
        }
    }
}

/// A species that has been checked, with its defaults filled in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Species {
    pub name: String,
    /// The name, for events to hold without a copy.
    pub shared_name: Arc<str>,
    pub kind: Kind,
    pub count: u32,
    pub area: Option<Rect>,
    /// Empty for a plant, and for an agent that has none.
    pub behaviour: String,
    /// Its own, over the world's.
    pub params: serde_json::Map<String, serde_json::Value>,
    pub navigation: Navigation,
    /// For each species, whether this one eats it.
    pub eats: Vec<bool>,
    /// The indices of the fields that it eats.
    pub grazes: Vec<usize>,
    pub is_solid: bool,
    /// Sorted by name.
    pub genes: Vec<Gene>,
    pub brain: Option<BrainDesign>,
    /// Placed animals cycle through these.
    pub individuals: Vec<Individual>,
    /// The mutation rate of each trait. `numbers.mutation` is the largest of these.
    pub mutations: [f64; 5],
    pub colour: [u8; 3],
    pub sprite: Sprite,
    /// Drawn in place of the sprite.
    pub art: Option<Arc<Art>>,
    /// For each type of ground: an animal's pace on it, or a plant's fertility.
    pub by_ground: Vec<f64>,
    /// For each type of ground, the factor by which it weighs time spent there when it picks a way.
    pub ground_costs: Vec<f64>,
    pub numbers: Numbers,
}

/// What a placed animal has of its own. The rest is its species', or is drawn at random.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Individual {
    /// Pairs of a gene's index and its value. A later pair wins.
    pub genes: Vec<(usize, f64)>,
    pub traits: Option<Box<Traits>>,
    pub brain: Option<Brain>,
}

impl Individual {
    /// Its starting traits. `species` must be its own.
    pub fn traits(&self, species: &Species) -> Traits {
        self.traits.as_deref().copied().unwrap_or(Traits::of(&species.numbers))
    }

    /// `species` must be its own.
    pub fn set_gene(&mut self, species: &Species, name: &str, value: f64) -> Result<(), String> {
        let gene = species.known_gene(name)?;
        species.genes[gene].check(value).map(|value| self.genes.push((gene, value)))
    }
}

impl Species {
    /// The individual for one who is placed after `turn` others.
    pub fn individual(&self, turn: u64) -> Option<&Individual> {
        self.individuals.get(turn.checked_rem(self.individuals.len() as u64)? as usize)
    }

    /// That one's adult radius.
    pub fn radius_at_turn(&self, turn: u64) -> f64 {
        self.individual(turn).map_or(self.numbers.radius, |individual| individual.traits(self).radius)
    }

    pub fn is_plant(&self) -> bool {
        self.kind == Kind::Plant
    }

    /// False for an agent, whatever the scenario's rules say.
    #[inline]
    pub fn has_life_cycle(&self) -> bool {
        self.kind != Kind::Agent
    }

    /// Whether its animals can come to differ in what they inherit.
    pub fn evolves(&self) -> bool {
        let brains_vary = self.brain.as_ref().is_some_and(|brain| brain.mutation > 0.0 || brain.start.is_none());
        self.has_life_cycle()
            && (brains_vary || self.numbers.mutation > 0.0 || self.genes.iter().any(|gene| gene.mutation > 0.0))
    }

    /// Whether it is an agent with no behaviour.
    pub fn is_passive(&self) -> bool {
        self.layer() == Layer::Passive
    }

    /// The layer of its living members.
    #[inline]
    pub fn layer(&self) -> Layer {
        match self.kind {
            Kind::Plant => Layer::Plants,
            Kind::Agent if self.behaviour.is_empty() => Layer::Passive,
            _ => Layer::Animals,
        }
    }

    /// What of a `body` must be clear of walls and edges. One that neither walks nor collides needs only its centre.
    #[inline]
    pub fn footprint(&self, body: Square) -> Square {
        if !self.is_solid && self.is_passive() { Square { radius: 0.0, ..body } } else { body }
    }

    /// The index of the gene with exactly this name.
    #[inline]
    pub fn gene_named(&self, name: &str) -> Option<usize> {
        self.genes.binary_search_by(|gene| gene.name.as_str().cmp(name)).ok()
    }

    /// As [`Self::gene_named`], with an error message.
    pub fn known_gene(&self, name: &str) -> Result<usize, String> {
        self.gene_named(name).ok_or_else(|| unknown("gene", name, self.genes.iter().map(|gene| gene.name.as_str())))
    }

    /// Whether its behaviour is a script file and not a registered name.
    pub fn is_scripted(&self) -> bool {
        is_script_name(&self.behaviour)
    }
}

#[inline]
pub(crate) fn species_named(all: &[Species], name: &str) -> Result<usize, String> {
    find_sorted("species", name, all, |species| &species.name)
}

pub(crate) fn is_script_name(name: &str) -> bool {
    script_stem(name).is_some()
}

/// A script's name without its `.luau` or `.lua`, and any `.txt` that Notepad has added.
pub(crate) fn script_stem(name: &str) -> Option<&str> {
    [".luau", ".lua", ".luau.txt", ".lua.txt"].into_iter().find_map(|ending| {
        let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(stem)
    })
}
