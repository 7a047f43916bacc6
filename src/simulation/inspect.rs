//! One animal's mind and its way-finding, laid open. Nothing here changes the world.

use super::Simulation;
use super::components::{Decision, Mind};
use super::turn::walker;
use crate::behaviour::{Animal, Id, Layer, Table, Traits};
use crate::geometry::{Point, Rect};
use crate::navigation::{Journey, RuleStep};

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
    /// The memory of the living animal with this id. Finding it takes a pass over all organisms.
    pub fn memory(&self, id: Id) -> Option<Table> {
        self.inspect(id).map(|inspection| inspection.memory)
    }

    fn animal_slot(&self, id: Id) -> Option<usize> {
        self.store.bodies(Layer::Animals).iter().position(|body| body.id == id)
    }

    pub(crate) fn inspect(&self, id: Id) -> Option<Inspection> {
        let slot = self.animal_slot(id)?;
        let (animal, mind) = (self.store.animals::<Animal>()[slot], &self.store.animals::<Mind>()[slot]);
        let notes = mind.notes.as_deref().cloned().unwrap_or_default();
        Some(Inspection {
            traits: animal.traits,
            goal: animal.goal,
            doing: self.store.animals::<Decision>()[slot].doing.words(),
            memory: mind.memory.clone(),
            remark: notes.remark.map(String::from),
            printed: notes.printed.into(),
        })
    }

    pub(crate) fn explain(&self, id: Id) -> Option<Explanation> {
        let slot = self.animal_slot(id)?;
        let (body, animal) = (self.store.bodies(Layer::Animals)[slot], self.store.animals::<Animal>()[slot]);
        let planned: Vec<Point> = self.store.animals::<Mind>()[slot].journey.planned_points().collect();
        let target = planned
            .iter()
            .copied()
            .chain(self.reader(Layer::Animals)(slot).waypoint)
            .find(|&target| target != body.position);
        self.with_snapshot(|snapshot| {
            let (walker, ground) = (walker(&body, &animal, snapshot, self.ranks()), snapshot.ground());
            let steps = target.map(|target| Journey::explain(&walker, target, &ground)).unwrap_or_default();
            Some(Explanation { from: body.position, regions: ground.regions_in_sight(&walker), steps, planned })
        })
    }
}
