//! Taking the steps that were decided.

use crate::organism::{Appearance, Body, Motion, Slot, Traits};
use crate::simulation::entities::Query;
use crate::simulation::parallel;
use crate::simulation::step::Step;

type Parts<'a> = (&'a Slot, &'a Traits, &'a mut Body, Option<&'a mut Motion>, &'a mut Appearance);

/// Returns the longest step: how far an animal may now be from its place in the snapshot.
pub(crate) fn take_steps(animals: Query<Parts>, steps: &[Step]) -> f64 {
    let longest = parallel::each_row(animals, |(slot, traits, body, motion, appearance), longest: &mut f64| {
        let Step { to, stance } = steps[slot.0 as usize];
        let velocity = to - std::mem::replace(&mut body.position, to);
        motion.into_iter().for_each(|motion| *motion = motion.then(velocity, stance));
        *appearance = Appearance::new(traits, velocity, appearance.signal);
        *longest = longest.max(velocity.max_norm());
    });
    longest.into_iter().fold(0.0, f64::max)
}
