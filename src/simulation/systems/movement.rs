//! Taking the steps that were decided.

use crate::geometry::Topology;
use crate::navigation::Journey;
use crate::organism::{Appearance, Body, Locomotion, Motion, Slot, Traits};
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

/// Brings back those who have stepped over an edge.
pub(crate) fn wrap_positions(mut walkers: Query<(&mut Body, &mut Locomotion, &mut Journey)>, topology: &Topology) {
    for (body, locomotion, journey) in &mut walkers {
        let wrapped = topology.wrap(body.position);
        if wrapped != body.position {
            locomotion.waypoint = wrapped + (locomotion.waypoint - body.position);
            body.position = wrapped;
            journey.forget_places();
        }
    }
}
