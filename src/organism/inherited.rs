//! One number that a species' animals inherit, under a name such as `moth.shade` or `rabbit.speed`.

use super::{Species, Traits};
use crate::words::{find_name, unknown};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Inherited {
    pub species: usize,
    pub number: InheritedNumber,
}

/// An index into the species' genes, or into [`Traits::NAMES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InheritedNumber {
    Gene(usize),
    Trait(usize),
}

impl Inherited {
    /// Each species' genes, and then its traits.
    pub fn all(species: &[Species]) -> impl Iterator<Item = Self> {
        species.iter().enumerate().filter(|(_, one)| !one.is_plant()).flat_map(|(species, one)| {
            let genes = (0..one.genes.len()).map(InheritedNumber::Gene);
            let numbers = genes.chain((0..Traits::NAMES.len()).map(InheritedNumber::Trait));
            numbers.map(move |number| Self { species, number })
        })
    }

    pub fn name(self, all: &[Species]) -> String {
        let species = &all[self.species];
        match self.number {
            InheritedNumber::Gene(at) => format!("{}.{}", species.name, species.genes[at].name),
            InheritedNumber::Trait(at) => format!("{}.{}", species.name, Traits::NAMES[at]),
        }
    }

    pub fn named(species: &[Species], name: &str) -> Result<Self, String> {
        let owned: Vec<String> = Self::all(species).map(|one| one.name(species)).collect();
        let names = owned.iter().map(String::as_str);
        let found = find_name(name, names.clone()).and_then(|at| Self::all(species).nth(at));
        found.ok_or_else(|| unknown("gene or trait", name, names))
    }
}
