//! Bringing an organism into the world, whether it is placed or born.

use hecs::{Entity, EntityBuilder};

use crate::geometry::{Point, Square};
use crate::navigation::{Journey, Stance};
use crate::organism::{
    Activity, Animal, Appearance, Body, Breeding, Energy, Feedback, Genes, Goal, Health, Id, Identity, Layer, Life,
    Memory, Motion, Plant, Slot, Species, Table, Traits,
};
use crate::random::Random;
use crate::simulation::entities::Entities;
use crate::simulation::observe::Journal;

/// An organism that has room, but no id yet.
pub(crate) struct Newcomer {
    pub species: u16,
    pub square: Square,
    pub traits: Traits,
    pub energy: f64,
    pub life: Life,
    pub goal: Option<Point>,
    pub bred_at: Option<u64>,
    pub memory: Table,
    pub genes: Option<Genes>,
}

/// A span, as a share of the species', for one that has already `lived` such a share.
pub(super) fn longevity(lived: f64, random: &mut Random) -> f32 {
    random.between(lived.clamp(0.75, 1.25), 1.25) as f32
}

/// Gives a newcomer the next id, and tells of it. One with no parent counts as placed, not born.
pub(crate) fn deliver(
    newcomer: Newcomer,
    entities: &mut Entities,
    all: &[Species],
    journal: &mut Journal,
) -> (Identity, Entity) {
    let identity = Identity { id: entities.take_id(), species: newcomer.species };
    journal.arrived(identity, all, newcomer.square.centre, newcomer.life.parent);
    (identity, spawn(identity.id, newcomer, entities, all))
}

type PlantParts = (Plant, Identity, Body, Energy, Life, Slot);
type AnimalParts = (
    Animal,
    Identity,
    Body,
    Energy,
    Life,
    Slot,
    Health,
    Motion,
    Appearance,
    Traits,
    Breeding,
    Feedback,
    Memory,
    Journey,
    Activity,
);

/// hecs copies a table when it outgrows its room, so founders get room to double. An unused row costs 4 bytes.
pub(super) fn make_room_for_founders(entities: &mut Entities, all: &[Species]) {
    let count = |plants: bool| {
        all.iter().filter(|species| species.is_plant() == plants).map(|species| species.count).sum::<u32>()
    };
    entities.ecs.reserve::<PlantParts>(2 * count(true));
    entities.ecs.reserve::<AnimalParts>(2 * count(false));
}

pub(super) fn spawn(id: Id, newcomer: Newcomer, entities: &mut Entities, all: &[Species]) -> Entity {
    let Newcomer { species, square, traits, energy, life, goal, bred_at, memory, genes } = newcomer;
    let (identity, species) = (Identity { id, species }, &all[usize::from(species)]);
    let (position, capacity) = (square.centre, traits.capacity(&species.numbers));
    let (body, energy) = (Body { position, radius: square.radius }, Energy { amount: energy.min(capacity), capacity });
    if species.is_plant() {
        let plant: PlantParts = (Plant, identity, body, energy, life, Slot::default());
        entities.spawn(Layer::Plants, plant)
    } else {
        let motion =
            Motion { velocity: Point::ZERO, stance: if traits.speed > 0.0 { Stance::Idle } else { Stance::Fixed } };
        let animal: AnimalParts = (
            Animal,
            identity,
            body,
            energy,
            life,
            Slot::default(),
            Health(1.0),
            motion,
            Appearance::new(&traits, Point::ZERO, 0),
            traits,
            Breeding::new(bred_at),
            Feedback::default(),
            Memory(memory),
            Journey::default(),
            Activity::standing_at(position),
        );
        if goal.is_none() && genes.is_none() {
            return entities.spawn(Layer::Animals, animal);
        }
        let mut parts = EntityBuilder::new();
        goal.into_iter().for_each(|goal| _ = parts.add(Goal(goal)));
        genes.into_iter().for_each(|genes| _ = parts.add(genes));
        entities.spawn(Layer::Animals, parts.add_bundle(animal).build())
    }
}
