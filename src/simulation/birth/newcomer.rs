use hecs::EntityBuilder;

use crate::geometry::{Point, Square};
use crate::navigation::{Journey, Stance};
use crate::organism::*;
use crate::random::Random;
use crate::simulation::entities::Entities;
use crate::simulation::observe::{Birth, Evolution, Journal};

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
    pub brain: Option<Brain>,
    /// With its first parent's age.
    pub ancestry: Option<(Ancestry, u64)>,
}

impl Newcomer {
    /// Adds it to the family tree as born at `tick`, unless it was placed.
    pub fn enter_in(&self, evolution: &mut Evolution, id: Id, tick: u64, entities: &Entities, all: &[Species]) {
        let Self {
            species, traits, ref genes, ref brain, ancestry: Some((Ancestry { parent, .. }, parent_age)), ..
        } = *self
        else {
            return;
        };
        let (genes, brain) = (genes.as_ref(), brain.as_ref());
        let birth = Birth { child: Identity { id, species }, tick, parent, parent_age, traits, genes, brain };
        evolution.add(birth, all, || entities.ecs.entity(entities.find(parent)?.0).ok());
    }
}

/// A random lifespan, as a share of the species', that is at least the share already `lived`.
pub(super) fn longevity(lived: f64, random: &mut Random) -> f32 {
    random.between(lived.clamp(0.75, 1.25), 1.25) as f32
}

/// Spawns it, and records the event. One with no parent counts as placed, not born.
pub(crate) fn add_newcomer(
    id: Id,
    newcomer: Newcomer,
    entities: &mut Entities,
    all: &[Species],
    journal: &mut Journal,
) -> Identity {
    let identity = Identity { id, species: newcomer.species };
    journal.arrived(
        identity,
        all,
        entities.snapshot.topology().wrap(newcomer.square.centre),
        newcomer.ancestry.map(|it| it.0),
    );
    spawn(identity.id, newcomer, entities, all);
    identity
}

pub(super) fn spawn(id: Id, newcomer: Newcomer, entities: &mut Entities, all: &[Species]) {
    let Newcomer { species, square, traits, energy, life, goal, bred_at, memory, genes, brain, ancestry } = newcomer;
    let (identity, species) = (Identity { id, species }, &all[usize::from(species)]);
    let (position, capacity) = (entities.snapshot.topology().wrap(square.centre), traits.capacity(&species.numbers));
    let (body, energy) = (Body { position, radius: square.radius }, Energy { amount: energy.min(capacity), capacity });
    if species.is_plant() {
        return match ancestry {
            None => {
                entities.spawn::<PlantParts>(id, Layer::Plants, (Plant, identity, body, energy, life, Slot::default()))
            }
            Some((ancestry, _)) => {
                entities.spawn(id, Layer::Plants, (Plant, identity, body, energy, life, Slot::default(), ancestry))
            }
        };
    }
    // A bundle of known types is several times quicker to spawn, and a script may spawn such agents by the thousand.
    if species.is_passive() && goal.is_none() && genes.is_none() && brain.is_none() {
        return entities.spawn(
            id,
            Layer::Passive,
            (Passive, identity, body, energy, life, Slot::default(), traits, Memory(memory)),
        );
    }
    let mut parts = EntityBuilder::new();
    parts.add_bundle((identity, body, energy, life, Slot::default(), traits, Memory(memory)));
    if species.is_passive() {
        parts.add(Passive);
    } else {
        let motion = if traits.speed > 0.0 { Motion { stance: Stance::Idle, ..Motion::FIXED } } else { Motion::FIXED };
        parts.add_bundle((Animal, Appearance::new(&traits, Point::ZERO, 0), Feedback::default()));
        parts.add_bundle((Locomotion::standing_at(position), motion, Journey::default()));
    }
    if species.has_life_cycle() {
        parts.add(Metabolism { health: 1.0 }).add(Breeding { bred_at });
    }
    goal.into_iter().for_each(|goal| _ = parts.add(Goal(goal)));
    genes.into_iter().for_each(|genes| _ = parts.add(genes));
    brain.into_iter().for_each(|brain| _ = parts.add(brain));
    ancestry.into_iter().for_each(|(ancestry, _)| _ = parts.add(ancestry));
    entities.spawn(id, species.layer(), parts.build());
}

type PlantParts = (Plant, Identity, Body, Energy, Life, Slot);
/// Those of an animal with a life cycle and nothing optional.
type AnimalParts = (
    Animal,
    Identity,
    Body,
    Energy,
    Life,
    Slot,
    Traits,
    Memory,
    Appearance,
    Feedback,
    Locomotion,
    Motion,
    Journey,
    Metabolism,
    Breeding,
);

/// Reserves capacity for founders of these species. Tables that grew step by step would fragment the heap.
pub(super) fn reserve<'a>(founders: impl Iterator<Item = &'a Species>, entities: &mut Entities) {
    let [plants, animals] = founders.fold([0, 0], |[plants, animals], species| {
        [
            plants + u32::from(species.is_plant()),
            animals
                + u32::from(
                    species.has_life_cycle()
                        && !species.is_plant()
                        && species.genes.is_empty()
                        && species.brain.is_none(),
                ),
        ]
    });
    entities.ecs.reserve::<PlantParts>(plants);
    entities.ecs.reserve::<AnimalParts>(animals);
}
