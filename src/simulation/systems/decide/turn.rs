//! One animal's turn: its intent is checked, and becomes a move and requests.

use super::requests::{Report, Requests};
use super::{actions, effects};
use crate::behaviour::{
    Action, Behaviour, Environment, Fault, Filter, Intent, Keeping, KeptIntent, OwnState, Senses, obey, panics,
};
use crate::geometry::Point;
use crate::navigation::Move;
use crate::organism::*;
use crate::prefetch::prefetch;
use crate::words::unknown;

/// A decision that was made outside the world.
pub(crate) enum Given {
    Intent(Intent),
    /// As the outputs of the built-in brain.
    Actions([f32; ACTIONS.len()]),
}

/// What an animal reads and changes of itself as it decides. The rest it knows from the snapshot, as others do.
#[derive(hecs::Query)]
pub(crate) struct Decider<'a> {
    life: &'a Life,
    traits: &'a Traits,
    breeding: Option<&'a Breeding>,
    goal: Option<&'a Goal>,
    feedback: &'a mut Feedback,
    memory: &'a mut Memory,
    appearance: &'a mut Appearance,
    locomotion: Option<&'a mut Locomotion>,
    notes: Option<&'a mut Notes>,
    keeping: Option<&'a mut Keeping>,
}

impl Decider<'_> {
    /// A memory's entries are behind a pointer, so its component is prefetched two animals ahead, and they one ahead.
    #[inline]
    pub(super) fn prefetch(next: &Decider, after: &Decider) {
        next.memory.0.entries().first().into_iter().for_each(prefetch);
        prefetch(after.life);
        prefetch(after.traits);
        prefetch(after.feedback);
        prefetch(after.memory);
        after.breeding.into_iter().for_each(prefetch);
        after.locomotion.as_deref().into_iter().for_each(prefetch);
    }

    #[inline]
    pub(super) fn take_turn(
        mut self,
        body: BodyRef,
        behaviour: &dyn Behaviour,
        given: Option<&Given>,
        environment: &Environment,
        requests: &mut Requests,
    ) {
        let Self { life, traits, breeding, goal, .. } = self;
        let last_target = match self.locomotion {
            Some(&mut Locomotion { movement: Move::After(handle), target, .. }) => Some((handle, target)),
            _ => None,
        };
        let own = OwnState { life, traits, breeding, goal, feedback: self.feedback, last_target };
        let senses = Senses::new(environment, body, own);
        let kept = self.keeping.as_deref_mut().and_then(|keeping| resume(keeping, given.is_some(), &senses));
        let has_thought = kept.is_none();
        let mut intent = kept.unwrap_or_else(|| match given {
            None => think(behaviour, &senses, self.memory),
            Some(Given::Intent(intent)) => intent.clone(),
            Some(&Given::Actions(actions)) => {
                think(&move |senses: &Senses, memory: &mut Table| obey(actions, senses, memory), &senses, self.memory)
            }
        });
        let checked = match intent.fault.take() {
            Some(fault) => Err(*fault),
            None => check(&intent, &senses).map_err(Fault::LostTurn),
        };
        let (movement, outcome, fault) = match checked {
            Ok(movement) => {
                if let Some(keep) = intent.keep.take() {
                    let keeping = Keeping(Some(KeptIntent::new(&intent, *keep, environment.tick)));
                    match self.keeping {
                        Some(held) => *held = keeping,
                        None => requests.first_kept.push((body.id(), body.entity(), keeping)),
                    }
                }
                let outcome = match (std::mem::take(&mut intent.action), intent.effects.take()) {
                    (Action::None, None) => Outcome::None,
                    (action, None) => actions::request(action, 0.0, body, &senses, requests),
                    (action, Some(mut effects)) => effects::request(&mut effects, action, body, &senses, requests),
                };
                (movement, outcome, None)
            }
            Err(fault) => {
                intent = Intent::new();
                (Move::Stand, Outcome::Faulted, Some(fault))
            }
        };
        if (has_thought && self.notes.is_some()) || intent.remark.is_some() || senses.has_printed() {
            update_notes(self.notes, intent.remark.take(), &senses, body, requests);
        }
        requests.reports.extend(fault.map(|fault| (body.identity(), Report::Fault(fault))));

        let pursued = if let Move::After(target) = movement { Some(target.id) } else { None };
        *self.feedback = Feedback { pursued, outcome, ..Feedback::default() };
        self.appearance.signal = intent.signal;
        if let Some(locomotion) = self.locomotion {
            if let Move::After(target) = movement {
                locomotion.target = environment.snapshot.entity(target);
            }
            locomotion.movement = movement;
            locomotion.speed = intent.speed.map_or(traits.speed, |speed| speed.clamp(0.0, traits.speed));
        }
    }
}

fn update_notes(
    notes: Option<&mut Notes>,
    remark: Option<Box<str>>,
    senses: &Senses,
    body: BodyRef,
    requests: &mut Requests,
) {
    let mut first = None;
    let notes = notes.unwrap_or_else(|| first.insert(Notes::default()));
    notes.remark = remark;
    for line in senses.take_printed() {
        notes.print(senses.tick(), &line);
        requests.reports.push((body.identity(), Report::Printed(line)));
    }
    requests.first_notes.extend(first.map(|notes| (body.id(), body.entity(), notes)));
}

/// Its kept intent, unless that has ended or become invalid, as when its trail has been removed.
fn resume(Keeping(kept): &mut Keeping, is_replaced: bool, senses: &Senses) -> Option<Intent> {
    let intent = kept.as_mut().filter(|_| !is_replaced).and_then(|kept| kept.resume(senses));
    let is_valid = senses.take_fault().is_none();
    let intent = intent.filter(|intent| is_valid && check(intent, senses).is_ok());
    kept.take_if(|_| intent.is_none());
    intent
}

#[inline(always)]
fn think(behaviour: &dyn Behaviour, senses: &Senses, Memory(memory): &mut Memory) -> Intent {
    let mut intent = panics::contain(|| behaviour.think(senses, memory)).unwrap_or_else(Intent::fault);
    if let Some(fault) = senses.take_fault() {
        intent = Intent::fault(fault);
    }
    if let Err(cause) = memory.check_and_cache(senses.rules().memory_limit) {
        (*memory, intent) = (Default::default(), Intent::fault(cause));
    }
    intent
}

/// The intent's move, made ready for steering, or what is wrong with the intent.
#[inline]
fn check(intent: &Intent, senses: &Senses) -> Result<Move<Handle>, String> {
    let environment = senses.environment();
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
        effects.iter().try_for_each(|effect| effect.check(effects, senses))?;
    }
    for watch in intent.keep.iter().flat_map(|keep| &keep.watching) {
        if let Filter::Species(name) = watch.filter() {
            species_named(environment.species, name)?;
        }
    }
    Ok(match &intent.movement {
        Move::To(target) => Move::To(finite(*target, "move_to")?),
        Move::Flee(danger) => Move::Flee(finite(*danger, "flee")?),
        Move::Steer(direction) => match finite(*direction, "steer")?.unit() {
            heading if heading == Point::ZERO => Move::Stand,
            heading => Move::Steer(heading),
        },
        Move::After(target) => {
            let body = environment.locate(*target).ok_or("move_after was given an organism that no longer exists")?;
            Move::After(body.handle())
        }
        Move::Trails(node) if environment.trails.index(node).is_none() => {
            return Err(unknown("trail node", node, environment.trails.nodes().map(|(name, _)| name)));
        }
        valid @ (Move::Stand | Move::Trails(_)) => valid.clone(),
    })
}
