use super::Environment;
use crate::organism::{Kind, Layer, species_named};
use crate::scenario::limits::MAX_SPECIES;

/// Which of the things in sight are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter<'a> {
    /// Every plant, animal and carcass.
    Any,
    /// Every living animal or agent.
    Animal,
    /// The living of one kind.
    Kind(Kind),
    /// The living of the species with this name. An unknown name is a fault.
    Species(&'a str),
    /// The living of its own species.
    Kin,
    /// What its species eats: plants, living prey and their carcasses.
    Food,
    /// Living animals of other species that eat its own.
    Threat,
    /// Every carcass.
    Carcass,
}

/// A filter, resolved for one observer.
#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    pub layers: [bool; Layer::ALL.len()],
    /// A mask by species, so that testing a body needs no branch.
    pub species: &'a [bool],
}

static EVERY_SPECIES: [bool; MAX_SPECIES] = [true; MAX_SPECIES];

fn only_species(index: usize) -> &'static [bool] {
    static MIDDLE_MARKED: [bool; 2 * MAX_SPECIES] = {
        let mut marks = [false; 2 * MAX_SPECIES];
        marks[MAX_SPECIES] = true;
        marks
    };
    &MIDDLE_MARKED[MAX_SPECIES - index..]
}

impl Selection<'_> {
    pub const NOTHING: Self = Self { layers: [false; Layer::ALL.len()], species: &[] };
}

impl Filter<'_> {
    /// `own` is the observer's species. An unknown name is an error.
    #[inline(always)]
    pub(super) fn selection<'a>(self, own: usize, environment: &Environment<'a>) -> Result<Selection<'a>, String> {
        let (all, niche) = (environment.species, &environment.niches[own]);
        let living = |kind: Kind| [kind == Kind::Plant, kind != Kind::Plant, false, kind == Kind::Agent];
        let (layers, species): (_, &[bool]) = match self {
            Self::Any => ([true; 4], &EVERY_SPECIES),
            Self::Animal => ([false, true, false, true], &EVERY_SPECIES),
            Self::Carcass => ([false, false, true, false], &EVERY_SPECIES),
            Self::Kind(kind) => (living(kind), &niche.of_kind[kind as usize]),
            Self::Kin => ([false, true, false, false], only_species(own)),
            Self::Food => ([niche.eats_plants, niche.eats_animals, niche.eats_animals, false], &all[own].eats),
            Self::Threat => ([false, niche.has_predators, false, false], &niche.eaten_by),
            Self::Species(name) => {
                let index = species_named(all, name)?;
                (Layer::ALL.map(|layer| layer == all[index].layer()), only_species(index))
            }
        };
        Ok(Selection { layers, species })
    }
}
