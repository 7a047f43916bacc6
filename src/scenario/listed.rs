//! The organisms that a scenario places one by one.

use super::individuals::OwnValues;
use super::problem::{Problems, key_path};
use super::spec::{OrganismSpec, Spec};
use crate::geometry::Point;
use crate::organism::{Individual, Species, Table, species_named};

/// An organism to be placed. Values that are not given come from its species, or are drawn at random.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub species: u16,
    pub at: Point,
    pub goal: Option<Point>,
    pub age: Option<u64>,
    pub start_energy: Option<f64>,
    pub bred_ago: Option<u64>,
    pub memory: Table,
    pub individual: Individual,
}

impl Placed {
    /// An adult with only its species' defaults.
    pub fn plain(species: u16, at: Point) -> Self {
        let (memory, individual) = Default::default();
        Self { species, at, goal: None, age: None, start_energy: None, bred_ago: None, memory, individual }
    }

    /// An adult that takes its species' next individual, given that `turn` others have been placed before it.
    pub fn new(all: &[Species], species: u16, turn: u64, at: Point) -> Self {
        let individual = all[usize::from(species)].individual(turn).cloned().unwrap_or_default();
        Self { individual, ..Self::plain(species, at) }
    }
}

pub(super) fn organisms(spec: &Spec, all: &[Species], problems: &mut Problems) -> Vec<Placed> {
    let (mut listed, mut turns) = (Vec::new(), vec![0; all.len()]);
    for (index, organism) in spec.organisms.iter().enumerate() {
        if problems.is_full() {
            break;
        }
        let Ok((species, own)) = species_named(all, &organism.species).map(|at| (at as u16, &all[at])) else {
            continue;
        };
        let OrganismSpec { at, goal, age, start_energy, bred_ago, .. } = *organism;
        let memory = Table::from_json(&organism.memory);
        if let Err(cause) = memory.check(spec.rules.memory_limit) {
            spec.blame_organism(index, key_path!("memory"), cause, problems);
        }
        let plain = Placed::new(all, species, turns[usize::from(species)], at);
        let values = OwnValues { traits: &organism.traits, genes: &organism.genes, weights: &organism.weights };
        let individual =
            values.over(plain.individual, own, |keys, cause| spec.blame_organism(index, keys, cause, problems));
        listed.push(Placed { goal, age, start_energy, bred_ago, memory, individual, ..plain });
        turns[usize::from(species)] += 1;
    }
    listed
}
