//! Taking the steps that were decided, and passing on requests to make way.

use crate::navigation::{Journey, Nudge};
use crate::organism::{Activity, Appearance, Body, Layer, Motion, Slot, Snapshot, Traits};
use crate::random::StreamKey;
use crate::simulation::entities::{Lookup, Query, STILL_THERE};
use crate::simulation::parallel;
use crate::simulation::step::Step;

/// Each nudge comes with the slot of the animal that it is for. The highest wins, in any order.
pub(crate) fn pass_nudges(
    mut journeys: Lookup<&mut Journey>,
    snapshot: &Snapshot,
    nudges: Vec<(u32, Nudge)>,
    lottery: StreamKey,
) {
    for (slot, nudge) in nudges {
        let nudged = snapshot.entity(snapshot.at(Layer::Animals, slot).handle());
        journeys.get_mut(nudged).expect(STILL_THERE).nudge(nudge, lottery);
    }
}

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
