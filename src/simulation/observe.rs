//! Looking at the world. Nothing here changes it.

use super::Simulation;
use super::store::{Doing, Mind, Step};
use super::turn::walker;
use crate::behaviour::{Animal, Body, Feedback, Id, Layer, Life, Table, Traits};
use crate::geometry::{Point, Rect};
use crate::navigation::{Journey, RuleStep};
use crate::scenario::{Kind, Species};

/// One organism as it stands.
#[derive(Clone, Copy, Debug)]
pub struct Organism<'a> {
    pub(crate) layer: Layer,
    pub(crate) body: Body,
    pub(crate) life: Life,
    pub(crate) species: &'a Species,
    /// These two are the defaults for a plant or carcass.
    pub(crate) feedback: Feedback,
    pub(crate) waypoint: Option<Point>,
}

impl<'a> Organism<'a> {
    /// Its id.
    pub fn id(&self) -> Id {
        self.body.id
    }

    /// Its species' name.
    pub fn species(&self) -> &'a str {
        &self.species.name
    }

    /// Its species' kind.
    pub fn kind(&self) -> Kind {
        self.species.kind
    }

    /// Its centre.
    pub fn position(&self) -> Point {
        self.body.position
    }

    /// The step that it took on the last tick.
    pub fn velocity(&self) -> Point {
        self.body.velocity
    }

    /// Half the side of its body.
    pub fn radius(&self) -> f64 {
        self.body.radius
    }

    /// From 0 to 1: how well fed an animal is, or how much of a plant is left to eat.
    pub fn energy(&self) -> f64 {
        self.body.fullness(self.species)
    }

    /// From 0 to 1.
    pub fn health(&self) -> f64 {
        self.body.health
    }

    /// Ticks since its birth. Placed organisms start as adults of varied ages.
    pub fn age(&self) -> u64 {
        self.life.age
    }
}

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
    /// The living, in order of id.
    pub fn organisms(&self) -> impl Iterator<Item = Organism<'_>> {
        let mut living: Vec<Organism> = self.layer(Layer::Plants).chain(self.layer(Layer::Animals)).collect();
        living.sort_unstable_by_key(Organism::id);
        living.into_iter()
    }

    /// The memory of the living animal with this id. Finding it takes a pass over all organisms.
    pub fn memory(&self, id: Id) -> Option<Table> {
        self.inspect(id).map(|inspection| inspection.memory)
    }

    /// One layer's organisms, in an order that differs from run to run.
    pub(crate) fn layer(&self, layer: Layer) -> impl ExactSizeIterator<Item = Organism<'_>> {
        (0..self.store.count(layer)).map(self.reader(layer))
    }

    /// The organism or carcass with this id.
    pub(crate) fn organism(&self, id: Id) -> Option<Organism<'_>> {
        self.store.find(id).map(|(layer, slot)| self.reader(layer)(slot))
    }

    fn reader<'a>(&'a self, layer: Layer) -> impl Fn(usize) -> Organism<'a> {
        let (bodies, lives) = (self.store.bodies(layer), self.store.column::<Life>(layer));
        let animals =
            (layer == Layer::Animals).then(|| (self.store.column::<Animal>(layer), self.store.column::<Step>(layer)));
        move |slot| {
            let body = bodies[slot];
            let feedback = animals.as_ref().map(|(animals, _)| animals[slot].feedback).unwrap_or_default();
            let waypoint =
                animals.as_ref().map(|(_, steps)| steps[slot].waypoint).filter(|&waypoint| waypoint != body.position);
            Organism {
                layer,
                body,
                life: lives[slot],
                species: &self.scenario.species[usize::from(body.species)],
                feedback,
                waypoint,
            }
        }
    }

    fn animal_slot(&self, id: Id) -> Option<usize> {
        self.store.bodies(Layer::Animals).iter().position(|body| body.id == id)
    }

    pub(crate) fn inspect(&self, id: Id) -> Option<Inspection> {
        let slot = self.animal_slot(id)?;
        let (animal, mind) =
            (self.store.column::<Animal>(Layer::Animals)[slot], &self.store.column::<Mind>(Layer::Animals)[slot]);
        let notes = mind.notes.as_deref().cloned().unwrap_or_default();
        let doing = match self.store.column::<Step>(Layer::Animals)[slot].doing {
            Doing::Standing => "standing",
            Doing::Walking => "walking to a point",
            Doing::Pursuing => "going after",
            Doing::Steering => "steering",
            Doing::Fleeing => "fleeing",
            Doing::OnTrails => "following trails",
        };
        Some(Inspection {
            traits: animal.traits,
            goal: animal.goal,
            doing,
            memory: mind.memory.clone(),
            remark: notes.remark.map(String::from),
            printed: notes.printed.into(),
        })
    }

    pub(crate) fn explain(&self, id: Id) -> Option<Explanation> {
        let slot = self.animal_slot(id)?;
        let (body, animal) =
            (self.store.bodies(Layer::Animals)[slot], self.store.column::<Animal>(Layer::Animals)[slot]);
        let planned: Vec<Point> = self.store.column::<Mind>(Layer::Animals)[slot].journey.planned_points().collect();
        let target = planned
            .iter()
            .copied()
            .chain(self.reader(Layer::Animals)(slot).waypoint)
            .find(|&target| target != body.position);
        self.with_scene(|scene| {
            let (walker, ground) = (walker(&body, &animal, scene, self.ranks()), scene.ground());
            let steps = target.map(|target| Journey::explain(&walker, target, &ground)).unwrap_or_default();
            Some(Explanation { from: body.position, regions: ground.regions_in_sight(&walker), steps, planned })
        })
    }

    /// A generous estimate of the memory that a clone takes.
    pub(crate) fn bytes(&self) -> usize {
        // Lists are rounded up to as much as twice their length.
        let body = 2 * (size_of::<Body>() + size_of::<Life>()) + 96;
        let animal = 2 * (size_of::<Animal>() + size_of::<Mind>() + size_of::<Step>());
        let minds = self.store.column::<Mind>(Layer::Animals);
        let held = |mind: &Mind| {
            let printed = mind.notes.iter().flat_map(|notes| &notes.printed).map(|(_, line)| line.len() + 48);
            4 * mind.memory.bytes(1).unwrap_or(0) + 16 * mind.journey.planned_points().count() + printed.sum::<usize>()
        };
        let bodies: usize = Layer::ALL.into_iter().map(|layer| self.store.count(layer)).sum();
        16_384 + bodies * body + minds.iter().map(|mind| animal + held(mind)).sum::<usize>()
    }

    /// Each species' mean traits; `None` for plants and the extinct.
    pub(crate) fn mean_traits(&self) -> Vec<Option<Traits>> {
        // Whole numbers add up the same in any order.
        const UNIT: f64 = (1_u64 << 32) as f64;
        let mut sums = vec![([0_u128; 5], 0.0); self.scenario.species.len()];
        for (body, animal) in
            self.store.bodies(Layer::Animals).iter().zip(self.store.column::<Animal>(Layer::Animals).iter())
        {
            let (sum, count) = &mut sums[usize::from(body.species)];
            sum.iter_mut()
                .zip(animal.traits.values())
                .for_each(|(sum, value)| *sum += u128::from((value * UNIT + 0.5) as u64));
            *count += 1.0;
        }
        sums.into_iter()
            .map(|(sum, count)| (count > 0.0).then(|| Traits::from_values(sum.map(|sum| sum as f64 / UNIT / count))))
            .collect()
    }
}
