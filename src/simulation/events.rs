//! What happened, and the statistics that are built from it.

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::behaviour::Id;
use crate::geometry::Point;
use crate::scenario::Happening;
use crate::words::clipped;

/// Different faults that are kept. The rest are only counted.
const FAULTS_KEPT: usize = 20;

/// What an organism died of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It ran out of energy; a plant, out of light.
    Starved,
    /// It reached the end of its span.
    OldAge,
    /// It died of wounds; a plant, of being eaten to nothing.
    Killed,
    /// An edit or a new wall took it away.
    Removed,
}

impl Cause {
    pub(crate) const ALL: [Self; 4] = [Self::Starved, Self::OldAge, Self::Killed, Self::Removed];

    /// The word for it in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Starved => "starved",
            Self::OldAge => "old_age",
            Self::Killed => "killed",
            Self::Removed => "removed",
        }
    }
}

/// `species` is a position in the scenario's sorted species.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Born {
        id: Id,
        species: u16,
        parent: Id,
        at: Point,
    },
    Died {
        id: Id,
        species: u16,
        cause: Cause,
        killer: Option<Id>,
        at: Point,
    },
    Fault {
        id: Id,
        species: u16,
        cause: String,
    },
    Printed {
        id: Id,
        species: u16,
        line: String,
    },
    /// One of the scenario's timed events.
    Timed(Happening),
}

/// One species' counts since tick 0. Its population is those placed and born, less those who died.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    placed: u64,
    births: u64,
    starved: u64,
    old_age: u64,
    killed: u64,
    removed: u64,
    faults: u64,
    /// The population at the start of each tick, summed.
    organism_ticks: u64,
}

impl Census {
    /// How many are alive.
    pub fn population(&self) -> u64 {
        self.placed.saturating_add(self.births).saturating_sub(self.total_deaths())
    }

    /// How many were born, or grew from seed.
    pub fn births(&self) -> u64 {
        self.births
    }

    /// How many died of `cause`.
    pub fn deaths(&self, cause: Cause) -> u64 {
        match cause {
            Cause::Starved => self.starved,
            Cause::OldAge => self.old_age,
            Cause::Killed => self.killed,
            Cause::Removed => self.removed,
        }
    }

    /// How many turns its behaviour lost to faults.
    pub fn faults(&self) -> u64 {
        self.faults
    }

    /// How many the scenario, its events and edits placed.
    pub(crate) fn placed(&self) -> u64 {
        self.placed
    }

    pub(crate) fn total_deaths(&self) -> u64 {
        Cause::ALL.into_iter().map(|cause| self.deaths(cause)).fold(0, u64::saturating_add)
    }

    pub(super) fn is_below(&self, limit: u64) -> bool {
        self.placed.max(self.births).max(self.total_deaths()).max(self.faults) < limit
    }

    pub(super) fn count_placed(&mut self) {
        self.placed += 1;
    }

    pub(super) fn count_tick(&mut self) {
        self.organism_ticks = self.organism_ticks.saturating_add(self.population());
    }
}

/// Faults at one `file:line` are one fault, whatever values they name.
pub(crate) fn fault_identity(fault: &str) -> String {
    match fault.split_once(": ") {
        Some((place, _)) if has_line(place) => place.to_owned(),
        _ => fault.replace(|character: char| character.is_ascii_digit() || ".-".contains(character), ""),
    }
}

fn has_line(place: &str) -> bool {
    place.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok())
}

impl Simulation {
    pub(super) fn record(&mut self, event: Event) {
        match &event {
            Event::Born { species, .. } => self.censuses[usize::from(*species)].births += 1,
            Event::Died { species, cause, .. } => {
                let census = &mut self.censuses[usize::from(*species)];
                *match cause {
                    Cause::Starved => &mut census.starved,
                    Cause::OldAge => &mut census.old_age,
                    Cause::Killed => &mut census.killed,
                    Cause::Removed => &mut census.removed,
                } += 1;
            }
            Event::Fault { species, cause, .. } => {
                self.censuses[usize::from(*species)].faults += 1;
                self.keep_fault(*species, cause);
            }
            Event::Printed { .. } | Event::Timed(_) => {}
        }
        self.events.push(event);
    }

    fn keep_fault(&mut self, species: u16, cause: &str) {
        if self.faults.len() >= FAULTS_KEPT {
            return;
        }
        let behaviour = &self.scenario.species[usize::from(species)].behaviour;
        let named =
            cause.starts_with(behaviour.as_str()) || cause.split_once(": ").is_some_and(|(place, _)| has_line(place));
        let fault = clipped(&if named { cause.to_owned() } else { format!("{behaviour}: {cause}") }, 400).into_owned();
        if !self.faults.iter().any(|held| fault_identity(held) == fault_identity(&fault)) {
            self.faults.push(fault);
        }
    }

    /// The first 20 different faults since this simulation was made or loaded, as `file:line: cause`.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// The counts of the species with this name.
    pub fn census(&self, species: &str) -> Option<&Census> {
        self.censuses().find(|&(name, _)| name == species).map(|(_, census)| census)
    }

    /// Every species' name and counts, sorted by name.
    pub fn censuses(&self) -> impl Iterator<Item = (&str, &Census)> {
        self.scenario.species.iter().map(|species| species.name.as_str()).zip(&self.censuses)
    }

    /// The living animals summed over the ticks.
    pub(crate) fn animal_ticks(&self) -> u64 {
        let animals = self.scenario.species.iter().zip(&self.censuses).filter(|(species, _)| !species.is_plant());
        animals.map(|(_, census)| census.organism_ticks).fold(0, u64::saturating_add)
    }

    /// What happened in the last tick, and in any edits since.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }
}
