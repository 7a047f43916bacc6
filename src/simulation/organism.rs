//! Reading the organisms out of the store.

use super::Simulation;
use super::components::Decision;
use crate::behaviour::{Animal, Body, Feedback, Id, Layer, Life};
use crate::geometry::Point;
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

impl Simulation {
    /// The living, in order of id.
    pub fn organisms(&self) -> impl Iterator<Item = Organism<'_>> {
        let mut living: Vec<Organism> = self.layer(Layer::Plants).chain(self.layer(Layer::Animals)).collect();
        living.sort_unstable_by_key(Organism::id);
        living.into_iter()
    }

    /// One layer's organisms, in an order that differs from run to run.
    pub(crate) fn layer(&self, layer: Layer) -> impl ExactSizeIterator<Item = Organism<'_>> {
        (0..self.store.count(layer)).map(self.reader(layer))
    }

    /// The organism or carcass with this id.
    pub(crate) fn organism(&self, id: Id) -> Option<Organism<'_>> {
        self.store.find(id).map(|(layer, slot)| self.reader(layer)(slot))
    }

    pub(super) fn reader<'a>(&'a self, layer: Layer) -> impl Fn(usize) -> Organism<'a> {
        let (bodies, lives) = (self.store.bodies(layer), self.store.column::<Life>(layer));
        let animals = (layer == Layer::Animals)
            .then(|| (self.store.column::<Animal>(layer), self.store.column::<Decision>(layer)));
        move |slot| {
            let body = bodies[slot];
            let feedback = animals.as_ref().map(|(animals, _)| animals[slot].feedback).unwrap_or_default();
            let waypoint = animals
                .as_ref()
                .map(|(_, decisions)| decisions[slot].waypoint)
                .filter(|&waypoint| waypoint != body.position);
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
}
