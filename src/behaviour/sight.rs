//! What can be asked for by sight, and what is known of each thing seen.

use super::{Senses, Target};
use crate::geometry::Point;
use crate::organism::{Body, Id, Kind, Layer, Species};

/// Which of the things in sight are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter<'a> {
    /// Every plant, animal and carcass.
    Any,
    /// Every living animal.
    Animal,
    /// The living of one kind.
    Kind(Kind),
    /// The living of the species with this name. An unknown name is a fault.
    Species(&'a str),
    /// The living of its own species.
    Kin,
    /// What its species eats: plants, living prey and their carcasses.
    Food,
    /// Living animals of other species that eat its own.
    Threat,
    /// Every carcass.
    Carcass,
}

/// A plant, animal or carcass that is in sight this tick.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub(crate) body: &'a Body,
    pub(crate) species: &'a Species,
    pub(super) layer: Layer,
    pub(super) slot: u32,
    pub(super) distance_squared: f64,
}

impl<'a> Seen<'a> {
    /// A number that stands for it until the tick ends.
    #[inline]
    pub(crate) fn handle(&self) -> usize {
        self.slot as usize * Layer::ALL.len() + self.layer as usize
    }

    /// The sighting that had this [handle](Self::handle) earlier in the turn.
    #[inline]
    pub(crate) fn from_handle(senses: &Senses<'a>, handle: usize) -> Self {
        let (layer, slot) = (Layer::ALL[handle % Layer::ALL.len()], (handle / Layer::ALL.len()) as u32);
        let body = &senses.snapshot.bodies[layer as usize][slot as usize];
        Self {
            body,
            species: &senses.snapshot.species[usize::from(body.species)],
            layer,
            slot,
            distance_squared: senses.position().distance_squared(body.position),
        }
    }

    #[inline]
    pub(crate) fn target(&self) -> Target {
        Target { id: self.body.id, layer: self.layer, slot: self.slot }
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> Id {
        self.body.id
    }

    /// Its species' name.
    #[inline]
    pub fn species(&self) -> &'a str {
        &self.species.name
    }

    /// Its species' kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.species.kind
    }

    /// Whether it is a living animal.
    #[inline]
    pub fn is_animal(&self) -> bool {
        self.layer == Layer::Animals
    }

    /// Whether it is a carcass.
    #[inline]
    pub fn is_carcass(&self) -> bool {
        self.layer == Layer::Carcasses
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Point {
        self.body.position
    }

    /// The step that it took on the last tick.
    #[inline]
    pub fn velocity(&self) -> Point {
        self.body.velocity
    }

    /// Half the side of its body.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.body.radius
    }

    /// From the watcher's centre to its centre.
    #[inline]
    pub fn distance(&self) -> f64 {
        self.distance_squared.sqrt()
    }

    /// From 0 to 1: how well fed an animal is, or how much of a plant or carcass is left to eat.
    #[inline]
    pub fn energy(&self) -> f64 {
        self.body.fullness(self.species)
    }

    /// From 0 to 1. A carcass has none.
    #[inline]
    pub fn health(&self) -> f64 {
        self.body.health
    }

    /// The signal that it shows, or 0.
    #[inline]
    pub fn signal(&self) -> u8 {
        self.body.signal
    }
}

impl std::fmt::Debug for Seen<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {} at {:?}", self.species(), self.id(), self.position())
    }
}
