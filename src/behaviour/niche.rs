use std::sync::Arc;

use crate::organism::{Kind, Species, Table};

/// A species' place in the food web, and its params, precomputed for the senses.
#[derive(Clone, Debug)]
pub(crate) struct Niche {
    /// Scripts cache their copy by this pointer.
    pub params: Arc<Table>,
    pub eats_plants: bool,
    pub eats_animals: bool,
    /// For each other species, whether it eats this one.
    pub eaten_by: Vec<bool>,
    pub has_predators: bool,
    /// For each [`Kind`], which species are of it.
    pub of_kind: [Vec<bool>; Kind::ALL.len()],
}

impl Niche {
    pub fn of(index: usize, all: &[Species]) -> Self {
        let foods = || all.iter().zip(&all[index].eats).filter(|&(_, &eaten)| eaten);
        let eaten_by: Vec<bool> = all.iter().enumerate().map(|(at, other)| at != index && other.eats[index]).collect();
        Self {
            params: Arc::new(Table::from_json(&all[index].params)),
            eats_plants: foods().any(|(food, _)| food.is_plant()),
            eats_animals: foods().any(|(food, _)| !food.is_plant()),
            has_predators: eaten_by.contains(&true),
            eaten_by,
            of_kind: Kind::ALL.map(|kind| all.iter().map(|species| species.kind == kind).collect()),
        }
    }
}
