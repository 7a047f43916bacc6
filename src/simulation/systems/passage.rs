//! Right of passage, for the animals that are held up.

use crate::behaviour::Environment;
use crate::navigation::{Crowd, Journey, Member, Ruling, Stance, Verdict, settle};
use crate::organism::{Blocker, Feedback, Gait, Layer, MoveStatus, Traits};
use crate::simulation::entities::{Lookup, STILL_THERE};
use crate::simulation::step::Step;

struct Animals<'s, 'b, 'a> {
    minds: Lookup<'s, (&'s mut Journey, &'s mut Feedback)>,
    traits: Lookup<'s, &'s Traits>,
    steps: &'b [Step],
    environment: &'s Environment<'a>,
}

impl<'a> Crowd<'a> for Animals<'_, '_, 'a> {
    fn member(&self, slot: u32) -> Member<'a> {
        let (body, step) = (self.environment.snapshot.at(Layer::Animals, slot), self.steps[slot as usize]);
        let surroundings = self.environment.surroundings(body);
        let mut walker = self.environment.walker(body, self.traits.get(body.entity()).expect(STILL_THERE));
        walker.step *= surroundings.terrain.pace_at(walker.position);
        let Step { to, waypoint, stance, gait, .. } = step;
        Member { id: body.id().get(), walker, surroundings, to, waypoint, stance, pursues: gait == Gait::Pursuing }
    }

    fn journey(&mut self, slot: u32) -> &mut Journey {
        self.minds.get_mut(self.environment.snapshot.at(Layer::Animals, slot).entity()).expect(STILL_THERE).0
    }
}

/// `held` are slots.
pub(crate) fn clear_jams<'s>(
    minds: Lookup<'s, (&'s mut Journey, &'s mut Feedback)>,
    traits: Lookup<'s, &'s Traits>,
    steps: &mut [Step],
    held: Vec<u32>,
    environment: &'s Environment,
) {
    let mut animals = Animals { minds, traits, steps, environment };
    let rulings = settle(&mut animals, held, environment.tick);
    let (mut minds, at) = (animals.minds, |slot| environment.snapshot.at(Layer::Animals, slot));
    for Ruling { slot, to, waypoint, verdict } in rulings {
        let (step, (_, feedback)) = (&mut steps[slot as usize], minds.get_mut(at(slot).entity()).expect(STILL_THERE));
        (step.to, step.waypoint, step.stance) = (to, waypoint, Stance::bound_for(waypoint - at(slot).position()));
        feedback.movement = match verdict {
            Verdict::Waits(other) => MoveStatus::Blocked(Blocker::Organism(at(other).id())),
            Verdict::Stuck => MoveStatus::Stuck,
            Verdict::StepsAside if matches!(feedback.movement, MoveStatus::Idle) => MoveStatus::Idle,
            Verdict::Goes | Verdict::StepsAside => MoveStatus::UnderWay,
        };
    }
}
