//! What systems leave to be done at the end of a tick, once no query is running.

use hecs::{CommandBuffer, Component, Entity};

use super::deaths::{Death, Killers, bury};
use crate::geometry::Square;
use crate::organism::{Handle, Id};
use crate::scenario::Scenario;
use crate::simulation::entities::Entities;
use crate::simulation::observe::Journal;

/// A body that is due another size.
pub(crate) struct Growth {
    pub organism: Handle,
    pub square: Square,
}

/// What some organisms' lives have come to.
#[derive(Default)]
pub(crate) struct Fates {
    pub deaths: Vec<Death>,
    pub growth: Vec<Growth>,
    /// Plants that drop a seed.
    pub seeders: Vec<Handle>,
}

#[derive(Default)]
pub(crate) struct Deferred {
    pub fates: Fates,
    pub killers: Killers,
    insertions: CommandBuffer,
}

impl Deferred {
    pub fn merge(&mut self, pieces: Vec<Fates>) {
        for mut piece in pieces {
            self.fates.deaths.append(&mut piece.deaths);
            self.fates.growth.append(&mut piece.growth);
            self.fates.seeders.append(&mut piece.seeders);
        }
    }

    /// Gives organisms an optional component, or a new value of it.
    pub fn insert<Part: Component>(&mut self, mut parts: Vec<(Id, Entity, Part)>) {
        parts.sort_by_key(|&(id, ..)| id);
        parts.into_iter().for_each(|(_, entity, part)| self.insertions.insert_one(entity, part));
    }

    /// Makes the insertions and then the deaths, each in the order of ids. Growth and seeds must win room first.
    pub fn apply(mut self, entities: &mut Entities, scenario: &Scenario, journal: &mut Journal) {
        self.insertions.run_on(&mut entities.ecs);
        bury(self.fates.deaths, &self.killers, entities, scenario, journal);
    }
}
