//! The organisms that a scenario places one by one.

use super::problem::{Problems, key_path};
use super::spec::{OrganismSpec, Spec};
use crate::geometry::Point;
use crate::organism::{Brain, Species, Table, Traits, species_named};
use crate::words::{find_name, unknown};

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
    /// Pairs of a gene's index and its value.
    pub genes: Vec<(usize, f64)>,
    pub traits: Option<Box<Traits>>,
    pub brain: Option<Brain>,
}

impl Placed {
    /// An adult.
    pub fn new(species: u16, at: Point) -> Self {
        let (memory, genes) = (Table::new(), Vec::new());
        Self {
            species,
            at,
            goal: None,
            age: None,
            start_energy: None,
            bred_ago: None,
            memory,
            genes,
            traits: None,
            brain: None,
        }
    }

    /// Its starting traits. `species` must be its own.
    pub fn traits(&self, species: &Species) -> Traits {
        self.traits.as_deref().copied().unwrap_or(Traits::of(&species.numbers))
    }

    fn set_trait(&mut self, species: &Species, name: &str, value: f64) -> Result<(), String> {
        let at = find_name(name, Traits::NAMES.into_iter()).ok_or_else(|| unknown("trait", name, Traits::NAMES))?;
        let mut values = self.traits(species).values();
        values[at] = value;
        self.traits = Some(Box::new(Traits::from_values(values)));
        Ok(())
    }

    /// Sets one of its genes. `species` must be its own.
    pub fn set_gene(&mut self, species: &Species, name: &str, value: f64) -> Result<(), String> {
        let gene = species.known_gene(name)?;
        species.genes[gene].check(value).map(|value| self.genes.push((gene, value)))
    }
}

pub(super) fn organisms(spec: &Spec, all: &[Species], problems: &mut Problems) -> Vec<Placed> {
    let mut listed = Vec::new();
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
        let mut placed = Placed { goal, age, start_energy, bred_ago, memory, ..Placed::new(species, at) };
        for (name, &value) in &organism.genes {
            if let Err(cause) = placed.set_gene(own, name, value) {
                spec.blame_organism(index, key_path!("genes", name), cause, problems);
            }
        }
        for (name, &value) in &organism.traits {
            if let Err(cause) = placed.set_trait(own, name, value) {
                problems.add(key_path!("organisms", index, "traits", name), cause);
            }
        }
        if !organism.weights.is_empty() {
            let design = own.brain.as_ref().ok_or_else(|| "its species has no brain".to_owned());
            let brain = design.and_then(|design| design.with_weights(&organism.weights));
            placed.brain = brain.map_err(|cause| problems.add(key_path!("organisms", index, "weights"), cause)).ok();
        }
        listed.push(placed);
    }
    listed
}
