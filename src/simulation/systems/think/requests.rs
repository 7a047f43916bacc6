//! What animals want done beyond their own step. Later systems carry it out.

use hecs::Entity;

use crate::behaviour::Mishap;
use crate::navigation::Nudge;
use crate::organism::{Id, Identity, Notes, Species};
use crate::simulation::observe::Journal;
use crate::simulation::systems::births::Birth;
use crate::simulation::systems::contests::Claim;

#[derive(Default)]
pub(crate) struct Requests {
    pub blows: Vec<Claim>,
    pub bites: Vec<Claim>,
    pub births: Vec<Birth>,
    /// Each with the slot of the animal to be nudged.
    pub nudges: Vec<(u32, Nudge)>,
    pub reports: Vec<(Identity, Report)>,
    /// For those who had no notes before.
    pub first_notes: Vec<(Id, Entity, Notes)>,
}

pub(crate) enum Report {
    Mishap(Mishap),
    Printed(String),
}

impl Requests {
    pub(super) fn merge(mut self, mut other: Self) -> Self {
        self.blows.append(&mut other.blows);
        self.bites.append(&mut other.bites);
        self.births.append(&mut other.births);
        self.nudges.append(&mut other.nudges);
        self.reports.append(&mut other.reports);
        self.first_notes.append(&mut other.first_notes);
        self
    }
}

/// Enters faults and printed lines in the order of ids.
pub(crate) fn report(mut reports: Vec<(Identity, Report)>, species: &[Species], journal: &mut Journal) {
    reports.sort_by_key(|(animal, _)| animal.id);
    for (animal, report) in reports {
        match report {
            Report::Mishap(Mishap::Fault(cause)) => journal.faulted(animal, species, &cause),
            #[cfg(feature = "luau")]
            Report::Mishap(Mishap::Halt(error)) => _ = journal.failure.get_or_insert(error),
            Report::Printed(line) => journal.printed(animal, species, line),
        }
    }
}
