//! Taking a creature from a living world.

use super::api::Simulation;
use super::persist::individual;
use crate::Error;
use crate::organism::{Id, Table, species_named, weight_count};
use crate::scenario::{Bundle, Creature, Declares};

/// The limits on the individuals that are sampled from a species, and on their total of brain weights.
const SAMPLE_SIZE: usize = 50;
const SAMPLE_WEIGHTS: usize = 500_000;

impl Creature {
    /// A species of `world`, with an even sample of up to 50 of its living.
    ///
    /// # Errors
    /// If there is no such species, its script requires a module that is missing, or it would be over 16 MB.
    pub fn of_species(world: &Simulation, species: &str) -> Result<Self, Error> {
        let index = species_named(&world.scenario().species, species).map_err(Error::refused)?;
        let living = Vec::from_iter(world.animals().filter(|animal| animal.species_index() == index));
        let weights = world.scenario().species[index].brain.as_ref().map_or(1, |brain| weight_count(&brain.layers));
        let size = living.len().min(SAMPLE_SIZE).min(SAMPLE_WEIGHTS / weights);
        let sample = (size > 0).then(|| (0..size).map(|nth| individual(&living[nth * living.len() / size])).collect());
        Self::leaving(world.scenario(), index, sample, format!("Kept {}.", origin(world)))
    }

    /// One living organism of `world`. Every organism placed from it has the same traits, genes and brain.
    ///
    /// # Errors
    /// If no living organism has this id, and otherwise as for [`Creature::of_species`].
    pub fn of_organism(world: &Simulation, id: Id) -> Result<Self, Error> {
        let organism = world.organism(id).ok_or_else(|| Error::refused(format!("there is no living organism {id}")))?;
        let description = format!("Number {id}, of generation {}, kept {}.", organism.generation(), origin(world));
        Self::leaving(world.scenario(), organism.species_index(), Some(vec![individual(&organism)]), description)
    }
}

fn origin(world: &Simulation) -> String {
    format!("from {} at tick {}", crate::words::clipped(world.scenario().name(), 100), world.tick())
}

impl Declares for Bundle {
    fn declarations(self) -> Result<Table, Error> {
        crate::script::declarations(self)
    }
}
