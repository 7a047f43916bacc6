//! Reading an organism out of its components.

use hecs::{Entity, Satisfies, With};

use super::{
    Ancestry, Animal, Appearance, Body, Brain, Carcass, Energy, Feedback, Genes, Goal, Id, Identity, Kind, Layer, Life,
    Links, Locomotion, Marker, Memory, Metabolism, Motion, MoveStatus, Outcome, Passive, Plant, Shown, Species, Table,
    Tint, Traits,
};
use crate::geometry::Point;

/// One organism, or a carcass, as it stands.
#[derive(Clone, Copy)]
pub struct Organism<'a> {
    ecs: &'a hecs::World,
    entity: Entity,
    pub(crate) own_species: &'a Species,
    identity: Identity,
    seed: u64,
    pub(crate) body: Body,
    pub(crate) store: Energy,
    pub(crate) life: Life,
    // A plant or a carcass has defaults for the rest.
    health: f64,
    velocity: Point,
    waypoint: Option<Point>,
    goal: Option<Point>,
    appearance: Appearance,
    feedback: Feedback,
    tint: Option<[u8; 3]>,
    has_shown: bool,
}

type Parts<'a> = (
    (Entity, &'a Identity, &'a Body, &'a Energy, &'a Life),
    (Option<&'a Metabolism>, Option<&'a Motion>, Option<&'a Locomotion>, Option<&'a Goal>),
    (Option<&'a Appearance>, Option<&'a Feedback>, Option<&'a Tint>, Satisfies<&'a Shown>),
);

type Item<'a> = <Parts<'static> as hecs::Query>::Item<'a>;

fn organism<'a>(parts: Item, layer: Layer, ecs: &'a hecs::World, all: &'a [Species], seed: u64) -> Organism<'a> {
    let ((entity, &identity, &body, &store, &life), (metabolism, motion, locomotion, goal), rest) = parts;
    let (appearance, feedback, tint, has_shown) = rest;
    Organism {
        ecs,
        entity,
        own_species: &all[usize::from(identity.species)],
        identity,
        seed,
        body,
        store,
        life,
        health: metabolism.map_or(f64::from(layer != Layer::Carcasses), |metabolism| metabolism.health),
        velocity: motion.unwrap_or(&Motion::FIXED).velocity(),
        waypoint: locomotion.map(|it| it.waypoint).filter(|&waypoint| waypoint != body.position),
        goal: goal.map(|goal| goal.0),
        appearance: appearance.copied().unwrap_or_default(),
        feedback: feedback.copied().unwrap_or_default(),
        tint: tint.and_then(|tint| tint.0),
        has_shown,
    }
}

/// The organisms in `layers`, in order of id. `only` restricts them to one species.
pub(crate) fn organisms_in<'a>(
    layers: &[Layer],
    only: Option<usize>,
    ecs: &'a hecs::World,
    all: &'a [Species],
    seed: u64,
) -> Vec<Organism<'a>> {
    fn marked<Of: Marker>(ecs: &hecs::World, visit: impl FnMut(Item)) {
        ecs.query::<With<Parts, &Of>>().iter().for_each(visit);
    }
    let mut found = Vec::new();
    for &layer in layers {
        let add = |parts: Item| {
            if only.is_none_or(|only| only == usize::from(parts.0.1.species)) {
                found.push(organism(parts, layer, ecs, all, seed));
            }
        };
        match layer {
            Layer::Plants => marked::<Plant>(ecs, add),
            Layer::Animals => marked::<Animal>(ecs, add),
            Layer::Carcasses => marked::<Carcass>(ecs, add),
            Layer::Passive => marked::<Passive>(ecs, add),
        }
    }
    found.sort_by_cached_key(Organism::id);
    found
}

pub(crate) fn organism_at<'a>(
    (entity, layer): (Entity, Layer),
    ecs: &'a hecs::World,
    all: &'a [Species],
    seed: u64,
) -> Option<Organism<'a>> {
    ecs.query_one::<Parts>(entity).get().ok().map(|parts| organism(parts, layer, ecs, all, seed))
}

impl<'a> Organism<'a> {
    /// Its id.
    pub fn id(&self) -> Id {
        self.identity.id
    }

    /// Its species' index among the [censuses](crate::Simulation::censuses), which are sorted by name.
    pub fn species_index(&self) -> usize {
        self.identity.species.into()
    }

    /// Its species' name.
    pub fn species(&self) -> &'a str {
        &self.own_species.name
    }

    /// Its species' kind.
    pub fn kind(&self) -> Kind {
        self.own_species.kind
    }

    /// Its centre.
    pub fn position(&self) -> Point {
        self.body.position
    }

    /// The step that it took on the last tick.
    pub fn velocity(&self) -> Point {
        self.velocity
    }

    /// The unit direction of its last step that was not zero. One that has never moved has a random direction.
    pub fn heading(&self) -> Point {
        self.component::<Motion>().map_or(Motion::FIXED, |motion| *motion).heading(self.seed, self.id())
    }

    /// Half the side of its body.
    pub fn radius(&self) -> f64 {
        self.body.radius
    }

    /// From 0 to 1: how well fed an animal is, or how much of a plant is left to eat.
    pub fn energy(&self) -> f64 {
        self.store.fullness(self.own_species)
    }

    /// From 0 to 1.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// Ticks since its birth. Placed organisms start as adults of varied ages.
    pub fn age(&self) -> u64 {
        self.life.age
    }

    /// Whether it has reached its species' `maturity`.
    pub fn is_adult(&self) -> bool {
        self.life.is_adult(&self.own_species.numbers)
    }

    /// Whose child it is, unless it was placed.
    pub fn parent(&self) -> Option<Id> {
        self.ancestry().map(|it| it.parent)
    }

    /// The one who gave birth to it, and then any second parent. One that was placed has none.
    pub fn parents(&self) -> Vec<Id> {
        self.ancestry().map_or_else(Vec::new, Ancestry::parents)
    }

    /// The placed ancestor that its line of first parents leads to, or itself if it was placed.
    pub fn founder(&self) -> Id {
        self.ancestry().map_or(self.id(), |it| it.founder)
    }

    /// How many ancestors it has in this world.
    pub fn generation(&self) -> u32 {
        self.ancestry().map_or(0, |it| it.generation)
    }

    fn ancestry(&self) -> Option<Ancestry> {
        self.component::<Ancestry>().map(|it| *it)
    }

    /// The `goal` that it was given.
    pub fn goal(&self) -> Option<Point> {
        self.goal
    }

    /// Where it was walking straight to on the last tick, unless it has got there.
    pub fn waypoint(&self) -> Option<Point> {
        self.waypoint
    }

    /// The status of its last move.
    pub fn movement(&self) -> MoveStatus {
        self.feedback.movement
    }

    /// What came of its last action.
    pub fn outcome(&self) -> Outcome {
        self.feedback.outcome
    }

    /// Who attacked it on the last tick.
    pub fn attacker(&self) -> Option<Id> {
        self.feedback.attacker
    }

    /// The signal that it shows, or 0.
    pub fn signal(&self) -> u8 {
        self.appearance.signal
    }

    /// The share by which its camouflage shortens others' sight of it now.
    pub fn concealment(&self) -> f64 {
        self.appearance.concealment.into()
    }

    /// Its [tint](crate::Intent::tint), or else its species' colour, as red, green and blue.
    pub fn colour(&self) -> [u8; 3] {
        self.tint.unwrap_or(self.own_species.colour)
    }

    /// Its top speed, in units a tick. This and the next three are inherited, and are 0 for a plant.
    pub fn speed(&self) -> f64 {
        self.traits().speed
    }

    /// How far it sees by day, in units.
    pub fn sight(&self) -> f64 {
        self.traits().sight
    }

    /// The damage that its attack does once it is full grown.
    pub fn strength(&self) -> f64 {
        self.traits().strength
    }

    /// The share by which it shortens others' sight of it while it keeps still.
    pub fn camouflage(&self) -> f64 {
        self.traits().camouflage
    }

    /// A copy of its memory. A plant's is empty.
    pub fn memory(&self) -> Table {
        self.with_memory(Table::clone)
    }

    /// Calls `read` with its memory, without a copy.
    pub fn with_memory<Output>(&self, read: impl FnOnce(&Table) -> Output) -> Output {
        read(self.component::<Memory>().as_ref().map_or(&Table::new(), |memory| &memory.0))
    }

    /// Its value of the gene with exactly this name, if its species has one.
    pub fn gene(&self, name: &str) -> Option<f64> {
        Some(self.component::<Genes>()?.0[self.own_species.gene_named(name)?])
    }

    /// Its brain's weights, in the order in which a scenario gives them. Empty if it has no brain.
    pub fn weights(&self) -> Vec<f64> {
        // By way of text, so that 0.1 does not become 0.10000000149.
        let widened = |weight: f32| weight.to_string().parse().unwrap_or_default();
        self.component::<Brain>().map_or_else(Vec::new, |brain| brain.weights().map(widened).collect())
    }

    /// A copy of the values that it shows.
    pub fn shown(&self) -> Table {
        self.has_shown.then(|| Some(self.component::<Shown>()?.0.clone())).flatten().unwrap_or_default()
    }

    /// Those that it has a link with, or a link of this name, in order of id.
    pub fn linked(&self, name: Option<&str>) -> Vec<Id> {
        self.component::<Links>().map_or_else(Vec::new, |links| links.others(name))
    }

    pub(crate) fn traits(&self) -> Traits {
        self.component::<Traits>().map(|traits| *traits).unwrap_or_default()
    }

    pub(crate) fn component<Part: hecs::Component>(&self) -> Option<hecs::Ref<'a, Part>> {
        self.ecs.get::<&Part>(self.entity).ok()
    }
}

impl std::fmt::Debug for Organism<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {} at {:?}", self.species(), self.id(), self.position())
    }
}
