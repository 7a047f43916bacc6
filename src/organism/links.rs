//! Links between organisms. A link has no direction, and both of its ends hold it.

use std::collections::BTreeSet;

use smol_str::SmolStr;

use super::{Id, OptionalComponent};
use crate::hash::{HashState, StateHasher};

/// In a whole world.
pub(crate) const MAX_LINKS: usize = 10_000_000;

/// The other ends, by link name. The names are sorted, an unnamed link has the empty name, and no set is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links(Vec<(SmolStr, BTreeSet<Id>)>);

impl Links {
    fn place_of(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(held, _)| held.as_str().cmp(name))
    }

    /// Whether the link is new.
    pub fn add(&mut self, other: Id, name: &str) -> bool {
        let at = self.place_of(name).unwrap_or_else(|at| {
            self.0.reserve_exact(1);
            self.0.insert(at, (name.into(), BTreeSet::new()));
            at
        });
        self.0[at].1.insert(other)
    }

    /// Removes the link of this name, or with no name every link to `other`. Returns how many there were.
    pub fn remove(&mut self, other: Id, name: Option<&str>) -> usize {
        let places = name.map_or(0..self.0.len(), |name| self.place_of(name).map_or(0..0, |at| at..at + 1));
        let mut removed = 0;
        self.0
            .extract_if(places, |(_, others)| {
                removed += usize::from(others.remove(&other));
                others.is_empty()
            })
            .for_each(drop);
        removed
    }

    pub fn has(&self, other: Id, name: &str) -> bool {
        self.place_of(name).is_ok_and(|at| self.0[at].1.contains(&other))
    }

    /// The other ends of the links of this name, or of all, once each and in order of id.
    pub fn others(&self, name: Option<&str>) -> Vec<Id> {
        if let Some(name) = name {
            return self.place_of(name).map_or_else(|_| Vec::new(), |at| self.0[at].1.iter().copied().collect());
        }
        let mut others = Vec::from_iter(self.all().map(|(other, _)| other));
        // This sort merges runs that are already in order.
        others.sort();
        others.dedup();
        others
    }

    /// Each link's other end and name.
    pub fn all(&self) -> impl Iterator<Item = (Id, &SmolStr)> {
        self.0.iter().flat_map(|(name, others)| others.iter().map(move |&other| (other, name)))
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|(_, others)| others.len()).sum()
    }
}

impl OptionalComponent for Links {
    const KEY: &str = "links";
    type Stored = Vec<(SmolStr, BTreeSet<Id>)>;

    fn stored(&self) -> Self::Stored {
        self.0.clone()
    }

    fn restored(stored: Self::Stored) -> Self {
        let mut links = Self::default();
        for (name, others) in stored {
            others.into_iter().for_each(|other| _ = links.add(other, &name));
        }
        links
    }

    fn heap_bytes(&self) -> usize {
        160 * self.0.len() + 20 * self.count()
    }
}

impl HashState for Links {
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.all().for_each(|(other, name)| hasher.add((other, name.as_str())));
    }
}
