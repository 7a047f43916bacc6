//! The traits, genes and weights that a scenario gives to single animals.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{KeyPath, key_path};
use crate::organism::{Individual, MAX_WEIGHT, MAX_WEIGHTS, Numbers, Species, Traits, heredity};
use crate::words::{find_name, unknown};

/// The maximum for one species.
pub(super) const MAX_INDIVIDUALS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct IndividualSpec {
    /// Its own radius, speed, sight, strength or camouflage, in place of its species'.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub traits: BTreeMap<String, f64>,
    /// Its own values for genes of its species, by name. The other genes get their usual starting values.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub genes: BTreeMap<String, f64>,
    /// Its brain's weights, in place of its species'.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_WEIGHTS), inner(range(min = -MAX_WEIGHT, max = MAX_WEIGHT)))]
    pub weights: Vec<f64>,
}

/// Values as they are written, for an individual or a listed organism.
pub(super) struct OwnValues<'a> {
    pub traits: &'a BTreeMap<String, f64>,
    pub genes: &'a BTreeMap<String, f64>,
    pub weights: &'a [f64],
}

fn trait_named(name: &str) -> Result<usize, String> {
    find_name(name, Traits::NAMES.into_iter()).ok_or_else(|| unknown("trait", name, Traits::NAMES))
}

impl OwnValues<'_> {
    /// Applies these values to `base`. `blame` is called with the path and cause of each error.
    pub fn over(&self, mut base: Individual, species: &Species, mut blame: impl FnMut(KeyPath, String)) -> Individual {
        for (name, &value) in self.genes {
            base.set_gene(species, name, value).unwrap_or_else(|cause| blame(key_path!("genes", name), cause));
        }
        for (name, &value) in self.traits {
            let mut values = base.traits(species).values();
            trait_named(name).map_or_else(|cause| blame(key_path!("traits", name), cause), |at| values[at] = value);
            base.traits = Some(Box::new(Traits::from_values(values)));
        }
        if !self.weights.is_empty() {
            let design = species.brain.as_ref().ok_or_else(|| "its species has no brain".to_owned());
            let brain = design.and_then(|design| design.with_weights(self.weights));
            base.brain = brain.map_err(|cause| blame(key_path!("weights"), cause)).ok();
        }
        base
    }
}

/// The name of each trait that a species with these `numbers` cannot have, and why.
pub(crate) fn traits_past_limits(traits: Traits, numbers: &Numbers) -> impl Iterator<Item = (&'static str, String)> {
    let pairs = traits.values().into_iter().zip(heredity::within_limits(traits, numbers).values());
    Traits::NAMES.into_iter().zip(pairs).filter(|(_, (given, limit))| given != limit).map(|(name, (given, limit))| {
        let side = if given > limit { "most" } else { "least" };
        (name, format!("in this species it can be at {side} {limit}, not {given}"))
    })
}

impl IndividualSpec {
    pub(super) fn resolved(&self, species: &Species, mut blame: impl FnMut(KeyPath, String)) -> Individual {
        let own = OwnValues { traits: &self.traits, genes: &self.genes, weights: &self.weights };
        let individual = own.over(Individual::default(), species, &mut blame);
        traits_past_limits(individual.traits(species), &species.numbers)
            .filter(|_| !self.traits.is_empty())
            .for_each(|(name, cause)| blame(key_path!("traits", name), cause));
        individual
    }

    /// All five traits, with those that it does not set taken from `numbers`.
    pub(super) fn all_traits(&self, numbers: &Numbers) -> Traits {
        let mut values = Traits::of(numbers).values();
        self.traits.iter().for_each(|(name, &value)| trait_named(name).into_iter().for_each(|at| values[at] = value));
        Traits::from_values(values)
    }

    /// Rescales its traits when its species' numbers change, as is done for a living animal.
    pub(super) fn rescale(&mut self, old: &Numbers, new: &Numbers) {
        if !self.traits.is_empty() {
            self.traits = heredity::rescale(self.all_traits(old), old, new).unlike(new);
        }
    }
}
