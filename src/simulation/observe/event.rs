use super::Cause;
use crate::geometry::{Point, Rect};
use crate::organism::Id;

/// Something that happened, from [`Simulation::events`](crate::Simulation::events).
///
/// Kinds of event, and their fields, may be added: end a pattern with `..`, and a `match` with `_`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An edit, or one of the scenario's timed events, placed an adult.
    #[non_exhaustive]
    Placed {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: String,
        /// Its centre.
        at: Point,
    },
    /// An animal was born, or a seed took root.
    #[non_exhaustive]
    Born {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: String,
        /// Its centre.
        at: Point,
        /// Whose child it is.
        parent: Id,
    },
    /// A plant or an animal died, or was removed.
    #[non_exhaustive]
    Died {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: String,
        /// Its centre.
        at: Point,
        /// What it died of.
        cause: Cause,
        /// Who struck the last blow. Of several, one by lot.
        killer: Option<Id>,
    },
    /// An animal's behaviour failed, and it lost its turn.
    #[non_exhaustive]
    Faulted {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: String,
        /// As in [`Simulation::faults`](crate::Simulation::faults).
        fault: String,
    },
    /// An animal's behaviour printed a line.
    #[non_exhaustive]
    Printed {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: String,
        /// The line.
        line: String,
    },
    /// A wall went up or came down.
    #[non_exhaustive]
    TerrainChanged {
        /// The terrain outside this is as it was.
        area: Rect,
    },
    /// One of the scenario's timed events could not be carried out in full, or cut a trail.
    #[non_exhaustive]
    Warning {
        /// What happened instead, for the user.
        text: String,
    },
}
