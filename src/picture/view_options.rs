use std::collections::BTreeSet;

use crate::Point;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ViewOptions {
    /// Fields' names.
    pub hidden: BTreeSet<String>,
    /// Overrides species' colours and tints.
    pub colour_by: Option<Attribute>,
    pub hides_links: bool,
    /// The place whose cells the inspector shows.
    pub inspected: Option<Point>,
}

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
