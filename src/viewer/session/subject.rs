//! The selected organism, as the inspector shows it in life and after.

use crate::organism::{Body, Feedback, Id, Life};
use crate::simulation::{Cause, Event, Explanation, Inspection, Simulation};

#[derive(Clone, Copy)]
pub(in crate::viewer) struct Fate {
    pub tick: u64,
    pub cause: Cause,
    pub killer: Option<Id>,
}

#[derive(Clone)]
pub(in crate::viewer) struct Subject {
    /// If not, the rest is how it was last seen.
    pub is_alive: bool,
    pub fate: Option<Fate>,
    pub body: Body,
    pub life: Life,
    pub feedback: Feedback,
    pub living_children: Vec<Id>,
    /// Only an animal has these two.
    pub inspection: Option<Inspection>,
    pub explanation: Option<Explanation>,
}

impl Subject {
    pub(super) fn of(id: Id, world: &Simulation) -> Option<Self> {
        let organism = world.organism(id)?;
        let mut living_children: Vec<Id> =
            world.layer(organism.layer).filter(|other| other.life.parent == Some(id)).map(|child| child.id()).collect();
        living_children.sort_unstable();
        Some(Self {
            is_alive: true,
            fate: None,
            body: organism.body,
            life: organism.life,
            feedback: organism.feedback,
            living_children,
            inspection: world.inspect(&organism),
            explanation: world.explain(&organism),
        })
    }

    /// Call after every tick and edit, so that its death is not missed.
    pub(super) fn note(&mut self, world: &Simulation) {
        for event in world.events() {
            if let Event::Died { id, cause, killer, .. } = *event
                && id == self.body.id
            {
                self.fate = Some(Fate { tick: world.tick(), cause, killer });
            }
        }
    }

    pub(super) fn refresh(&mut self, world: &Simulation) {
        match Self::of(self.body.id, world) {
            Some(alive) => *self = alive,
            None => (self.is_alive, self.explanation) = (false, None),
        }
    }
}
