//! Reading the organisms out of the store.

use super::Simulation;
use super::components::{Decision, Mind};
use super::store::Store;
use crate::geometry::Point;
use crate::organism::{Animal, Body, Feedback, Id, Kind, Layer, Life, Species, Table, Traits};

/// One organism as it stands.
#[derive(Clone, Copy)]
pub struct Organism<'a> {
    store: &'a Store,
    slot: usize,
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

    /// Its top speed, in units a tick. This and the next three are inherited, and are 0 for a plant.
    pub fn speed(&self) -> f64 {
        self.traits().speed
    }

    /// How far it sees, in units.
    pub fn sight(&self) -> f64 {
        self.traits().sight
    }

    /// The health that its blow takes once it is full grown.
    pub fn strength(&self) -> f64 {
        self.traits().strength
    }

    /// The share by which it shortens others' sight of it while it keeps still.
    pub fn camouflage(&self) -> f64 {
        self.traits().camouflage
    }

    /// A copy of its memory. A plant's is empty.
    pub fn memory(&self) -> Table {
        self.animal_slot().map(|slot| self.store.animals::<Mind>()[slot].memory.clone()).unwrap_or_default()
    }

    fn traits(&self) -> Traits {
        self.animal_slot().map(|slot| self.store.animals::<Animal>()[slot].traits).unwrap_or_default()
    }

    pub(super) fn animal_slot(&self) -> Option<usize> {
        (self.layer == Layer::Animals).then_some(self.slot)
    }
}

impl std::fmt::Debug for Organism<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {} at {:?}", self.species(), self.id(), self.position())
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

    /// The living organism with this id. Finding it takes a pass over all of them.
    pub fn organism(&self, id: Id) -> Option<Organism<'_>> {
        let (layer, slot) = self.store.find(id).filter(|&(layer, _)| layer != Layer::Carcasses)?;
        Some(self.reader(layer)(slot))
    }

    fn reader<'a>(&'a self, layer: Layer) -> impl Fn(usize) -> Organism<'a> {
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
                store: &self.store,
                slot,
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
