use std::sync::Arc;

use super::Cause;
use crate::geometry::{Point, Rect};
use crate::organism::{Id, Table};

/// Something that happened, from [`Simulation::events`](crate::Simulation::events).
///
/// Kinds of event, and their fields, may be added: end a pattern with `..`, and a `match` with `_`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An edit, the world's script or one of the scenario's timed events placed an organism.
    #[non_exhaustive]
    Placed {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: Arc<str>,
        /// Its centre.
        at: Point,
    },
    /// An animal was born, or a seed took root.
    #[non_exhaustive]
    Born {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: Arc<str>,
        /// Its centre.
        at: Point,
        /// Whose child it is.
        parent: Id,
        /// Its second parent, if it has one.
        mate: Option<Id>,
    },
    /// A plant or an animal died, or was removed.
    #[non_exhaustive]
    Died {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: Arc<str>,
        /// Its centre.
        at: Point,
        /// What it died of.
        cause: Cause,
        /// The word for that in output: a script's own where the cause is [`Cause::Named`], or else [`Cause::name`].
        cause_name: Arc<str>,
        /// Who made the fatal attack. Of several, a random one.
        killer: Option<Id>,
        /// The killer's species' name.
        killer_species: Option<Arc<str>>,
    },
    /// An animal's behaviour failed, and it lost its turn.
    #[non_exhaustive]
    Faulted {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: Arc<str>,
        /// As in [`Simulation::faults`](crate::Simulation::faults).
        fault: String,
    },
    /// An animal's behaviour printed a line.
    #[non_exhaustive]
    Printed {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: Arc<str>,
        /// The line.
        line: String,
    },
    /// The world's script printed a line.
    #[non_exhaustive]
    WorldPrinted {
        /// The line.
        line: String,
    },
    /// An animal's behaviour [logged](crate::Intent::log) something.
    #[non_exhaustive]
    Logged {
        /// Its id.
        id: Id,
        /// Its species' name.
        species: Arc<str>,
        /// Its centre as the tick began.
        at: Point,
        /// What it called the event.
        name: Arc<str>,
        /// Another that had a part in it.
        other: Option<Id>,
        /// That one's species' name.
        other_species: Option<Arc<str>>,
        /// A number of its own choosing.
        amount: Option<f64>,
    },
    /// The world's script [logged](crate::WorldAccess::log) something.
    #[non_exhaustive]
    WorldLogged {
        /// What it called the event.
        name: Arc<str>,
        /// The organism that it is about.
        id: Option<Id>,
        /// That one's species' name.
        species: Option<Arc<str>>,
        /// That one's centre.
        at: Option<Point>,
        /// A number of its own choosing.
        amount: Option<f64>,
    },
    /// The world's script added a [row](crate::WorldAccess::row) to one of its output tables.
    #[non_exhaustive]
    Row {
        /// The table's name.
        table: Arc<str>,
        /// Numbers, flags and text, by name.
        values: Table,
    },
    /// A wall went up or came down.
    #[non_exhaustive]
    TerrainChanged {
        /// The terrain outside this is as it was.
        area: Rect,
    },
    /// Other ground was laid, or a pace, cost or fertility was set.
    #[non_exhaustive]
    GroundChanged {
        /// The ground outside this is as it was.
        area: Rect,
    },
    /// One of the scenario's timed events could not be carried out in full or cut a trail, or a limit on counts was met.
    #[non_exhaustive]
    Warning {
        /// What happened instead, for the user.
        text: String,
    },
}
