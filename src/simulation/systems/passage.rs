//! Right of passage, for the animals that are held up.

use crate::behaviour::Environment;
use crate::navigation::{CrowdAccess, CrowdAgent, Decision, Journey, Stance, StepOverride, resolve_jams};
use crate::organism::{Blocker, Feedback, Handle, Id, Layer, Locomotion, MoveStatus, Traits};
use crate::simulation::entities::{Lookup, STILL_THERE};
use crate::simulation::step::Step;

type Mover<'a> = (&'a mut Journey, &'a mut Feedback, &'a mut Locomotion, &'a Traits);

/// Only those that move have a stance other than `Fixed`, and only those are ever asked for.
struct Animals<'s, 'b, 'a> {
    movers: Lookup<'s, Mover<'static>>,
    steps: &'b mut [Step],
    environment: &'s Environment<'a>,
}

impl Animals<'_, '_, '_> {
    fn mover(&mut self, slot: u32) -> Mover<'_> {
        self.movers.get_mut(self.environment.snapshot.at(Layer::Animals, slot).entity()).expect(STILL_THERE)
    }
}

impl<'a> CrowdAccess<'a> for Animals<'_, '_, 'a> {
    fn agent(&mut self, slot: u32) -> CrowdAgent<'a> {
        let (environment, Step { to, stance }) = (self.environment, self.steps[slot as usize]);
        let (body, (_, feedback, &mut Locomotion { waypoint, .. }, traits)) =
            (environment.snapshot.at(Layer::Animals, slot), self.mover(slot));
        let (surroundings, mut walker) = (environment.surroundings(body), environment.walker(body, traits));
        walker.step *= surroundings.terrain.pace_at(walker.position);
        walker.step = walker.step.min(environment.snapshot.topology().longest_solid_step());
        CrowdAgent {
            id: body.id().get(),
            walker,
            surroundings,
            to,
            waypoint,
            stance,
            pursues: feedback.pursued.is_some(),
        }
    }

    fn journey(&mut self, slot: u32) -> &mut Journey {
        self.mover(slot).0
    }

    fn find(&self, id: u64) -> Option<u32> {
        let Handle { layer, slot, .. } = self.environment.find(Id::new(id)?)?.handle();
        (layer == Layer::Animals && self.steps[slot as usize].stance != Stance::Fixed).then_some(slot)
    }
}

/// `held` has the slots of the animals that are held up.
pub(crate) fn clear_jams<'s>(
    movers: Lookup<'s, Mover<'static>>,
    steps: &mut [Step],
    held: Vec<u32>,
    environment: &'s Environment,
) {
    let mut animals = Animals { movers, steps, environment };
    let at = |slot| environment.snapshot.at(Layer::Animals, slot);
    for StepOverride { slot, to, waypoint, decision } in resolve_jams(&mut animals, held, environment.tick) {
        animals.steps[slot as usize] = Step { to, stance: Stance::bound_for(waypoint - at(slot).position()) };
        let (_, feedback, locomotion, _) = animals.mover(slot);
        locomotion.waypoint = waypoint;
        feedback.movement = match decision {
            Decision::Waits(other) => MoveStatus::Blocked(Blocker::Organism(at(other).id())),
            Decision::Stuck => MoveStatus::Stuck,
            Decision::StepsAside if matches!(feedback.movement, MoveStatus::Idle) => MoveStatus::Idle,
            Decision::Goes | Decision::StepsAside => MoveStatus::UnderWay,
        };
    }
}
