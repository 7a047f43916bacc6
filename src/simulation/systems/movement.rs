//! Taking the steps that were decided.

use crate::organism::{Activity, Appearance, Body, Motion, Slot, Traits};
use crate::simulation::entities::Query;
use crate::simulation::parallel;
use crate::simulation::step::Step;

type Mover<'a> = (&'a Slot, &'a Traits, &'a mut Body, &'a mut Motion, &'a mut Appearance, &'a mut Activity);

/// Gives the longest step: how far an animal may now be from where the snapshot has it.
pub(crate) fn take_steps(animals: Query<Mover>, steps: &[Step]) -> f64 {
    let longest =
        parallel::each_row(animals, |(slot, traits, body, motion, appearance, activity), longest: &mut f64| {
            let Step { to, waypoint, stance, signal, gait } = steps[slot.0 as usize];
            let velocity = to - std::mem::replace(&mut body.position, to);
            *motion = Motion { velocity, stance };
            *appearance = Appearance::new(traits, velocity, signal);
            *activity = Activity { waypoint, gait };
            *longest = longest.max(velocity.max_norm());
        });
    longest.into_iter().fold(0.0, f64::max)
}
