//! How many of each species a scenario starts with: its count, and those that it lists.

use super::renaming::renumber_controls;
use super::spec::{OrganismSpec, Spec};
use super::{Scenario, key_path};
use crate::geometry::Point;
use crate::organism::species_named;
use crate::words::same_key;

impl OrganismSpec {
    pub fn adult(species: &str, at: Point) -> Self {
        let (species, memory, genes, traits) = (species.to_owned(), Default::default(), Default::default(), [].into());
        Self {
            species,
            at,
            goal: None,
            age: None,
            start_energy: None,
            bred_ago: None,
            memory,
            genes,
            traits,
            weights: Vec::new(),
        }
    }

    /// Whether it has only a position, like those that the window's brush lists.
    pub(super) fn is_plain(&self) -> bool {
        *self == Self::adult(&self.species, self.at)
    }
}

impl Spec {
    /// `kept` has a flag for each listed organism.
    pub fn retain_organisms(&mut self, kept: &[bool]) {
        if !kept.contains(&false) {
            return;
        }
        let mut each = kept.iter();
        self.organisms.retain(|_| each.next() == Some(&true));
        renumber_controls(self, &key_path!("organisms"), kept);
    }
}

impl Scenario {
    /// Each species' count plus its listed organisms.
    pub(crate) fn starting_counts(&self) -> Vec<u32> {
        self.starting_counts_of(|_| true)
    }

    /// If `path` is that of a species' count, that count plus its listed organisms that have only a position.
    pub(crate) fn starting_count_at(&self, path: &str) -> Option<u32> {
        let (top, (name, key)) = path.split_once('.').and_then(|(top, rest)| Some((top, rest.rsplit_once('.')?)))?;
        let species =
            species_named(&self.species, name).ok().filter(|_| same_key(top, "species") && same_key(key, "count"));
        species.map(|at| self.starting_counts_of(OrganismSpec::is_plain)[at])
    }

    /// Counts only the listed organisms that are `included`.
    fn starting_counts_of(&self, included: fn(&OrganismSpec) -> bool) -> Vec<u32> {
        let mut counts = Vec::from_iter(self.species.iter().map(|species| species.count));
        let listed = self.placed.iter().zip(self.spec.organisms.iter()).filter(|(_, organism)| included(organism));
        listed.for_each(|(placed, _)| counts[usize::from(placed.species)] += 1);
        counts
    }

    /// Sets each species' starting total: its count plus its listed organisms that are `included`. If the list
    /// alone has too many, it is thinned evenly, starting with those that have only a position.
    pub(super) fn spec_starting_with(&self, counts: &[(usize, u32)], included: fn(&OrganismSpec) -> bool) -> Spec {
        let (mut spec, mut kept) = (Spec::clone(&self.spec), vec![true; self.placed.len()]);
        for &(species, number) in counts {
            let is_own = |&at: &usize| usize::from(self.placed[at].species) == species && included(&spec.organisms[at]);
            let (plain, others): (Vec<_>, Vec<_>) =
                (0..kept.len()).filter(is_own).partition(|&at| spec.organisms[at].is_plain());
            let mut left = u64::from(number);
            for group in [others, plain] {
                let (all, staying) = (group.len() as u64, left.min(group.len() as u64));
                (0..).zip(group).for_each(|(nth, at)| kept[at] = (nth + 1) * staying / all > nth * staying / all);
                left -= staying;
            }
            spec.species.values_mut().nth(species).into_iter().for_each(|species| species.count = left as u32);
        }
        spec.retain_organisms(&kept);
        spec
    }
}
