//! An intent that lasts, so that its behaviour need not be called. Saves hold these types, so no name here may change.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::intent::{Action, Intent, Keep, Movement};
use super::senses::Senses;
use super::watch::Watch;
use crate::geometry::{Point, Rect};
use crate::hash::{HashState, StateHasher};
use crate::organism::{Blocker, BodyRef, Handle, Id, Layer, MoveStatus, OptionalComponent, Outcome, Refusal};

/// On an animal that has ever kept an intent: the one that it keeps now, if any.
#[derive(Clone, Debug)]
pub(crate) struct Resolved(pub Option<Resolution>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Resolution {
    /// The tick on which it thinks again, at the latest.
    pub until: u64,
    watching: SmallVec<[Watch; 1]>,
    way: Way,
    speed: Option<f64>,
    deed: Deed,
    signal: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Way {
    Stand,
    To(Point),
    After(Target),
    Steer(Point),
    Flee(Point),
    Trails(SmolStr),
}

/// The actions that are repeated. Breeding and giving happen once.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Deed {
    None,
    Eat(Target),
    Attack(Target),
    Defend,
    Take(SmolStr, f64),
    Graze(SmolStr),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Target {
    id: Id,
    /// A position in [`Layer::ALL`]. An animal that has died is no longer the target.
    layer: u8,
    /// Where to look first, which changes no answer.
    #[serde(skip)]
    last_place: Point,
}

impl Target {
    fn of(handle: Handle, senses: &Senses) -> Option<Self> {
        let last_place = senses.environment().snapshot.get(handle)?.position();
        Some(Self { id: handle.id, layer: handle.layer as u8, last_place })
    }

    /// Unless it is out of sight.
    fn find(&mut self, senses: &Senses) -> Option<Handle> {
        let snapshot = senses.environment().snapshot;
        let (grid, mut found) = (snapshot.grid(*Layer::ALL.get(usize::from(self.layer))?), None::<BodyRef>);
        let beside_its_place = Rect::around(self.last_place, 0.0);
        for area in [beside_its_place, Rect::around(senses.position(), senses.sight())] {
            if found.is_none() {
                grid.near(area, |body| {
                    found = found.or(Some(snapshot.occupant(body.tag)).filter(|it| it.id() == self.id))
                });
            }
        }
        let body = found.filter(|&body| senses.sees(body))?;
        self.last_place = body.position();
        Some(body.handle())
    }
}

impl Resolution {
    /// Of an intent that has been checked.
    pub fn of(intent: &Intent, Keep { ticks, watching }: Keep, senses: &Senses) -> Option<Self> {
        let way = match intent.movement {
            Movement::Stand => Way::Stand,
            Movement::To(target) => Way::To(target),
            Movement::After(other) => Way::After(Target::of(other, senses)?),
            Movement::Steer(direction) => Way::Steer(direction),
            Movement::Flee(danger) => Way::Flee(danger),
            Movement::Trails(ref node) => Way::Trails(SmolStr::new(node)),
        };
        let deed = match &intent.action {
            Action::None | Action::Breed(_) | Action::Mate(_) | Action::Give(_) => Deed::None,
            Action::Eat(food) => Deed::Eat(Target::of(*food, senses)?),
            Action::Attack(victim) => Deed::Attack(Target::of(*victim, senses)?),
            Action::Defend => Deed::Defend,
            Action::Take(wanted) => Deed::Take(wanted.0.clone(), wanted.1),
            Action::Graze(field) => Deed::Graze(SmolStr::new(field)),
        };
        let until = senses.tick() + u64::from(ticks);
        Some(Self { until, watching, way, speed: intent.speed, deed, signal: intent.signal })
    }

    /// This tick's intent, unless it is time to think again.
    #[inline]
    pub fn go_on(&mut self, senses: &Senses) -> Option<Intent> {
        if senses.tick() >= self.until || senses.attacker().is_some() || self.has_ended(senses) {
            return None;
        }
        let movement = match &mut self.way {
            Way::Stand => Movement::Stand,
            Way::To(target) => Movement::To(*target),
            Way::After(other) => Movement::After(other.find(senses)?),
            Way::Steer(direction) => Movement::Steer(*direction),
            Way::Flee(danger) => Movement::Flee(*danger),
            Way::Trails(node) => Movement::Trails(node.as_str().into()),
        };
        let find = |target: &mut Target| match movement {
            Movement::After(same) if same.id == target.id => Some(same),
            _ => target.find(senses),
        };
        let action = match &mut self.deed {
            Deed::None => Action::None,
            Deed::Eat(food) => Action::Eat(find(food)?),
            Deed::Attack(victim) => Action::Attack(find(victim)?),
            Deed::Defend => Action::Defend,
            Deed::Take(field, amount) => Action::Take(Box::new((field.clone(), *amount))),
            Deed::Graze(field) => Action::Graze(field.as_str().into()),
        };
        let sees_none = self.watching.iter().all(|watch| senses.nearest(watch.filter()).is_none());
        sees_none.then(|| Intent { movement, speed: self.speed, action, signal: self.signal, ..Intent::new() })
    }

    /// Whether the last tick's move or action has come to an end. Walking up to what it means to eat or strike is
    /// only the first half of that.
    #[inline]
    fn has_ended(&self, senses: &Senses) -> bool {
        let is_closing_in = matches!(
            (&self.way, &self.deed),
            (Way::After(one), Deed::Eat(other) | Deed::Attack(other)) if one.id == other.id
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

impl OptionalComponent for Resolved {
    const KEY: &str = "kept";
    /// One or none.
    type Stored = Vec<Resolution>;

    fn stored(&self) -> Vec<Resolution> {
        self.0.iter().cloned().collect()
    }

    fn restored(stored: Vec<Resolution>) -> Self {
        Self(stored.into_iter().next())
    }
}

impl HashState for Resolved {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Some(Resolution { until, watching, way, speed, deed, signal }) = &self.0 else { return };
        hasher.add((until, &watching[..], speed, signal));
        match way {
            Way::Stand => hasher.add("stand"),
            Way::To(target) => hasher.add(("to", target)),
            Way::After(other) => hasher.add(("after", other.id, other.layer)),
            Way::Steer(direction) => hasher.add(("steer", direction)),
            Way::Flee(danger) => hasher.add(("flee", danger)),
            Way::Trails(node) => hasher.add(("trails", node.as_str())),
        }
        match deed {
            Deed::None => hasher.add("none"),
            Deed::Eat(food) => hasher.add(("eat", food.id, food.layer)),
            Deed::Attack(victim) => hasher.add(("attack", victim.id, victim.layer)),
            Deed::Defend => hasher.add("defend"),
            Deed::Take(field, amount) => hasher.add(("take", field.as_str(), amount)),
            Deed::Graze(field) => hasher.add(("graze", field.as_str())),
        }
    }
}
