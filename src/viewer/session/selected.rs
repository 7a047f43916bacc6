use std::sync::Arc;

use crate::picture::{CellValue, cell_values};
use crate::tooling::Inspection;
use crate::{Blocker, Cause, Event, Id, Kind, MoveStatus, Organism, Simulation};

#[derive(Clone)]
pub(crate) struct DeathRecord {
    pub tick: u64,
    pub cause: Cause,
    pub cause_name: Arc<str>,
    pub killer: Option<Id>,
}

#[derive(Clone)]
pub(crate) struct Selected {
    /// If false, the other fields are as it was last seen.
    pub is_alive: bool,
    pub death: Option<DeathRecord>,
    pub inspection: Inspection,
    /// Its species' name, since the index moves when another is added.
    species: String,
    /// What the fields hold under it.
    pub cells: Vec<CellValue>,
    pub living_children: Vec<Id>,
    /// Those who are waiting for it to move.
    pub holds_up: Vec<Id>,
}

fn awaited(movement: MoveStatus) -> Option<Id> {
    if let MoveStatus::Blocked(Blocker::Organism(id)) = movement { Some(id) } else { None }
}

impl Selected {
    pub fn waits_for(&self) -> Option<Id> {
        awaited(self.inspection.animal.as_ref()?.movement)
    }

    pub(super) fn of(id: Id, world: &Simulation) -> Option<Self> {
        let is_plant = world.organism(id)?.kind() == Kind::Plant;
        let others: Vec<Organism> = if is_plant { world.plants().collect() } else { world.animals().collect() };
        Some(Self {
            is_alive: true,
            death: None,
            inspection: world.inspect(id)?,
            species: world.organism(id)?.species().to_owned(),
            cells: cell_values(world, world.organism(id)?.position()),
            living_children: others.iter().filter(|other| other.parent() == Some(id)).map(Organism::id).collect(),
            holds_up: others.iter().filter(|other| awaited(other.movement()) == Some(id)).map(Organism::id).collect(),
        })
    }

    /// Call after every tick and edit, so that its death is not missed.
    pub(super) fn observe(&mut self, world: &Simulation) {
        for event in world.events() {
            if let Event::Died { id, cause, ref cause_name, killer, .. } = *event
                && id == self.inspection.id
            {
                self.death =
                    Some(DeathRecord { tick: world.tick(), cause, cause_name: Arc::clone(cause_name), killer });
            }
        }
    }

    /// `None` once its species has gone.
    pub(super) fn refreshed(mut self, world: &Simulation) -> Option<Self> {
        Self::of(self.inspection.id, world).or_else(|| {
            self.inspection.species = world.censuses().position(|(name, _)| name == self.species)?;
            Some(Self { is_alive: false, ..self })
        })
    }
}
