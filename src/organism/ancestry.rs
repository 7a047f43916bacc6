use super::Id;
use crate::hash::{HashState, StateHasher};

/// Where an organism came from. One that was placed has none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ancestry {
    /// The one who gave birth.
    pub parent: Id,
    pub mate: Option<Id>,
    /// The placed ancestor, by first parents.
    pub founder: Id,
    pub generation: u32,
}

impl Ancestry {
    /// `of_parent` is the first parent's ancestry.
    pub fn of_child(parent: Id, of_parent: Option<&Self>, mate: Option<Id>) -> Self {
        let (founder, generation) = of_parent.map_or((parent, 0), |it| (it.founder, it.generation));
        Self { parent, mate, founder, generation: generation.saturating_add(1) }
    }

    pub fn parents(self) -> Vec<Id> {
        [self.parent].into_iter().chain(self.mate).collect()
    }
}

impl HashState for Ancestry {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { parent, mate, founder, generation } = *self;
        hasher.add((parent, mate, founder, generation));
    }
}
