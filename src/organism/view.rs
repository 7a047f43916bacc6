//! Reading an organism out of its components.

use hecs::{Entity, With};

use super::{
    Activity, Animal, Appearance, Body, Carcass, Energy, Feedback, Genes, Health, Id, Identity, Kind, Layer, Life,
    Marker, Memory, Motion, Plant, Shown, Species, Table, Traits,
};
use crate::geometry::Point;

/// One organism as it stands.
#[derive(Clone, Copy)]
pub struct Organism<'a> {
    ecs: &'a hecs::World,
    entity: Entity,
    pub(crate) species: &'a Species,
    pub(crate) vitals: Vitals,
}

/// A copy of an organism's small components. Those of animals have defaults for a plant or carcass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vitals {
    pub id: Id,
    pub species: u16,
    pub layer: Layer,
    pub body: Body,
    pub energy: Energy,
    pub life: Life,
    pub health: f64,
    pub velocity: Point,
    pub signal: u8,
    pub concealment: f32,
    pub feedback: Feedback,
    pub activity: Activity,
}

type AnimalParts<'a> = (&'a Health, &'a Motion, &'a Appearance, &'a Feedback, &'a Activity);
type Parts<'a> = (Entity, &'a Identity, &'a Body, &'a Energy, &'a Life, Option<AnimalParts<'a>>);

fn organism<'a>(parts: Parts, layer: Layer, ecs: &'a hecs::World, all: &'a [Species]) -> Organism<'a> {
    let (entity, &Identity { id, species }, &body, &energy, &life, animal) = parts;
    let still = Vitals {
        id,
        species,
        layer,
        body,
        energy,
        life,
        health: if layer == Layer::Carcasses { 0.0 } else { 1.0 },
        velocity: Point::ZERO,
        signal: 0,
        concealment: 0.0,
        feedback: Feedback::default(),
        activity: Activity::standing_at(body.position),
    };
    let vitals = animal.map_or(still, |(&Health(health), motion, appearance, &feedback, &activity)| Vitals {
        health,
        velocity: motion.velocity,
        signal: appearance.signal,
        concealment: appearance.concealment,
        feedback,
        activity,
        ..still
    });
    Organism { ecs, entity, species: &all[usize::from(species)], vitals }
}

/// Adds one layer's organisms to `found`, in no set order.
pub(crate) fn organisms_in<'a>(layer: Layer, ecs: &'a hecs::World, all: &'a [Species], found: &mut Vec<Organism<'a>>) {
    fn marked<'a, Of: Marker>(ecs: &'a hecs::World, all: &'a [Species], found: &mut Vec<Organism<'a>>) {
        found.extend(ecs.query::<With<Parts, &Of>>().iter().map(|parts| organism(parts, Of::LAYER, ecs, all)));
    }
    match layer {
        Layer::Plants => marked::<Plant>(ecs, all, found),
        Layer::Animals => marked::<Animal>(ecs, all, found),
        Layer::Carcasses => marked::<Carcass>(ecs, all, found),
    }
}

pub(crate) fn organism_at<'a>(
    entity: Entity,
    layer: Layer,
    ecs: &'a hecs::World,
    all: &'a [Species],
) -> Option<Organism<'a>> {
    ecs.query_one::<Parts>(entity).get().ok().map(|parts| organism(parts, layer, ecs, all))
}

impl<'a> Organism<'a> {
    /// Its id.
    pub fn id(&self) -> Id {
        self.vitals.id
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
        self.vitals.body.position
    }

    /// The step that it took on the last tick.
    pub fn velocity(&self) -> Point {
        self.vitals.velocity
    }

    /// Half the side of its body.
    pub fn radius(&self) -> f64 {
        self.vitals.body.radius
    }

    /// From 0 to 1: how well fed an animal is, or how much of a plant is left to eat.
    pub fn energy(&self) -> f64 {
        self.vitals.energy.fullness(self.species)
    }

    /// From 0 to 1.
    pub fn health(&self) -> f64 {
        self.vitals.health
    }

    /// Ticks since its birth. Placed organisms start as adults of varied ages.
    pub fn age(&self) -> u64 {
        self.vitals.life.age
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
        self.component::<Memory>().map(|memory| memory.0.clone()).unwrap_or_default()
    }

    /// Its value of the gene with exactly this name, if its species has one.
    pub fn gene(&self, name: &str) -> Option<f64> {
        Some(self.component::<Genes>()?.0[self.species.gene_named(name)?])
    }

    /// A copy of the values that it shows.
    pub fn shown(&self) -> Table {
        self.component::<Shown>().map(|shown| shown.0.clone()).unwrap_or_default()
    }

    fn traits(&self) -> Traits {
        self.component::<Traits>().map(|traits| *traits).unwrap_or_default()
    }

    pub(crate) fn component<Part: hecs::Component>(&self) -> Option<hecs::Ref<'a, Part>> {
        self.ecs.get::<&Part>(self.entity).ok()
    }

    /// Where it was walking straight to on the last tick, unless it has got there.
    pub(crate) fn waypoint(&self) -> Option<Point> {
        Some(self.vitals.activity.waypoint).filter(|&waypoint| waypoint != self.position())
    }
}

impl std::fmt::Debug for Organism<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {} at {:?}", self.species(), self.id(), self.position())
    }
}
