//! The selected organism, as the inspector shows it in life and after.

use std::sync::Arc;

use crate::organism::{Blocker, Id, MoveStatus, Organism, Vitals};
use crate::simulation::{Cause, Event, Explanation, Inspection, Rehearsal, Simulation};

#[derive(Clone)]
pub(crate) struct Fate {
    pub tick: u64,
    pub cause: Cause,
    pub cause_name: Arc<str>,
    pub killer: Option<Id>,
}

#[derive(Clone)]
pub(crate) struct Selected {
    /// If not, the rest is how it was last seen.
    pub is_alive: bool,
    pub fate: Option<Fate>,
    pub vitals: Vitals,
    pub living_children: Vec<Id>,
    /// Those who are waiting for it to move.
    pub holds_up: Vec<Id>,
    /// Only an animal has these three.
    pub inspection: Option<Inspection>,
    pub explanation: Option<Explanation>,
    pub rehearsal: Option<Rehearsal>,
}

fn awaited_by(vitals: &Vitals) -> Option<Id> {
    if let MoveStatus::Blocked(Blocker::Organism(id)) = vitals.feedback.movement { Some(id) } else { None }
}

impl Selected {
    pub fn waits_for(&self) -> Option<Id> {
        awaited_by(&self.vitals)
    }

    pub(super) fn of(id: Id, world: &Simulation) -> Option<Self> {
        let organism = world.organism(id)?;
        let others = world.in_layers(&[organism.vitals.layer]);
        let living_children =
            others.iter().filter(|other| other.vitals.life.parent == Some(id)).map(Organism::id).collect();
        Some(Self {
            is_alive: true,
            fate: None,
            vitals: organism.vitals,
            living_children,
            holds_up: others.iter().filter(|other| awaited_by(&other.vitals) == Some(id)).map(Organism::id).collect(),
            inspection: Inspection::of(&organism),
            explanation: world.explain(&organism),
            rehearsal: world.rehearse(&organism),
        })
    }

    /// Call after every tick and edit, so that its death is not missed.
    pub(super) fn note(&mut self, world: &Simulation) {
        for event in world.events() {
            if let Event::Died { id, cause, ref cause_name, killer, .. } = *event
                && id == self.vitals.id
            {
                self.fate = Some(Fate { tick: world.tick(), cause, cause_name: Arc::clone(cause_name), killer });
            }
        }
    }

    pub(super) fn refresh(&mut self, world: &Simulation) {
        match Self::of(self.vitals.id, world) {
            Some(alive) => *self = alive,
            None => (self.is_alive, self.explanation, self.rehearsal) = (false, None, None),
        }
    }
}
