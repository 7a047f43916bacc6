//! Changes from outside, applied between ticks: the window's edits and the scenario's timed events.

use std::sync::Arc;

use super::components::Mind;
use super::pending::Death;
use super::{Cause, Event, Simulation};
use crate::Error;
use crate::geometry::{Point, Rect};
use crate::organism::Id;
use crate::scenario::spec::TrailsSpec;
use crate::scenario::{Placed, Problems, Setting, Source, TimedEvent, build_trails};

/// One change. The same edits before the same ticks give the same history.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    /// Plants under it are removed, and animals are set down beside it.
    AddWall(Rect),
    /// Clears an area of all terrain, as the scenario's `remove_wall` does.
    RemoveWall(Rect),
    /// Takes away this one rectangle, and leaves whole any that overlap it.
    RemoveObstacle(Rect),
    /// Places an adult. `species` is its position in the scenario's sorted species.
    Place {
        species: u16,
        at: Point,
    },
    Remove(Id),
    /// Only the seed, the rules and a species' own keys can change while a world runs. Living animals follow the change.
    Set(Vec<Setting>),
    Trails(TrailsSpec),
    /// New source for the script that the scenario calls `name`. Memories are kept.
    Script {
        name: String,
        source: Arc<str>,
    },
}

impl Simulation {
    /// Makes the change, or says why not and changes nothing.
    pub(crate) fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        match edit {
            Edit::AddWall(wall) => self.add_wall(*wall),
            Edit::RemoveWall(area) => self.remove_wall(*area),
            Edit::RemoveObstacle(obstacle) => self.remove_obstacle(*obstacle),
            &Edit::Place { species, at } if usize::from(species) < self.scenario.species.len() => {
                self.place(Placed { species, at, goal: None }).map_err(Error::refused)
            }
            Edit::Place { .. } => Err(Error::refused("there is no such species")),
            Edit::Remove(id) => self.remove(*id),
            Edit::Set(settings) => self.set(settings),
            Edit::Trails(spec) => self.set_trails(spec),
            Edit::Script { name, source } => self.replace_script(name, source),
        }
    }

    pub(super) fn run_timed_events(&mut self) {
        let (all, now) = (Arc::clone(&self.scenario.timed_events), self.tick + 1);
        let first = all.partition_point(|&(tick, _)| tick < now);
        for &(_, event) in all[first..].iter().take_while(|&&(tick, _)| tick == now) {
            // A wall beyond the limit on rectangles is the only failure, and is left unbuilt.
            let happened = match event {
                TimedEvent::AddWall(wall) => self.add_wall(wall).is_ok(),
                TimedEvent::RemoveWall(area) => self.remove_wall(area).is_ok(),
                TimedEvent::Introduce { species, count, area } => {
                    self.introduce(species, count, area);
                    true
                }
                TimedEvent::Drought { .. } => true,
            };
            if happened {
                self.record(Event::Timed(event));
            }
        }
    }

    fn remove(&mut self, id: Id) -> Result<(), Error> {
        let (layer, slot) = self.store.find(id).ok_or_else(|| Error::refused(format!("there is no organism {id}")))?;
        self.bury(vec![Death { layer, slot, cause: Cause::Removed }]);
        self.store.refresh();
        Ok(())
    }

    fn set_trails(&mut self, spec: &TrailsSpec) -> Result<(), Error> {
        let mut problems = Problems::default();
        let trails = build_trails(spec, Some(&self.terrain), &mut problems);
        problems.check(&Source { name: self.scenario.name().to_owned(), ..Source::default() })?;
        (self.trails, self.trails_spec) = (Arc::new(trails), Arc::new(spec.clone()));
        self.store.animals_mut::<Mind>().iter_mut().for_each(|mind| mind.journey.forget_trail());
        Ok(())
    }
}
