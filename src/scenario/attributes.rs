//! What a key can declare beyond its type and range, as in `#[schemars(extend("x-live" = false))]`.

use serde::{Deserialize, Serialize};

use crate::organism::Kind;

// Groups for `x-kinds`. A new kind joins those whose keys it has.
pub(super) const PLANTS: &[Kind] = &[Kind::Plant];
pub(super) const ANIMALS: &[Kind] = &[Kind::Herbivore, Kind::Carnivore, Kind::Agent];
/// The animals that eat and breed.
pub(super) const CONSUMERS: &[Kind] = &[Kind::Herbivore, Kind::Carnivore];

/// Each is written in kebab case after `x-`. A misspelt one panics when the first scenario is read.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Attributes {
    /// False if neither the key nor anything under it can change in a running world.
    pub live: Option<bool>,
    /// False if a running world cannot add or remove this map's entries, apart from `built_in_names`.
    pub live_names: Option<bool>,
    /// The entries that this map has even when the scenario does not write them.
    pub built_in_names: Vec<String>,
    /// For a key of a species or of a listed organism, the kinds that have it. The default is all.
    pub kinds: Option<Vec<Kind>>,
    /// For a species' number, its default for each of [`Kind::ALL`]. A kind with none does not have the key.
    pub defaults: Option<Vec<Option<f64>>>,
    /// Whether this number defaults to 0 in a species with no `hunger`.
    pub upkeep: bool,
    /// What its text refers to, or each text in its list.
    pub refers: Option<Reference>,
    /// Whether removing what this key refers to also removes the object that holds the key. Required keys always do.
    pub essential: bool,
    /// Whether its object may leave out required keys when this one is given.
    pub supplies_keys: bool,
    /// Whether it has no effect on a run.
    pub cosmetic: bool,
    /// Its slider's position in the window. A species' sliders that have no position are in a collapsed section.
    pub slider_order: Option<u32>,
    /// Where its slider ends, unless the value is larger. The default is a multiple of the key's default.
    pub slider_max: Option<f64>,
}

/// What a text refers to. References are checked, follow a renaming, and are removed with their target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reference {
    Species,
    SpeciesOrField,
    /// As in `fox.energy.sum`.
    Measure,
    /// As in `species.fox.speed`.
    Setting,
    /// A file, which is copied when the scenario is saved elsewhere.
    File,
    /// Text in params or a memory, which only a script can interpret.
    Unknown,
}
