//! A [`Filter`] that outlasts its tick. Saves hold it, so no name here may change.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::filter::Filter;
use crate::hash::{HashState, StateHasher};
use crate::organism::Kind;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OwnedFilter {
    Any,
    Animal,
    Kind(Kind),
    Species(SmolStr),
    Kin,
    Food,
    Threat,
    Carcass,
}

impl OwnedFilter {
    pub fn of(filter: Filter) -> Self {
        match filter {
            Filter::Any => Self::Any,
            Filter::Animal => Self::Animal,
            Filter::Kind(kind) => Self::Kind(kind),
            Filter::Species(name) => Self::Species(name.into()),
            Filter::Kin => Self::Kin,
            Filter::Food => Self::Food,
            Filter::Threat => Self::Threat,
            Filter::Carcass => Self::Carcass,
        }
    }

    #[inline]
    pub fn filter(&self) -> Filter<'_> {
        match self {
            Self::Any => Filter::Any,
            Self::Animal => Filter::Animal,
            Self::Kind(kind) => Filter::Kind(*kind),
            Self::Species(name) => Filter::Species(name),
            Self::Kin => Filter::Kin,
            Self::Food => Filter::Food,
            Self::Threat => Filter::Threat,
            Self::Carcass => Filter::Carcass,
        }
    }
}

impl HashState for OwnedFilter {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Any => hasher.add("any"),
            Self::Animal => hasher.add("animal"),
            Self::Kind(kind) => hasher.add(("kind", kind.name())),
            Self::Species(name) => hasher.add(("species", name.as_str())),
            Self::Kin => hasher.add("kin"),
            Self::Food => hasher.add("food"),
            Self::Threat => hasher.add("threat"),
            Self::Carcass => hasher.add("carcass"),
        }
    }
}
