use std::collections::BTreeSet;

use crate::tooling::{LineId, Traits};
use crate::words::same_key;
use crate::{Point, Scenario};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ViewOptions {
    /// Fields' names.
    pub hidden: BTreeSet<String>,
    /// Overrides species' colours and tints.
    pub colour_by: Option<Attribute>,
    /// The line whose members are ringed, with its species.
    pub marked_line: Option<(usize, LineId)>,
    pub hides_links: bool,
    pub hides_drawings: bool,
    /// The place whose cells the inspector shows.
    pub inspected: Option<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attribute {
    Line,
    Founder,
    /// An index into [`Traits::NAMES`].
    Trait(usize),
    Gene(String),
    Shown(String),
}

impl ViewOptions {
    /// Those that a scenario opens with.
    pub fn of(scenario: &Scenario) -> Self {
        let named = |name: &str| {
            Attribute::gene(name, scenario).or(Attribute::built_in(name)).unwrap_or(Attribute::Shown(name.to_owned()))
        };
        Self { colour_by: scenario.spec.colour_by.as_deref().map(str::trim).map(named), ..Self::default() }
    }
}

impl Attribute {
    pub fn gene(name: &str, scenario: &Scenario) -> Option<Self> {
        scenario.species.iter().any(|species| species.gene_named(name).is_some()).then(|| Self::Gene(name.to_owned()))
    }

    /// Those that every animal has.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        [Self::Line, Self::Founder].into_iter().chain((0..Traits::NAMES.len()).map(Self::Trait))
    }

    pub fn built_in(name: &str) -> Option<Self> {
        Self::all_built_in().find(|it| same_key(it.name(), name))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Line => "line",
            Self::Founder => "founder",
            Self::Trait(at) => Traits::NAMES[*at],
            Self::Gene(name) | Self::Shown(name) => name,
        }
    }
}
