//! An intent that lasts, so that its behaviour need not be called. Saves hold it, so its serde names may not change.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::action::Action;
use super::intent::{Intent, Keep};
use super::owned_filter::OwnedFilter;
use super::senses::Senses;
use crate::hash::{HashState, StateHasher};
use crate::navigation::Move;
use crate::organism::{Blocker, Handle, MoveStatus, OptionalComponent, Outcome, Refusal};

/// The animal's kept intent, if any. The component stays once it has been added.
#[derive(Clone, Debug)]
pub(crate) struct Keeping(pub Option<KeptIntent>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KeptIntent {
    /// The tick on which it thinks again, at the latest.
    pub until: u64,
    watching: SmallVec<[OwnedFilter; 1]>,
    #[serde(rename = "way")]
    movement: Move<Handle>,
    speed: Option<f64>,
    #[serde(rename = "deed")]
    action: Action,
    signal: u8,
}

impl KeptIntent {
    /// Breeding and giving happen once, so they are not kept.
    pub fn new(intent: &Intent, Keep { ticks, watching }: Keep, tick: u64) -> Self {
        let is_once = matches!(intent.action, Action::Breed(_) | Action::Mate(_) | Action::Give(_));
        let (movement, action) = (intent.movement.clone(), if is_once { Action::None } else { intent.action.clone() });
        Self { until: tick + u64::from(ticks), watching, movement, speed: intent.speed, action, signal: intent.signal }
    }

    /// This tick's intent, unless it is time to think again.
    pub fn resume(&mut self, senses: &Senses) -> Option<Intent> {
        if senses.tick() >= self.until || senses.attacker().is_some() || self.has_ended(senses) {
            return None;
        }
        let pursued = if let Move::After(target) = &mut self.movement { Some(target) } else { None };
        let victim =
            if let Action::Eat(target) | Action::Attack(target) = &mut self.action { Some(target) } else { None };
        for target in pursued.into_iter().chain(victim) {
            *target = senses.environment().locate(*target).filter(|&body| senses.sees(body))?.handle();
        }
        let Self { watching, movement, speed, action, signal, .. } = self;
        watching.iter().all(|watch| senses.nearest(watch.filter()).is_none()).then(|| Intent {
            movement: movement.clone(),
            speed: *speed,
            action: action.clone(),
            signal: *signal,
            ..Intent::new()
        })
    }

    /// Whether the last tick's move or action has ended. Reaching what it means to eat or attack does not end it.
    fn has_ended(&self, senses: &Senses) -> bool {
        let is_closing_in = matches!(
            (&self.movement, &self.action),
            (Move::After(one), Action::Eat(other) | Action::Attack(other)) if one.id == other.id
        );
        let has_stopped = match senses.movement() {
            MoveStatus::Arrived => !is_closing_in,
            status => {
                matches!(status, MoveStatus::Stuck | MoveStatus::Unreachable | MoveStatus::Blocked(Blocker::Terrain))
            }
        };
        has_stopped
            || matches!(senses.outcome(), Outcome::Refused(why) if !(is_closing_in && why == Refusal::OutOfReach))
    }
}

impl OptionalComponent for Keeping {
    const KEY: &str = "kept";
    /// One or none.
    type Stored = Vec<KeptIntent>;

    fn stored(&self) -> Vec<KeptIntent> {
        self.0.iter().cloned().collect()
    }

    fn restored(stored: Vec<KeptIntent>) -> Self {
        Self(stored.into_iter().next())
    }
}

impl HashState for Keeping {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Some(KeptIntent { until, watching, movement, speed, action, signal }) = &self.0 else { return };
        hasher.add((until, &watching[..], speed, signal));
        match movement {
            Move::Stand => hasher.add("stand"),
            Move::To(target) => hasher.add(("to", target)),
            Move::After(other) => hasher.add(("after", other.id, other.layer as u8)),
            Move::Steer(direction) => hasher.add(("steer", direction)),
            Move::Flee(danger) => hasher.add(("flee", danger)),
            Move::Trails(node) => hasher.add(("trails", &**node)),
        }
        match action {
            Action::None | Action::Breed(_) | Action::Mate(_) | Action::Give(_) => hasher.add("none"),
            Action::Eat(food) => hasher.add(("eat", food.id, food.layer as u8)),
            Action::Attack(victim) => hasher.add(("attack", victim.id, victim.layer as u8)),
            Action::Defend => hasher.add("defend"),
            Action::Take(wanted) => hasher.add(("take", wanted.0.as_str(), wanted.1)),
            Action::Graze(field) => hasher.add(("graze", &**field)),
        }
    }
}
