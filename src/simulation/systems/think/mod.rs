//! Sense, think and route, for every animal at once. Each reads the snapshot and changes only itself.

mod requests;
mod turn;

use requests::Requests;
pub(crate) use requests::report;
use turn::{Mind, MindParts, Turn};

use crate::behaviour::Environment;
use crate::organism::{Layer, Slot};
use crate::simulation::entities::Query;
use crate::simulation::parallel::{self, CHUNK};
use crate::simulation::setup::BehavioursBySpecies;
use crate::simulation::step::Step;

/// So many animals stay in the cache from one tick to the next.
const FITS_IN_CACHE: usize = 1024;

/// Gives each animal's step, by slot. They take their turns in that order, so that each finds its
/// neighbours still in the cache from the last one's.
pub(crate) fn think(
    mut animals: Query<(&Slot, MindParts)>,
    behaviours: &BehavioursBySpecies,
    environment: &Environment,
) -> (Vec<Step>, Requests) {
    let (snapshot, count) = (environment.snapshot, environment.snapshot.count(Layer::Animals));
    let mut minds: Vec<Option<Mind>> = std::iter::repeat_with(|| None).take(count).collect();
    animals.iter().for_each(|(slot, parts)| minds[slot.0 as usize] = Some(parts.into()));
    let mut steps = vec![Step::default(); count];

    let pieces = (0..).step_by(CHUNK).zip(minds.chunks_mut(CHUNK).zip(steps.chunks_mut(CHUNK)));
    let requests = parallel::each(pieces, |(first, (minds, steps)), requests| {
        if count > FITS_IN_CACHE {
            snapshot.preload_round(first..first + minds.len());
            minds.iter().flatten().for_each(Mind::preload);
        }
        for ((slot, mind), step) in (first..).zip(minds).zip(steps) {
            let body = snapshot.at(Layer::Animals, slot as u32);
            let (mind, behaviour) =
                mind.take().zip(behaviours[body.species()].as_deref()).expect("every animal has both");
            *step = Turn { body, mind, environment, requests }.take(behaviour);
        }
    });
    (steps, requests.into_iter().fold(Requests::default(), Requests::merge))
}
