//! Records what happens, both as events and in each species' census.

use std::sync::{Arc, LazyLock};

use smol_str::SmolStr;

use super::census::MAX_CAUSES;
use super::{Cause, Census, Event, Evolution, faults};
use crate::Error;
use crate::behaviour::Drawing;
use crate::geometry::{Point, Rect};
use crate::organism::{Ancestry, Identity, Species, Table};
use crate::words::quoted;

static CAUSE_NAMES: LazyLock<[Arc<str>; 4]> = LazyLock::new(|| Cause::ALL.map(|cause| cause.name().into()));

/// From [`Intent::log`](crate::Intent::log).
pub(crate) struct Log {
    pub name: SmolStr,
    pub at: Point,
    pub other: Option<Identity>,
    pub amount: Option<f64>,
}

#[derive(Clone)]
pub(crate) struct Journal {
    /// By species.
    pub censuses: Vec<Census>,
    pub evolution: Evolution,
    /// Of the last tick, and of any edits since.
    events: Vec<Event>,
    /// Of the last tick.
    drawings: Vec<Drawing>,
    faults: Vec<String>,
    /// Why the world has failed, if it has.
    pub failure: Option<Error>,
}

impl Journal {
    pub fn new(species: usize) -> Self {
        Self {
            censuses: vec![Census::default(); species],
            evolution: Evolution::default(),
            events: Vec::new(),
            drawings: Vec::new(),
            faults: Vec::new(),
            failure: None,
        }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    pub fn drawings(&self) -> &[Drawing] {
        &self.drawings
    }

    pub fn forget_last_tick(&mut self) {
        self.events.clear();
        self.drawings.clear();
    }

    pub fn forget_faults(&mut self) {
        self.faults.clear();
    }

    /// Counts a founder, which has no event.
    pub fn founded(&mut self, species: u16) {
        self.censuses[usize::from(species)].count_placed();
    }

    pub fn count_tick(&mut self) {
        self.censuses.iter_mut().for_each(Census::count_tick);
    }

    /// One with no ancestry was placed.
    pub fn arrived(&mut self, who: Identity, all: &[Species], at: Point, ancestry: Option<Ancestry>) {
        let (id, census) = (who.id, &mut self.censuses[usize::from(who.species)]);
        if ancestry.is_some() {
            census.count_birth()
        } else {
            census.count_placed()
        }
        let species = name(who, all);
        self.events.push(match ancestry {
            Some(Ancestry { parent, mate, .. }) => Event::Born { id, species, at, parent, mate },
            None => Event::Placed { id, species, at },
        });
    }

    pub fn died(&mut self, who: Identity, all: &[Species], at: Point, cause: Cause, killer: Option<Identity>) {
        self.censuses[usize::from(who.species)].count_death(cause);
        self.evolution.remove(who.id);
        let (killer, killer_species) = killer.map(|killer| (killer.id, name(killer, all))).unzip();
        self.events.push(Event::Died {
            id: who.id,
            species: name(who, all),
            at,
            cause,
            cause_name: Arc::clone(&CAUSE_NAMES[cause as usize]),
            killer,
            killer_species,
        });
    }

    /// For a cause named by a script, which may be one of the engine's own.
    pub fn died_of(&mut self, who: Identity, all: &[Species], at: Point, cause: &str) {
        if let Some(cause) = Cause::ALL.into_iter().find(|known| known.name() == cause) {
            return self.died(who, all, at, cause, None);
        }
        self.evolution.remove(who.id);
        let (counted_as, is_first) = self.censuses[usize::from(who.species)].count_named_death(cause);
        let (species, cause_name) = (name(who, all), counted_as.into());
        if is_first && counted_as != cause {
            let (species, cause) = (quoted(&species), quoted(cause));
            self.warn(format!(
                "{species} has the limit of {MAX_CAUSES} causes of death; {cause} and any more count as \"other\""
            ));
        }
        let (id, cause) = (who.id, Cause::Named);
        self.events.push(Event::Died { id, species, at, cause, cause_name, killer: None, killer_species: None });
    }

    pub fn logged(&mut self, who: Identity, all: &[Species], Log { name: what, at, other, amount }: Log) {
        let (other, other_species) = other.map(|other| (other.id, name(other, all))).unzip();
        self.events.push(Event::Logged {
            id: who.id,
            species: name(who, all),
            at,
            name: what.as_str().into(),
            other,
            other_species,
            amount,
        });
    }

    pub fn world_logged(&mut self, what: &str, who: Option<(Identity, Point)>, all: &[Species], amount: Option<f64>) {
        let (id, species) = who.map(|(who, _)| (who.id, name(who, all))).unzip();
        self.events.push(Event::WorldLogged { name: what.into(), id, species, at: who.map(|(_, at)| at), amount });
    }

    pub fn drew(&mut self, drawing: Drawing) {
        self.drawings.push(drawing);
    }

    pub fn world_printed(&mut self, line: String) {
        self.events.push(Event::WorldPrinted { line });
    }

    pub fn wrote_row(&mut self, table: &str, values: Table) {
        self.events.push(Event::Row { table: table.into(), values });
    }

    pub fn faulted(&mut self, who: Identity, all: &[Species], cause: &str) {
        let fault = faults::located(&all[usize::from(who.species)].behaviour, cause);
        self.censuses[usize::from(who.species)].count_fault();
        faults::keep_if_new(&mut self.faults, &fault);
        self.events.push(Event::Faulted { id: who.id, species: name(who, all), fault });
    }

    pub fn printed(&mut self, who: Identity, all: &[Species], line: String) {
        self.events.push(Event::Printed { id: who.id, species: name(who, all), line });
    }

    pub fn warn(&mut self, text: String) {
        self.events.push(Event::Warning { text });
    }

    pub fn ground_changed(&mut self, area: Rect) {
        self.events.push(Event::GroundChanged { area });
    }

    pub fn terrain_changed(&mut self, area: Rect) {
        self.events.push(Event::TerrainChanged { area });
    }
}

fn name(who: Identity, all: &[Species]) -> Arc<str> {
    Arc::clone(&all[usize::from(who.species)].shared_name)
}
