//! Lines of descent. Saves hold these types, so their serde names may not change.
//!
//! A child that has drifted far enough from its line's first member starts a line of its own. Most soon die out, so a
//! line is named only once it is common. Until then, its members count as those of its nearest named ancestor.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::organism::{Id, Identity};

/// Ids increase in the order in which lines arise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct LineId(pub(super) u64);

impl LineId {
    /// A species' founders, and those of their descendants who are in no other line.
    pub const STOCK: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    pub species: u16,
    pub(super) parent: LineId,
    /// Its first member, and the tick at which that was born or, for a founder, first gave birth.
    pub first: Id,
    pub arose: u64,
    /// The first member's [coordinates](super::genome::coordinates), cut to the traits once it can gain no members.
    pub(super) origin: Arc<[f32]>,
    /// Empty until it is common.
    pub name: Arc<str>,
    pub colour: [u8; 3],
    /// Its members at the last review, and the most at any.
    pub population: u32,
    pub peak: u32,
    /// Their mean traits when it last had any.
    pub traits: [f32; 5],
    pub ended: Option<u64>,
}

/// How many of a species were in a line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Share {
    pub species: u16,
    pub line: LineId,
    pub count: u32,
}

/// What has already been reported of a species, so that the story does not repeat it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Told {
    pub leader: LineId,
    pub sole_founder: Option<Id>,
    /// By trait.
    pub records: [f64; 4],
    pub generation: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lines {
    pub(super) all: BTreeMap<LineId, Line>,
    pub(super) last_id: LineId,
    /// By tick, thinned as the run goes on. The last is the latest review's.
    pub shares: Vec<(u64, Arc<[Share]>)>,
    /// The latest sentences, each with its tick.
    pub story: VecDeque<(u64, Arc<str>)>,
    /// By species.
    pub(super) told: BTreeMap<u16, Told>,
}

impl Line {
    pub(super) fn is_named(&self) -> bool {
        !self.name.is_empty()
    }
}

impl Lines {
    /// `None` for [`LineId::STOCK`].
    pub fn get(&self, id: LineId) -> Option<&Line> {
        self.all.get(&id)
    }

    /// In the order in which they arose, each with its nearest named ancestor.
    pub fn named(&self) -> impl Iterator<Item = (LineId, &Line, LineId)> {
        self.all
            .iter()
            .filter(|(_, line)| line.is_named())
            .map(|(&id, line)| (id, line, self.named_ancestor(line.parent)))
    }

    /// The line itself if it has a name, or else its nearest ancestor that has one.
    pub(super) fn named_ancestor(&self, mut id: LineId) -> LineId {
        while let Some(line) = self.get(id).filter(|line| !line.is_named()) {
            id = line.parent;
        }
        id
    }

    pub(super) fn origin(&self, id: LineId) -> &[f32] {
        self.get(id).map_or(&[], |line| &line.origin)
    }

    pub(super) fn branch(
        &mut self,
        parent: LineId,
        Identity { id: first, species }: Identity,
        arose: u64,
        origin: Arc<[f32]>,
    ) -> LineId {
        self.last_id.0 += 1;
        let (name, colour, traits) = Default::default();
        self.all.insert(
            self.last_id,
            Line { species, parent, first, arose, origin, name, colour, population: 0, peak: 0, traits, ended: None },
        );
        self.last_id
    }

    pub(super) fn has(&self, id: LineId) -> bool {
        id == LineId::STOCK || self.all.contains_key(&id)
    }

    /// Whether saved lines make sense in a world with so many species.
    pub(super) fn is_sound(&self, species: usize) -> bool {
        let is_sound = |(&id, line): (&LineId, &Line)| {
            line.parent < id && id <= self.last_id && self.has(line.parent) && usize::from(line.species) < species
        };
        let mut shares = self.shares.iter().flat_map(|(_, shares)| &**shares);
        self.last_id.0 < 1 << 53
            && self.all.iter().all(is_sound)
            && self.shares.is_sorted_by(|one, next| one.0 < next.0)
            && shares.all(|share| self.has(share.line) && usize::from(share.species) < species)
    }
}
