//! What animals want done beyond their own step. Later systems carry it out.

use hecs::Entity;

use crate::behaviour::{Drawing, Fault, Keeping};
use crate::measure::{Measures, Reading, Tallies};
use crate::organism::{Handle, Id, Identity, Notes, Shown, Species, Tint};
use crate::simulation::observe::{Journal, Log};
use crate::simulation::systems::births::Birth;
use crate::simulation::systems::contests::Interaction;
use crate::simulation::systems::deaths::Death;
use crate::simulation::systems::deferred::LinkChange;
use crate::simulation::systems::fields::{CellAmount, Take};

#[derive(Default)]
pub(crate) struct Requests {
    pub attacks: Vec<Interaction>,
    pub bites: Vec<Interaction>,
    pub gifts: Vec<Interaction>,
    pub spending: Vec<(Handle, f64)>,
    pub takes: Vec<Take>,
    pub deposits: Vec<CellAmount>,
    pub births: Vec<Birth>,
    pub deaths: Vec<Death>,
    pub links: Vec<LinkChange>,
    pub tallies: Tallies,
    pub reports: Vec<(Identity, Report)>,
    /// For those who had no notes before.
    pub first_notes: Vec<(Id, Entity, Notes)>,
    /// For those who had never kept an intent.
    pub first_kept: Vec<(Id, Entity, Keeping)>,
    /// For those whose shown values or tint have changed.
    pub shown: Vec<(Id, Entity, Shown)>,
    pub tints: Vec<(Id, Entity, Tint)>,
}

pub(crate) enum Report {
    Fault(Fault),
    Printed(String),
    Logged(Log),
    Drew(Drawing),
}

impl Requests {
    pub(super) fn merge(mut self, mut other: Self) -> Self {
        self.attacks.append(&mut other.attacks);
        self.bites.append(&mut other.bites);
        self.gifts.append(&mut other.gifts);
        self.spending.append(&mut other.spending);
        self.takes.append(&mut other.takes);
        self.deposits.append(&mut other.deposits);
        self.births.append(&mut other.births);
        self.deaths.append(&mut other.deaths);
        self.links.append(&mut other.links);
        self.tallies.merge(other.tallies);
        self.reports.append(&mut other.reports);
        self.first_notes.append(&mut other.first_notes);
        self.first_kept.append(&mut other.first_kept);
        self.shown.append(&mut other.shown);
        self.tints.append(&mut other.tints);
        self
    }
}

/// Past the limit on measures, faults the first animal to use a new name. From the next tick on, `Effect::check`
/// catches the rest.
pub(crate) fn enter_measures(tallies: Tallies, measures: &mut Measures) -> Option<(Identity, Report)> {
    let mut refused = None;
    for (key, total, first) in tallies.in_order() {
        if let Err(cause) = measures.enter(key, Reading::new(total.sum(), total.count())) {
            refused.get_or_insert((first, Report::Fault(Fault::LostTurn(cause))));
        }
    }
    refused
}

/// Enters faults, printed lines, logs and drawings in the order of ids.
pub(crate) fn report(mut reports: Vec<(Identity, Report)>, species: &[Species], journal: &mut Journal) {
    reports.sort_by_key(|(animal, _)| animal.id);
    for (animal, report) in reports {
        match report {
            Report::Fault(Fault::LostTurn(cause)) => journal.faulted(animal, species, &cause),
            Report::Fault(Fault::Halt(error)) => _ = journal.failure.get_or_insert(error),
            Report::Printed(line) => journal.printed(animal, species, line),
            Report::Logged(log) => journal.logged(animal, species, log),
            Report::Drew(drawing) => journal.drew(drawing),
        }
    }
}
