//! One animal's turn: its behaviour's intent is checked, then becomes a step and requests.

use super::requests::{Report, Requests};
use super::{actions, effects};
use crate::behaviour::{
    Action, Behaviour, Environment, Fault, Filter, Intent, Movement, OwnState, Resolution, Resolved, Senses, panics,
};
use crate::geometry::Point;
use crate::navigation::{Aim, Bump, Journey, Stance, Status, Stride};
use crate::organism::{
    Blocker, BodyRef, Breeding, Feedback, Goal, Life, Memory, MoveStatus, Notes, Outcome, Snapshot, Traits,
    species_named,
};
use crate::prefetch::prefetch;
use crate::simulation::step::Step;
use crate::words::unknown;

/// What an animal reads and changes of itself as it thinks. The rest it knows from the snapshot, as others do.
pub(super) type MindParts<'a> = (
    &'a Life,
    &'a Traits,
    &'a Breeding,
    Option<&'a Goal>,
    &'a mut Feedback,
    &'a mut Memory,
    &'a mut Journey,
    Option<&'a mut Notes>,
    Option<&'a mut Resolved>,
);

pub(super) struct Mind<'a> {
    life: &'a Life,
    traits: &'a Traits,
    breeding: &'a Breeding,
    goal: Option<&'a Goal>,
    feedback: &'a mut Feedback,
    memory: &'a mut Memory,
    journey: &'a mut Journey,
    notes: Option<&'a mut Notes>,
    resolved: Option<&'a mut Resolved>,
}

impl<'a> From<MindParts<'a>> for Mind<'a> {
    fn from((life, traits, breeding, goal, feedback, memory, journey, notes, resolved): MindParts<'a>) -> Self {
        Self { life, traits, breeding, goal, feedback, memory, journey, notes, resolved }
    }
}

impl Mind<'_> {
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self.life);
        prefetch(self.traits);
        prefetch(self.breeding);
        prefetch(self.feedback);
        prefetch(self.memory);
        prefetch(self.journey);
    }

    /// This reads the memory's address, so it comes a turn after [`Self::prefetch`].
    #[inline(always)]
    pub fn prefetch_memory(&self) {
        self.memory.0.entries().first().into_iter().for_each(prefetch);
    }
}

pub(super) struct Turn<'a> {
    pub body: BodyRef<'a>,
    pub mind: Mind<'a>,
    pub environment: &'a Environment<'a>,
    pub requests: &'a mut Requests,
}

impl Turn<'_> {
    #[inline(always)]
    pub fn take(mut self, behaviour: &dyn Behaviour) -> Step {
        let Mind { life, traits, breeding, goal, .. } = self.mind;
        let senses = Senses::new(
            self.environment,
            self.body,
            OwnState { life, traits, breeding, goal, feedback: self.mind.feedback },
        );
        let kept = self.mind.resolved.as_deref_mut().and_then(|resolved| go_on(resolved, &senses));
        let has_thought = kept.is_none();
        let mut intent = kept.unwrap_or_else(|| decide(behaviour, &senses, self.mind.memory));
        let checked = match intent.fault.take() {
            Some(fault) => Err(*fault),
            None => check(&intent, &senses).map_err(Fault::Fault),
        };
        let (aim, outcome, fault) = match checked {
            Ok(aim) => {
                if let Some(keep) = intent.keep.take() {
                    let resolved = Resolved(Resolution::of(&intent, *keep, &senses));
                    match self.mind.resolved.as_deref_mut() {
                        Some(held) => *held = resolved,
                        None => self.requests.first_resolved.push((self.body.id(), self.body.entity(), resolved)),
                    }
                }
                let action = std::mem::take(&mut intent.action);
                let outcome = match intent.effects.take() {
                    None if matches!(action, Action::None) => Outcome::None,
                    None => actions::request(action, 0.0, self.body, &senses, self.requests)
                        .unwrap_or_else(Outcome::Refused),
                    Some(mut effects) => {
                        effects::request_with_action(&mut effects, action, self.body, &senses, self.requests)
                    }
                };
                (aim, outcome, None)
            }
            Err(fault) => {
                intent = Intent::new();
                (Aim::Nowhere, Outcome::Faulted, Some(fault))
            }
        };
        if (has_thought && self.mind.notes.is_some()) || intent.remark.is_some() || senses.has_printed() {
            self.keep_notes(intent.remark.take(), senses.take_printed());
        }
        if let Some(fault) = fault {
            self.requests.reports.push((self.body.identity(), Report::Fault(fault)));
        }

        let stride = self.route(aim, intent.speed);
        if self.mind.journey.is_held_up()
            && self.environment.species[self.body.species()].is_solid
            && traits.speed > 0.0
        {
            self.requests.held.push(self.body.handle().slot);
        }
        *self.mind.feedback = Feedback {
            movement: move_status(stride.status, self.environment.snapshot),
            target_adjusted: self.mind.journey.is_adjusted(),
            pursued: if let Movement::After(target) = intent.movement { Some(target.id) } else { None },
            outcome,
            attacker: None,
        };
        Step {
            to: stride.to,
            waypoint: stride.waypoint.unwrap_or(stride.to),
            stance: if traits.speed > 0.0 { stride.stance } else { Stance::Fixed },
            signal: intent.signal,
            gait: intent.movement.gait(),
        }
    }

    fn keep_notes(&mut self, remark: Option<Box<str>>, printed: Vec<String>) {
        let mut first = None;
        let notes = self.mind.notes.as_deref_mut().unwrap_or_else(|| first.insert(Notes::default()));
        notes.remark = remark;
        for line in printed {
            notes.print(self.environment.tick, &line);
            self.requests.reports.push((self.body.identity(), Report::Printed(line)));
        }
        self.requests.first_notes.extend(first.map(|notes| (self.body.id(), self.body.entity(), notes)));
    }

    #[inline]
    fn route(&mut self, aim: Aim, speed: Option<f64>) -> Stride {
        let mut walker = self.environment.walker(self.body, self.mind.traits);
        walker.step = speed.map_or(walker.step, |speed| speed.clamp(0.0, walker.step));
        let surroundings = self.environment.surroundings(self.body);
        if self.environment.ground.is_some() {
            let pace = surroundings.terrain.pace_at(walker.position);
            (walker.step, walker.top_speed) = (pace * walker.step, pace * walker.top_speed);
        }
        let aim = if walker.step == 0.0 { Aim::Nowhere } else { aim };
        self.mind.journey.advance(&walker, aim, &surroundings)
    }
}

/// The intent that it has kept, unless that is over or no longer makes sense, as when its trail has been removed.
#[inline(never)]
fn go_on(Resolved(resolution): &mut Resolved, senses: &Senses) -> Option<Intent> {
    let intent = resolution.as_mut()?.go_on(senses);
    let is_sound = senses.take_mistake().is_none();
    let intent = intent.filter(|intent| is_sound && check(intent, senses).is_ok());
    resolution.take_if(|_| intent.is_none());
    intent
}

#[inline]
fn decide(behaviour: &dyn Behaviour, senses: &Senses, Memory(memory): &mut Memory) -> Intent {
    let mut intent = panics::contain(|| behaviour.think(senses, memory)).unwrap_or_else(Intent::fault);
    if let Some(mistake) = senses.take_mistake() {
        intent = Intent::fault(mistake);
    }
    if let Err(cause) = memory.check_and_note(senses.rules().memory_limit) {
        (*memory, intent) = (Default::default(), Intent::fault(cause));
    }
    intent
}

/// Where an intent aims, or what is wrong with it.
#[inline(always)]
fn check(intent: &Intent, senses: &Senses) -> Result<Aim, String> {
    let (environment, reach) = (senses.environment(), senses.own_species().numbers.reach);
    // Far beyond any world, yet small enough to square.
    const FAR_OFF: f64 = 1e12;
    let finite = |point: Point, call: &str| match point.max_norm() {
        _ if !point.is_finite() => Err(format!("{call} was given {}, {}; both must be finite", point.x, point.y)),
        size if size > FAR_OFF => Ok(Point::new(point.x.clamp(-FAR_OFF, FAR_OFF), point.y.clamp(-FAR_OFF, FAR_OFF))),
        _ => Ok(point),
    };
    if let Some(speed) = intent.speed.filter(|speed| !speed.is_finite()) {
        return Err(format!("the speed {speed} is not finite"));
    }
    actions::check(&intent.action, environment)?;
    if let Some(effects) = &intent.effects {
        effects::check(effects, senses)?;
    }
    for watch in intent.keep.iter().flat_map(|keep| &keep.watching) {
        if let Filter::Species(name) = watch.filter() {
            species_named(environment.species, name)?;
        }
    }
    Ok(match &intent.movement {
        Movement::Stand => Aim::Nowhere,
        Movement::To(target) => Aim::Point(finite(*target, "move_to")?),
        Movement::Flee(danger) => Aim::Away(finite(*danger, "flee")?),
        Movement::Steer(direction) => Some(finite(*direction, "steer")?.unit())
            .filter(|&heading| heading != Point::ZERO)
            .map_or(Aim::Nowhere, Aim::Heading),
        Movement::After(target) => {
            let body = environment
                .snapshot
                .get(*target)
                .ok_or("move_after was given an organism that was seen on another tick")?;
            Aim::Body { square: body.square(), reach, moving: body.velocity() != Point::ZERO }
        }
        Movement::Trails(node) => Aim::Trail(
            environment
                .trails
                .index(node)
                .ok_or_else(|| unknown("trail node", node, environment.trails.nodes().map(|(name, _)| name)))?,
        ),
    })
}

fn move_status(status: Status, snapshot: &Snapshot) -> MoveStatus {
    match status {
        Status::Idle => MoveStatus::Idle,
        Status::UnderWay => MoveStatus::UnderWay,
        Status::Arrived => MoveStatus::Arrived,
        Status::Blocked(Bump::Terrain) => MoveStatus::Blocked(Blocker::Terrain),
        Status::Blocked(Bump::Body(body)) => MoveStatus::Blocked(Blocker::Organism(snapshot.occupant(body.tag).id())),
        Status::Stuck => MoveStatus::Stuck,
        Status::Unreachable => MoveStatus::Unreachable,
    }
}
