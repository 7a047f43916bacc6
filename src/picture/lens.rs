//! What a watcher has chosen to see.

use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lens {
    /// The names of the fields that are switched off.
    pub hidden: BTreeSet<String>,
    /// What colours the animals, in place of their species and their tints.
    pub colour_by: Option<Attribute>,
}

/// Something that differs from animal to animal, by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attribute {
    Gene(String),
    Shown(String),
}

impl Attribute {
    pub fn name(&self) -> &str {
        let (Self::Gene(name) | Self::Shown(name)) = self;
        name
    }
}
