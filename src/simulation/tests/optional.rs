//! Components that only some carry. `Badge` shows all that a new one needs, beside its line in the registry.

use super::{assert_snapshot_is_current, assert_valid, meadow, resumed, saved};
use crate::hash::{HashState, StateHasher};
use crate::navigation::Journey;
use crate::organism::{Breeding, Locomotion, Metabolism, Motion, OptionalComponent};
use crate::{Id, Kind, Organism, Simulation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Badge(u32);

impl OptionalComponent for Badge {
    const KEY: &str = "badge";
    type Stored = u32;

    fn stored(&self) -> u32 {
        self.0
    }

    fn restored(stored: u32) -> Self {
        Self(stored)
    }
}

impl HashState for Badge {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.0);
    }
}

fn give(world: &mut Simulation, id: Id, component: impl hecs::Component) {
    let entities = &mut world.world.entities;
    let entity = entities.find(id).unwrap().0;
    entities.ecs.insert_one(entity, component).unwrap();
}

fn badges(world: &Simulation) -> Vec<(Id, Badge)> {
    world.organisms().filter_map(|organism| Some((organism.id(), *organism.component::<Badge>()?))).collect()
}

/// Every third plant and animal wears its id.
fn with_badges() -> Simulation {
    let mut world = meadow();
    let ids: Vec<Id> = world.organisms().map(|organism| organism.id()).step_by(3).collect();
    ids.into_iter().for_each(|id| give(&mut world, id, Badge(id.get() as u32)));
    world
}

#[test]
fn those_who_carry_it_live_as_they_would_without() {
    let (mut plain, mut badged) = (meadow(), with_badges());
    for _ in 0..150 {
        plain.step();
        badged.step();
    }
    let lives =
        |world: &Simulation| world.organisms().map(|it| (it.id(), it.position(), it.energy())).collect::<Vec<_>>();
    assert!(lives(&plain) == lives(&badged));
    let worn = badges(&badged);
    assert!(worn.iter().all(|&(id, Badge(number))| id.get() == u64::from(number)));
    assert!(worn.iter().filter(|&&(id, _)| badged.organism(id).unwrap().kind() != Kind::Plant).count() > 10);
}

#[test]
fn it_is_saved_rewound_and_hashed() {
    let mut world = with_badges();
    (0..20).for_each(|_| world.step());
    for copy in [world.clone(), resumed(&world)] {
        assert_eq!((badges(&copy), copy.digest()), (badges(&world), world.digest()));
    }
    let (before, (id, _)) = (world.digest(), badges(&world)[0]);
    give(&mut world, id, Badge(0));
    assert_ne!(world.digest(), before);
}

#[test]
fn a_component_that_is_not_registered_is_never_lost_in_silence() {
    let mut world = meadow();
    give(&mut world, Id::FIRST, "unregistered");
    let uses: [fn(&Simulation); 3] =
        [|world| drop(saved(world)), |world| drop(world.clone()), |world| _ = world.digest()];
    for using in uses {
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| using(&world))).is_err());
    }
}

/// Every other rabbit before and after 400 ticks without `Parts`, through a save and a clone. `None` if it has died.
fn without<Parts: hecs::Bundle + 'static>(check: impl Fn(Organism, Option<Organism>, &Simulation) -> bool) -> bool {
    let mut start = meadow();
    let ids = Vec::from_iter(start.columns(Some("rabbit")).unwrap().ids().into_iter().step_by(2));
    let entities = &mut start.world.entities;
    ids.iter().for_each(|&id| drop(entities.ecs.remove::<Parts>(entities.find(id).unwrap().0).unwrap()));
    let (start, mut world) = (start.clone(), resumed(&start));
    assert_eq!(world.digest(), start.digest());
    (0..400).for_each(|_| world.step());
    assert_valid(&world);
    assert_snapshot_is_current(&world);
    assert!(world.faults().is_empty() && ids.iter().any(|&id| world.organism(id).is_some()));
    ids.into_iter().all(|id| check(start.organism(id).unwrap(), world.organism(id), &world))
}

#[test]
fn an_animal_without_locomotion_metabolism_or_breeding_lacks_only_that() {
    let stays = |start: Organism, end: Option<Organism>, _: &_| end.is_none_or(|it| it.position() == start.position());
    let is_ageless = |start: Organism, end: Option<Organism>, _: &_| end.is_some_and(|it| it.age() == start.age());
    let is_childless = |start: Organism, _: Option<Organism>, world: &Simulation| {
        world.animals().all(|child| child.parent() != Some(start.id()))
    };
    type Moving = (Locomotion, Motion, Journey);
    assert!(without::<Moving>(stays) && !without::<Moving>(is_ageless));
    assert!(without::<(Metabolism,)>(is_ageless) && !without::<(Metabolism,)>(stays));
    assert!(without::<(Breeding,)>(is_childless) && !without::<(Breeding,)>(stays));
}
