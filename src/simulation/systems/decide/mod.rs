//! Every animal senses and decides, in parallel. Each reads the snapshot and changes only itself.

mod actions;
mod effects;
mod requests;
mod turn;

use requests::Requests;
pub(crate) use requests::{enter_measures, report};
use rustc_hash::FxHashMap;
use turn::Decider;
pub(crate) use turn::Given;

use crate::behaviour::Environment;
use crate::organism::{Id, Layer, Slot};
use crate::simulation::entities::Query;
use crate::simulation::parallel;
use crate::simulation::setup::BehavioursBySpecies;

/// Decisions from outside, by animal, which replace those animals' behaviours for one tick.
pub(crate) type GivenIntents = FxHashMap<Id, Given>;

/// Writes each animal's move to its `Locomotion`, and returns their other requests.
pub(crate) fn decide(
    animals: Query<(&Slot, Decider)>,
    behaviours: &BehavioursBySpecies,
    given: &GivenIntents,
    environment: &Environment,
) -> Requests {
    let mut slots = vec![(); environment.snapshot.count(Layer::Animals)];
    let requests = parallel::each_by_slot(
        animals,
        environment.snapshot,
        &mut slots,
        Decider::prefetch,
        |slot, decider, (), requests| {
            let body = environment.snapshot.at(Layer::Animals, slot);
            let behaviour = behaviours[body.species()].as_deref().expect("every animal has a behaviour");
            decider.take_turn(body, behaviour, given.get(&body.id()), environment, requests);
        },
    );
    requests.into_iter().fold(Requests::default(), Requests::merge)
}
