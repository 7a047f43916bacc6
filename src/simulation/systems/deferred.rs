//! What systems leave to be done at the end of a tick, once no query is running.

use hecs::{CommandBuffer, Component, Entity};
use smol_str::SmolStr;

use super::deaths::{Death, Killers, remove_dead};
use crate::geometry::Square;
use crate::organism::{Handle, Id};
use crate::scenario::Scenario;
use crate::simulation::entities::Entities;
use crate::simulation::observe::Journal;
use crate::sort::sort_by_key;

pub(crate) struct Growth {
    pub organism: Handle,
    pub square: Square,
}

/// A link that an animal wants made or removed, by its ends and name.
pub(crate) enum LinkChange {
    Link([Id; 2], SmolStr),
    Unlink([Id; 2], Option<SmolStr>),
}

#[derive(Default)]
pub(crate) struct LifeChanges {
    pub deaths: Vec<Death>,
    pub growth: Vec<Growth>,
    /// Plants that drop a seed.
    pub seeders: Vec<Handle>,
}

#[derive(Default)]
pub(crate) struct Deferred {
    pub changes: LifeChanges,
    pub killers: Killers,
    pub links: Vec<LinkChange>,
    insertions: CommandBuffer,
}

impl Deferred {
    pub fn merge(&mut self, pieces: Vec<LifeChanges>) {
        for mut piece in pieces {
            self.changes.deaths.append(&mut piece.deaths);
            self.changes.growth.append(&mut piece.growth);
            self.changes.seeders.append(&mut piece.seeders);
        }
    }

    /// Gives organisms an optional component, or a new value of it.
    pub fn insert<Part: Component>(&mut self, mut parts: Vec<(Id, Entity, Part)>) {
        sort_by_key(&mut parts, |&(id, ..)| id);
        parts.into_iter().for_each(|(_, entity, part)| self.insertions.insert_one(entity, part));
    }

    /// Applies the insertions, the links and then the deaths. A link that is both removed and made stays.
    pub fn apply(mut self, entities: &mut Entities, scenario: &Scenario, journal: &mut Journal) {
        self.insertions.run_on(&mut entities.ecs);
        sort_by_key(&mut self.links, |change| matches!(change, LinkChange::Link(..)));
        for change in self.links {
            match change {
                LinkChange::Link(ends, name) => entities.link(ends, &name),
                LinkChange::Unlink(ends, name) => entities.unlink(ends, name.as_deref()),
            }
        }
        remove_dead(self.changes.deaths, &self.killers, entities, scenario, journal);
    }
}
