//! The organisms that a scenario places one by one.

use super::problem::{Problems, key_path};
use super::resolve::species_named;
use super::spec::{OrganismSpec, Spec};
use crate::geometry::Point;
use crate::organism::{Species, Table, Traits};
use crate::words::{find_name, unknown};

/// An organism to be placed. What is not given is left to its species and to chance.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub species: u16,
    pub at: Point,
    pub goal: Option<Point>,
    pub age: Option<u64>,
    pub start_energy: Option<f64>,
    pub bred_ago: Option<u64>,
    pub memory: Table,
    /// Each value after its gene's position.
    pub genes: Vec<(usize, f64)>,
    pub traits: Option<Box<Traits>>,
}

impl Placed {
    /// An adult.
    pub fn new(species: u16, at: Point) -> Self {
        let (memory, genes) = (Table::new(), Vec::new());
        Self { species, at, goal: None, age: None, start_energy: None, bred_ago: None, memory, genes, traits: None }
    }

    /// Those that it starts with, where `species` is its own.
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

    /// Gives it a value of one of the genes of `species`, its own, or says why not.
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
        let found = species_named(spec, &organism.species, || key_path!("organisms", index, "species"), problems);
        let Some((species, own)) = found.and_then(|at| Some((at, all.get(usize::from(at))?))) else { continue };
        let OrganismSpec { at, goal, age, start_energy, bred_ago, .. } = *organism;
        let memory = Table::from_json(&organism.memory);
        for (key, is_given) in [
            ("goal", goal.is_some()),
            ("bred_ago", bred_ago.is_some()),
            ("memory", !memory.is_empty()),
            ("traits", !organism.traits.is_empty()),
        ] {
            if is_given && own.is_plant() {
                problems.add(key_path!("organisms", index, key), "this does not apply to a plant");
            }
        }
        if let Err(cause) = memory.check(spec.rules.memory_limit) {
            problems.add(key_path!("organisms", index, "memory"), cause);
        }
        let mut placed = Placed { goal, age, start_energy, bred_ago, memory, ..Placed::new(species, at) };
        for (name, &value) in &organism.genes {
            if let Err(cause) = placed.set_gene(own, name, value) {
                problems.add(key_path!("organisms", index, "genes", name), cause);
            }
        }
        for (name, &value) in &organism.traits {
            if let Err(cause) = placed.set_trait(own, name, value) {
                problems.add(key_path!("organisms", index, "traits", name), cause);
            }
        }
        listed.push(placed);
    }
    listed
}
