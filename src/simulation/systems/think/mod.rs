//! Sense, think and route, for every animal at once. Each reads the snapshot and changes only itself.

mod requests;
mod turn;

use requests::Requests;
pub(crate) use requests::report;
use turn::{MindParts, Turn};

use crate::behaviour::Environment;
use crate::organism::{Layer, Slot};
use crate::simulation::entities::Query;
use crate::simulation::parallel::{self, CHUNK};
use crate::simulation::setup::BehavioursBySpecies;
use crate::simulation::step::Step;

/// Gives each animal's step, by slot.
pub(crate) fn think(
    animals: Query<(&Slot, MindParts)>,
    behaviours: &BehavioursBySpecies,
    environment: &Environment,
) -> (Vec<Step>, Requests) {
    let pieces =
        parallel::each_row(animals, CHUNK, |(&Slot(slot), mind), (steps, requests): &mut (Vec<_>, Requests)| {
            let body = environment.snapshot.at(Layer::Animals, slot);
            let behaviour = behaviours[body.species()].as_deref().expect("every animal has a behaviour");
            steps.reserve(CHUNK - steps.len());
            steps.push((slot, Turn { body, mind: mind.into(), environment, requests }.take(behaviour)));
        });
    let mut by_slot = vec![Step::default(); environment.snapshot.count(Layer::Animals)];
    let requests = pieces.into_iter().fold(Requests::default(), |all, (steps, requests)| {
        steps.into_iter().for_each(|(slot, step)| by_slot[slot as usize] = step);
        all.merge(requests)
    });
    (by_slot, requests)
}
