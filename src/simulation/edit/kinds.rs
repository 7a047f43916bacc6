use std::collections::BTreeMap;
use std::sync::Arc;

use super::brush::Paint;
use crate::files::with_plain_line_ends;
use crate::geometry::{Point, Rect, Swath};
use crate::organism::Id;
use crate::scenario::spec::TrailsSpec;
use crate::scenario::{Creature, Setting};

/// One change to a running world, for [`Simulation::apply`](crate::Simulation::apply).
///
/// The same edits before the same ticks give the same history.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Edit(pub(in crate::simulation) EditKind);

#[derive(Clone, Debug, PartialEq)]
pub(in crate::simulation) enum EditKind {
    AddWall(Rect),
    RemoveWall(Rect),
    RemoveObstacle(Rect),
    Ground { name: String, area: Rect },
    Place { species: String, at: Point },
    Release { creature: Creature, count: u32, area: Option<Rect> },
    Remove(Id),
    Set(Vec<Setting>),
    Trails(TrailsSpec),
    GoOn,
    Script { name: String, source: Arc<str> },
    Reload(BTreeMap<String, Arc<str>>),
    Brush(Swath, Paint),
    Goal(Id, Point),
    SetField { name: String, values: Arc<[f64]> },
}

impl Edit {
    /// Builds a wall. Plants under it are removed, and animals are set down beside it. It may not cut a trail.
    pub fn add_wall(wall: Rect) -> Self {
        Self(EditKind::AddWall(wall))
    }

    /// Clears an area of all terrain.
    pub fn remove_wall(area: Rect) -> Self {
        Self(EditKind::RemoveWall(area))
    }

    /// Lays the type of ground with this name. Plants that cannot grow on it are removed, and animals that cannot
    /// stand on it are set down beside it.
    pub fn paint_area(ground: &str, area: Rect) -> Self {
        Self(EditKind::Ground { name: ground.to_owned(), area })
    }

    /// Places an adult of the species with this name, where it must fit.
    pub fn place(species: &str, at: Point) -> Self {
        Self(EditKind::Place { species: species.to_owned(), at })
    }

    /// Adds a creature as a new species, and places `count` adults of it at random in `area`, or anywhere. A name that
    /// is taken gets a number. It eats and is eaten by kind. If only some find room there is a
    /// [warning](crate::Event::Warning), and if none does it is refused.
    pub fn release(creature: &Creature, count: u32, area: Option<Rect>) -> Self {
        Self(EditKind::Release { creature: creature.clone(), count, area })
    }

    /// Takes an organism away, and leaves no carcass.
    pub fn remove(id: Id) -> Self {
        Self(EditKind::Remove(id))
    }

    /// Changes a value as [`Scenario::with`](crate::Scenario::with) does, and the living follow. What decides
    /// how a world starts, such as its size or a species' count, cannot change.
    pub fn set(path: &str, value: impl ToString) -> Self {
        Self::set_all([(path, value)])
    }

    /// Gives new text to the script that the scenario calls `name`, or to the module whose path from the
    /// scenario's folder that is. Memories are kept. A module that it newly requires is read from disk.
    pub fn script(name: &str, source: &str) -> Self {
        Self(EditKind::Script { name: name.to_owned(), source: with_plain_line_ends(source).into() })
    }

    /// Lets a world that its script has [stopped](crate::Simulation::has_stopped) go on, as any other edit does too.
    pub fn go_on() -> Self {
        Self(EditKind::GoOn)
    }

    /// As [`Self::set`] for several paths and values, which are checked together.
    pub fn set_all(settings: impl IntoIterator<Item = (impl Into<String>, impl ToString)>) -> Self {
        Self(EditKind::Set(settings.into_iter().map(|(path, value)| (path.into(), value.to_string())).collect()))
    }

    /// Takes away one of the terrain's [obstacles](crate::Terrain::obstacles), and leaves whole any that overlap it.
    pub fn remove_obstacle(obstacle: Rect) -> Self {
        Self(EditKind::RemoveObstacle(obstacle))
    }

    /// Replaces a field's [values](crate::Field::values), row by row from the top left. Cells in walls stay at 0.
    pub fn set_field(name: &str, values: &[f64]) -> Self {
        Self(EditKind::SetField { name: name.to_owned(), values: values.into() })
    }

    /// Gives an animal a new [goal](crate::Senses::goal).
    pub fn goal(id: Id, to: Point) -> Self {
        Self(EditKind::Goal(id, to))
    }
}
