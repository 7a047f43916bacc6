//! This file and one line in the registry are all that a component needs.

use super::{resumed, saved};
use crate::hash::{HashState, StateHasher};
use crate::organism::OptionalComponent;
use crate::{Behaviours, Id, Kind, Scenario, Simulation};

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

fn meadow() -> Simulation {
    Simulation::new(&Scenario::built_in("meadow").unwrap(), &Behaviours::new()).unwrap()
}

fn give(world: &mut Simulation, id: Id, component: impl hecs::Component) {
    let entities = &mut world.world.entities;
    let entity = entities.snapshot.entity(entities.snapshot.find(id).unwrap());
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
