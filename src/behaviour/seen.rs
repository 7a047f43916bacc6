use super::Environment;
use crate::geometry::Point;
use crate::organism::{BodyRef, Id, Kind, Layer, Species, Table};

/// A plant, animal or carcass that is in sight this tick.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub(crate) body: BodyRef<'a>,
    pub(super) environment: &'a Environment<'a>,
    /// In a world that wraps, the position of its image that is nearest to the observer.
    position: Point,
    pub(super) distance_squared: f64,
}

impl<'a> Seen<'a> {
    /// As it is seen `from` a point.
    #[inline(always)]
    pub(super) fn new(body: BodyRef<'a>, from: Point, environment: &'a Environment<'a>) -> Self {
        let position = environment.snapshot.topology().nearest_image(body.position(), from);
        Self { body, environment, position, distance_squared: from.distance_squared(position) }
    }

    #[inline]
    pub(crate) fn own_species(&self) -> &'a Species {
        &self.environment.species[self.body.species()]
    }

    /// In the order of its species' genes.
    #[inline]
    pub(crate) fn genes(&self) -> &'a [f64] {
        self.environment.details.genes(self.body)
    }

    /// Valid until the tick ends.
    #[inline]
    pub(crate) fn packed_slot(&self) -> usize {
        self.body.packed_slot().0 as usize
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> Id {
        self.body.id()
    }

    /// Its species' name.
    #[inline]
    pub fn species(&self) -> &'a str {
        &self.own_species().name
    }

    /// Its species' kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.own_species().kind
    }

    /// Whether it is a living animal or agent.
    #[inline]
    pub fn is_animal(&self) -> bool {
        self.body.layer().is_animal()
    }

    /// Whether it is a carcass.
    #[inline]
    pub fn is_carcass(&self) -> bool {
        self.body.layer() == Layer::Carcasses
    }

    /// Its centre. In a world that wraps, this is the image nearest to the observer, and may lie beyond an edge.
    #[inline]
    pub fn position(&self) -> Point {
        self.position
    }

    /// The step that it took on the last tick.
    #[inline]
    pub fn velocity(&self) -> Point {
        self.body.velocity()
    }

    /// Half the side of its body.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.body.radius()
    }

    /// From the observer's centre to its centre.
    #[inline]
    pub fn distance(&self) -> f64 {
        self.distance_squared.sqrt()
    }

    /// From 0 to 1: how well fed an animal is, or how much of a plant or carcass is left to eat.
    #[inline]
    pub fn energy(&self) -> f64 {
        self.body.energy().fullness(self.own_species())
    }

    /// From 0 to 1. A carcass has none.
    #[inline]
    pub fn health(&self) -> f64 {
        self.body.health()
    }

    /// Its top speed, in units a tick. A plant or carcass has 0.
    pub fn speed(&self) -> f64 {
        self.environment.details.traits(self.body).speed
    }

    /// The damage that its attack does once it is full grown. A plant or carcass has 0.
    pub fn strength(&self) -> f64 {
        self.environment.details.traits(self.body).strength
    }

    /// The signal that it shows, or 0.
    #[inline]
    pub fn signal(&self) -> u8 {
        self.body.signal()
    }

    /// Whether it has reached its species' `maturity`.
    pub fn is_adult(&self) -> bool {
        self.environment.is_adult(self.body)
    }

    /// Its value of the gene with exactly this name. A carcass has none.
    pub fn gene(&self, name: &str) -> Option<f64> {
        self.genes().get(self.own_species().gene_named(name)?).copied()
    }

    /// The values that it [shows](crate::Intent::show).
    pub fn shown(&self) -> &'a Table {
        self.environment.details.shown(self.body)
    }
}

impl std::fmt::Debug for Seen<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {} at {:?}", self.species(), self.id(), self.position())
    }
}
