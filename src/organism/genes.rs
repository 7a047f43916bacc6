//! Genes of a scenario's own: numbers that an animal is born with, and passes on.

use super::OptionalComponent;
use crate::hash::{HashState, StateHasher};
use crate::random::{Random, StreamKey};

/// Per species.
pub(crate) const MAX_GENES: usize = 256;
/// In magnitude.
pub(crate) const MAX_GENE_VALUE: f64 = 1e9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gene {
    pub name: String,
    /// Founders' values are uniform between these.
    pub start: [f64; 2],
    pub range: [f64; 2],
    /// If there are any, it takes only these.
    pub values: Vec<f64>,
    /// A standard deviation, or with `values` the chance of another.
    pub mutation: f64,
}

impl Gene {
    pub fn check(&self, value: f64) -> Result<f64, String> {
        let [min, max] = self.range;
        if !self.values.is_empty() && !self.values.contains(&value) {
            let values: Vec<String> = self.values.iter().take(20).map(f64::to_string).collect();
            Err(format!("{value} is not among the gene's values, {}", values.join(", ")))
        } else if (min..=max).contains(&value) {
            Ok(value)
        } else {
            Err(format!("{value} is outside the gene's range, {min} to {max}"))
        }
    }

    fn random_start(&self, random: &mut Random) -> f64 {
        let [min, max] = self.start;
        self.one_of_values(|value| (min..=max).contains(&value), random).unwrap_or_else(|| random.between(min, max))
    }

    fn mutated(&self, value: f64, random: &mut Random) -> f64 {
        if self.values.is_empty() {
            let stray = if self.mutation > 0.0 { self.mutation * random.normal() } else { 0.0 };
            (value + stray).clamp(self.range[0], self.range[1])
        } else if random.fraction() < self.mutation {
            self.one_of_values(|other| other != value, random).unwrap_or(value)
        } else {
            value
        }
    }

    fn one_of_values(&self, is_wanted: impl Fn(f64) -> bool, random: &mut Random) -> Option<f64> {
        let mut wanted = self.values.iter().copied().filter(|&value| is_wanted(value));
        let count = wanted.clone().count();
        wanted.nth(random.below(count))
    }
}

impl HashState for Gene {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { name, start, range, values, mutation } = self;
        hasher.add((name.as_str(), &start[..], &range[..], &values[..], mutation));
    }
}

/// An animal's values, in the order of its species' genes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Genes(pub Box<[f64]>);

impl Genes {
    /// `None` if the species has no genes. `given` fixes some by index, and the rest are random.
    pub fn for_founder(genes: &[Gene], given: &[(usize, f64)], key: StreamKey) -> Option<Self> {
        let mut random = genes.first().map(|_| key.stream())?;
        let mut values: Box<[f64]> = genes.iter().map(|gene| gene.random_start(&mut random)).collect();
        given.iter().for_each(|&(gene, value)| values[gene] = value);
        Some(Self(values))
    }

    /// A child's genes. With a `mate`, each comes from a random parent.
    pub fn for_child(&self, mate: Option<&Self>, genes: &[Gene], random: &mut Random) -> Self {
        let values = genes.iter().enumerate().map(|(at, gene)| {
            let from = mate.filter(|_| random.fraction() < 0.5).unwrap_or(self);
            gene.mutated(from.0[at], random)
        });
        Self(values.collect())
    }
}

impl OptionalComponent for Genes {
    const KEY: &str = "genes";
    type Stored = Box<[f64]>;

    fn stored(&self) -> Self::Stored {
        self.0.clone()
    }

    fn restored(stored: Self::Stored) -> Self {
        Self(stored)
    }

    fn heap_bytes(&self) -> usize {
        16 + size_of_val(&*self.0)
    }
}

impl HashState for Genes {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&*self.0);
    }
}
