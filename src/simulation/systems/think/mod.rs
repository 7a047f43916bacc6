//! Sense, think and route, for every animal at once. Each reads the snapshot and changes only itself.

mod actions;
mod effects;
mod requests;
mod turn;

use requests::Requests;
pub(crate) use requests::{enter_measures, report};
use turn::{Mind, MindParts, Turn};

use crate::behaviour::Environment;
use crate::organism::{Layer, Slot};
use crate::simulation::entities::Query;
use crate::simulation::parallel::{self, CHUNK};
use crate::simulation::setup::BehavioursBySpecies;
use crate::simulation::step::Step;

/// So many animals stay in the cache from one tick to the next.
const FITS_IN_CACHE: usize = 1024;

/// A big world thinks in rounds, since the list of every mind at once would add a tenth to its memory.
const MAX_ROUNDS: usize = 8;
/// Threads wait for each other after each round, so rounds must be long.
const MIN_BATCH: usize = 16_384;

/// Gives each animal's step, by slot. They take their turns in that order, so that each finds its
/// neighbours still in the cache from the last one's.
pub(crate) fn think(
    mut animals: Query<(&Slot, MindParts)>,
    behaviours: &BehavioursBySpecies,
    environment: &Environment,
) -> (Vec<Step>, Requests) {
    let count = environment.snapshot.count(Layer::Animals);
    let (mut steps, mut requests) = (vec![Step::default(); count], Vec::new());
    let round = count.div_ceil(MAX_ROUNDS).max(MIN_BATCH);
    for (first, steps) in (0..).step_by(round).zip(steps.chunks_mut(round)) {
        let mut minds: Vec<Option<Mind>> = std::iter::repeat_with(|| None).take(steps.len()).collect();
        for (slot, parts) in animals.iter() {
            if let Some(mind) = minds.get_mut((slot.0 as usize).wrapping_sub(first)) {
                *mind = Some(parts.into());
            }
        }
        requests.extend(take_turns(first, &mut minds, steps, behaviours, environment));
    }
    (steps, requests.into_iter().fold(Requests::default(), Requests::merge))
}

/// The turns of the animals from slot `first` on.
fn take_turns(
    first: usize,
    minds: &mut [Option<Mind>],
    steps: &mut [Step],
    behaviours: &BehavioursBySpecies,
    environment: &Environment,
) -> Vec<Requests> {
    let snapshot = environment.snapshot;
    let pieces = (first..).step_by(CHUNK).zip(minds.chunks_mut(CHUNK).zip(steps.chunks_mut(CHUNK)));
    parallel::each(pieces, |(first, (minds, steps)), requests| {
        if snapshot.count(Layer::Animals) > FITS_IN_CACHE {
            snapshot.prefetch_round(first..first + minds.len());
        }
        for (at, step) in steps.iter_mut().enumerate() {
            if let [Some(next), Some(after), ..] = &minds[at + 1..] {
                next.prefetch_memory();
                after.prefetch();
            }
            let (slot, mind) = (first + at, &mut minds[at]);
            let body = snapshot.at(Layer::Animals, slot as u32);
            let (mind, behaviour) =
                mind.take().zip(behaviours[body.species()].as_deref()).expect("every animal has both");
            *step = Turn { body, mind, environment, requests }.take(behaviour);
        }
    })
}
