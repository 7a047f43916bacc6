//! One animal's turn: its behaviour's intent is checked, then becomes a step and wishes.

use super::births::Birth;
use super::components::{Decision, Doing, Mind};
use super::contests::Claim;
use super::think::Wishes;
use super::{Event, guard};
use crate::behaviour::{Action, Behaviour, Intent, Movement, Senses, Snapshot, Target};
use crate::geometry::Point;
use crate::navigation::{Aim, Bump, Stance, Status, Stride, Walker};
use crate::organism::{Animal, Blocker, Body, Feedback, Layer, Life, MoveStatus, Outcome, Refusal};
use crate::random::StreamKey;
use crate::words::unknown;

/// Printed lines kept for each animal.
const LINES_KEPT: usize = 20;

/// One animal's rows.
pub(super) struct Thinker<'a> {
    pub slot: usize,
    pub body: &'a Body,
    pub life: &'a Life,
    pub animal: &'a mut Animal,
    pub mind: &'a mut Mind,
}

pub(super) fn walker(body: &Body, animal: &Animal, snapshot: &Snapshot, ranks: StreamKey) -> Walker {
    let species = &snapshot.species[usize::from(body.species)];
    Walker {
        position: body.position,
        last_step: body.velocity,
        radius: body.radius,
        usual_radius: species.numbers.radius,
        step: animal.traits.speed,
        top_speed: animal.traits.speed,
        sight: animal.traits.sight,
        mode: species.navigation,
        rank: ranks.of(body.id.get()).ticket(),
    }
}

impl Thinker<'_> {
    #[inline]
    pub fn take_turn(
        &mut self,
        behaviour: &dyn Behaviour,
        snapshot: &Snapshot,
        ranks: StreamKey,
        wishes: &mut Wishes,
    ) -> Decision {
        let mut intent = self.decide(behaviour, snapshot, wishes);
        let checked = match intent.fault.take() {
            Some(cause) => Err(cause.into()),
            None => check(&intent, snapshot.species[usize::from(self.body.species)].numbers.reach, snapshot),
        };
        let (aim, outcome) = match checked {
            Ok(aim) => (aim, self.act(std::mem::take(&mut intent.action), snapshot, wishes)),
            Err(cause) => {
                let Body { id, species, .. } = *self.body;
                wishes.reports.push((id, Event::Fault { species, cause }));
                intent = Intent::new();
                (Aim::Nowhere, Outcome::Faulted)
            }
        };
        let stride = self.route(aim, intent.speed, snapshot, ranks);
        wishes.nudges.extend(stride.push);
        if intent.remark.is_some() || self.mind.notes.is_some() {
            self.mind.notes.get_or_insert_default().remark = intent.remark.take();
        }
        self.animal.feedback = Feedback {
            movement: move_status(stride.status, snapshot),
            target_adjusted: self.mind.journey.is_adjusted(),
            pursued: if let Movement::After(target) = intent.movement { Some(target.id) } else { None },
            outcome,
            attacker: None,
        };
        let stance = if self.animal.traits.speed > 0.0 { stride.stance } else { Stance::Fixed };
        Decision {
            to: stride.to,
            waypoint: stride.waypoint.unwrap_or(stride.to),
            stance,
            signal: intent.signal,
            doing: Doing::of(&intent.movement),
        }
    }

    #[inline]
    fn decide(&mut self, behaviour: &dyn Behaviour, snapshot: &Snapshot, wishes: &mut Wishes) -> Intent {
        let senses = Senses::new(snapshot, self.body, self.life, self.animal);
        let memory = &mut self.mind.memory;
        let mut intent = guard::contain(|| behaviour.think(&senses, memory)).unwrap_or_else(Intent::fault);
        if let Some(mistake) = senses.take_mistake() {
            intent = Intent::fault(mistake);
        }
        if let Err(cause) = memory.check(snapshot.rules.memory_limit) {
            (*memory, intent) = (Default::default(), Intent::fault(cause));
        }
        for line in senses.into_printed() {
            let printed = &mut self.mind.notes.get_or_insert_default().printed;
            if printed.len() >= LINES_KEPT {
                printed.pop_front();
            }
            printed.push_back((snapshot.tick, line.clone()));
            wishes.reports.push((self.body.id, Event::Printed { id: self.body.id, species: self.body.species, line }));
        }
        intent
    }

    /// Refuses an action, or lodges it for the later phases.
    #[inline]
    fn act(&self, action: Action, snapshot: &Snapshot, wishes: &mut Wishes) -> Outcome {
        let senses = Senses::new(snapshot, self.body, self.life, self.animal);
        let (body, species) = (self.body, senses.own_species());
        let within_reach =
            |target: Target| snapshot.target(target).filter(|other| senses.reaches(other)).ok_or(Refusal::OutOfReach);
        let claim = |target, amount| Claim { by: body.id, slot: self.slot, target, amount };
        let mut lodge = |action| match action {
            Action::None => Ok(Outcome::None),
            _ if !snapshot.rules.life_cycle => Err(Refusal::NoLifeCycle),
            Action::Defend => Ok(Outcome::Defended),
            Action::Attack(target) if target.layer != Layer::Animals => Err(Refusal::NotAnAnimal),
            Action::Attack(target) => within_reach(target).map(|_| {
                wishes.blows.push(claim(target, self.animal.traits.strength * body.radius / species.numbers.radius));
                Outcome::Attacked
            }),
            Action::Eat(target) => match within_reach(target)? {
                food if !species.eats[usize::from(food.species)] => Err(Refusal::NotFood),
                _ if target.layer == Layer::Animals => Err(Refusal::StillAlive),
                food if food.edible(&snapshot.species[usize::from(food.species)]) <= 0.0 => Err(Refusal::NothingLeft),
                _ if body.energy >= body.capacity => Err(Refusal::Full),
                _ => {
                    wishes.bites.push(claim(target, species.numbers.bite.min(body.capacity - body.energy)));
                    Ok(Outcome::Ate)
                }
            },
            Action::Breed(memory) => {
                Err(self.animal.breeding_refusal(body, self.life, &species.numbers).unwrap_or_else(|| {
                    // This stands unless room is granted.
                    wishes.births.push(Birth { parent: self.slot, memory });
                    Refusal::NoRoom
                }))
            }
        };
        lodge(action).unwrap_or_else(Outcome::Refused)
    }

    #[inline]
    fn route(&mut self, aim: Aim, speed: Option<f64>, snapshot: &Snapshot, ranks: StreamKey) -> Stride {
        let mut walker = walker(self.body, self.animal, snapshot, ranks);
        walker.step = speed.map_or(walker.step, |speed| speed.clamp(0.0, walker.step));
        let aim = if walker.step == 0.0 { Aim::Nowhere } else { aim };
        self.mind.journey.advance(&walker, aim, &snapshot.surroundings())
    }
}

/// Where an intent aims, or what is wrong with it.
#[inline]
fn check(intent: &Intent, reach: f64, snapshot: &Snapshot) -> Result<Aim, String> {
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
    if let Action::Breed(memory) = &intent.action {
        memory.check(snapshot.rules.memory_limit).map_err(|cause| format!("the child's {cause}"))?;
    }
    Ok(match &intent.movement {
        Movement::Stand => Aim::Nowhere,
        Movement::To(target) => Aim::Point(finite(*target, "move_to")?),
        Movement::Flee(danger) => Aim::Away(finite(*danger, "flee")?),
        Movement::Steer(direction) => Some(finite(*direction, "steer")?.unit())
            .filter(|&heading| heading != Point::ZERO)
            .map_or(Aim::Nowhere, Aim::Heading),
        Movement::After(target) => {
            let body =
                snapshot.target(*target).ok_or("move_after was given an organism that was seen on another tick")?;
            Aim::Body { square: body.square(), reach, moving: body.velocity != Point::ZERO }
        }
        Movement::Trails(node) => Aim::Trail(
            snapshot
                .trails
                .index(node)
                .ok_or_else(|| unknown("trail node", node, snapshot.trails.nodes().map(|(name, _)| name)))?,
        ),
    })
}

fn move_status(status: Status, snapshot: &Snapshot) -> MoveStatus {
    match status {
        Status::Idle => MoveStatus::Idle,
        Status::UnderWay => MoveStatus::UnderWay,
        Status::Arrived => MoveStatus::Arrived,
        Status::Blocked(Bump::Terrain) => MoveStatus::Blocked(Blocker::Terrain),
        Status::Blocked(Bump::Body(body)) => MoveStatus::Blocked(Blocker::Organism(snapshot.body(body.tag).id)),
        Status::Stuck => MoveStatus::Stuck,
        Status::Unreachable => MoveStatus::Unreachable,
    }
}
