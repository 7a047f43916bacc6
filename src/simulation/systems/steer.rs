//! Turning each animal's move into a step that is clear of the terrain, and of every body as it stands.

use crate::behaviour::Environment;
use crate::geometry::{Point, Square};
use crate::navigation::{Collision, Journey, Move, Quarry, Stance, Status, Stride};
use crate::organism::{Blocker, BodyRef, Feedback, Handle, Layer, Locomotion, MoveStatus, Slot, Snapshot, Traits};
use crate::prefetch::prefetch;
use crate::simulation::entities::Query;
use crate::simulation::parallel;
use crate::simulation::step::Step;

type Mover<'a> = (&'a Traits, &'a mut Locomotion, &'a mut Journey, &'a mut Feedback);

/// Gives every animal's step, by slot, and the slots of those who are held up in a jam.
pub(crate) fn steer(movers: Query<(&Slot, Mover)>, environment: &Environment) -> (Vec<Step>, Vec<u32>) {
    let snapshot = environment.snapshot;
    let bodies = snapshot.grid(Layer::Animals).entries().iter();
    let mut steps = Vec::from_iter(bodies.map(|body| Step { to: body.square.centre, stance: Stance::Fixed }));
    let held = parallel::each_by_slot(
        movers,
        snapshot,
        &mut steps,
        prefetch_mover,
        |slot, mover, step, held: &mut Vec<u32>| {
            let ((traits, locomotion, journey, feedback), body) = (mover, snapshot.at(Layer::Animals, slot));
            let stride = next_stride(body, traits, locomotion, journey, environment);
            (feedback.movement, feedback.target_adjusted) =
                (move_status(stride.status, snapshot), journey.is_adjusted());
            locomotion.waypoint = stride.waypoint.unwrap_or(stride.to);
            *step = Step { to: stride.to, stance: if traits.speed > 0.0 { stride.stance } else { Stance::Fixed } };
            if journey.is_held_up() && environment.species[body.species()].is_solid && traits.speed > 0.0 {
                held.push(slot);
            }
        },
    );
    (steps, held.concat())
}

#[inline]
fn prefetch_mover(_: &Mover, (traits, locomotion, journey, feedback): &Mover) {
    prefetch::<Traits>(traits);
    prefetch::<Locomotion>(locomotion);
    prefetch::<Journey>(journey);
    prefetch::<Feedback>(feedback);
}

/// Also moves the `journey` on by a tick. The target of the move must have its current slot.
#[inline]
pub(crate) fn next_stride(
    body: BodyRef,
    traits: &Traits,
    locomotion: &Locomotion,
    journey: &mut Journey,
    environment: &Environment,
) -> Stride {
    let (species, surroundings) = (&environment.species[body.species()], environment.surroundings(body));
    let mut walker = environment.walker(body, traits);
    walker.step = locomotion.speed;
    walker.is_roaming = !matches!(locomotion.movement, Move::To(_) | Move::Trails(_));
    if environment.ground.is_some() {
        let pace = surroundings.terrain.pace_at(walker.position);
        (walker.step, walker.top_speed) = (pace * walker.step, pace * walker.top_speed);
    }
    let image = |point: Point| environment.snapshot.topology().nearest_image(point, body.position());
    let locate = |target: &Handle| {
        let other = environment.snapshot.at(target.layer, target.slot);
        Quarry {
            square: Square { centre: image(other.position()), ..other.square() },
            reach: species.numbers.reach,
            is_moving: other.velocity() != Point::ZERO,
        }
    };
    let topology = environment.snapshot.topology();
    if topology.wraps() && species.is_solid {
        walker.step = walker.step.min(topology.longest_solid_step());
    }
    let movement = match locomotion.movement {
        _ if walker.step == 0.0 => &Move::Stand,
        Move::To(target) if topology.wraps() => &Move::To(image(target)),
        Move::Flee(danger) if topology.wraps() => &Move::Flee(image(danger)),
        ref movement => movement,
    };
    journey.advance(&walker, movement, locate, &surroundings)
}

fn move_status(status: Status, snapshot: &Snapshot) -> MoveStatus {
    match status {
        Status::Idle => MoveStatus::Idle,
        Status::UnderWay => MoveStatus::UnderWay,
        Status::Arrived => MoveStatus::Arrived,
        Status::Blocked(Collision::Terrain) => MoveStatus::Blocked(Blocker::Terrain),
        Status::Blocked(Collision::Body(body)) => {
            MoveStatus::Blocked(Blocker::Organism(snapshot.occupant(body.tag).id()))
        }
        Status::Stuck => MoveStatus::Stuck,
        Status::Unreachable => MoveStatus::Unreachable,
    }
}
