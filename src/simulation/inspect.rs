//! One animal's mind and its way-finding, laid open. Nothing here changes the world.

use super::components::{Decision, Mind};
use super::turn::walker;
use super::{Organism, Simulation};
use crate::geometry::{Point, Rect};
use crate::navigation::{Journey, RuleStep};
use crate::organism::{Animal, Table, Traits};

/// What only an animal has, for the inspector.
#[derive(Clone, Debug)]
pub(crate) struct Inspection {
    pub traits: Traits,
    pub goal: Option<Point>,
    /// A few words for its last movement.
    pub doing: &'static str,
    pub memory: Table,
    pub remark: Option<String>,
    /// Its latest printed lines, each with its tick.
    pub printed: Vec<(u64, String)>,
}

/// How an animal finds its way from where it stands.
#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    pub from: Point,
    /// The padded terrain and bodies within its range of sight.
    pub regions: Vec<Rect>,
    /// The corner rule's steps towards its current target; none if it is going nowhere.
    pub steps: Vec<RuleStep>,
    /// The planner's bends still to come, then the goal.
    pub planned: Vec<Point>,
}

impl Simulation {
    /// `None` for a plant.
    pub(crate) fn inspect(&self, organism: &Organism) -> Option<Inspection> {
        let slot = organism.animal_slot()?;
        let Animal { traits, goal, .. } = self.store.animals::<Animal>()[slot];
        let notes = self.store.animals::<Mind>()[slot].notes.as_deref().cloned().unwrap_or_default();
        Some(Inspection {
            traits,
            goal,
            doing: self.store.animals::<Decision>()[slot].doing.words(),
            memory: organism.memory(),
            remark: notes.remark.map(String::from),
            printed: notes.printed.into(),
        })
    }

    /// `None` for a plant.
    pub(crate) fn explain(&self, organism: &Organism) -> Option<Explanation> {
        let (slot, body) = (organism.animal_slot()?, &organism.body);
        let planned: Vec<Point> = self.store.animals::<Mind>()[slot].journey.planned_points().collect();
        let target = planned.iter().copied().chain(organism.waypoint).find(|&target| target != body.position);
        self.with_snapshot(|snapshot| {
            let walker = walker(body, &self.store.animals::<Animal>()[slot], snapshot, self.ranks());
            let ground = snapshot.surroundings();
            let steps = target.map(|target| Journey::explain(&walker, target, &ground)).unwrap_or_default();
            Some(Explanation { from: body.position, regions: ground.regions_in_sight(&walker), steps, planned })
        })
    }
}
