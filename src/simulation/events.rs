//! What happened in a tick. The statistics are built from it.

use super::{Cause, Simulation};
use crate::geometry::Point;
use crate::organism::Id;
use crate::scenario::TimedEvent;

/// `species` is a position in the scenario's sorted species.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    Born {
        species: u16,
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
        species: u16,
        cause: String,
    },
    Printed {
        id: Id,
        species: u16,
        line: String,
    },
    /// One of the scenario's timed events.
    Timed(TimedEvent),
}

impl Simulation {
    pub(super) fn record(&mut self, event: Event) {
        match event {
            Event::Born { species, .. } => self.censuses[usize::from(species)].count_birth(),
            Event::Died { species, cause, .. } => self.censuses[usize::from(species)].count_death(cause),
            Event::Fault { species, ref cause, .. } => {
                self.censuses[usize::from(species)].count_fault();
                self.keep_fault(species, cause);
            }
            Event::Printed { .. } | Event::Timed(_) => {}
        }
        self.events.push(event);
    }

    /// What happened in the last tick, and in any edits since.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }
}
