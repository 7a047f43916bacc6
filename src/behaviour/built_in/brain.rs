//! The behaviour `brain`: a fixed list of senses feeds an animal's network, whose outputs are its actions.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::organism::{ACTIONS, SENSES};
use crate::{Behaviour, Filter, Intent, Outcome, Point, Seen, Senses, Table};

/// The tangent of its sharpest turn in a tick, which is 30 degrees.
const MAX_TURN: f64 = 0.577;
/// The cosine of 20 degrees. It goes after food that is within this angle of its new heading.
const AIM: f64 = 0.94;
/// The share of energy that a plant or carcass needs to count as food: at first, and while it is being eaten.
const WORTH_A_WALK: f64 = 0.2;
const BARE: f64 = 0.02;
/// It takes no bite when it is this full.
const SATED: f64 = 0.97;
/// It senses walls up to this many radii away, but no further than it sees.
const FEELERS: f64 = 10.0;
/// A signal costs this share of its species' `metabolism`, so that one that is of no use dies out.
const SIGNAL_COST: f64 = 0.5;
/// The actions that come back as senses, under these keys of its memory.
const MEMORIES: [&str; 2] = [ACTIONS[5], ACTIONS[6]];

pub(crate) struct NeuralBehaviour;

impl Behaviour for NeuralBehaviour {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        senses.own_brain().map_or_else(Intent::fault, |brain| {
            let perception = Perception::of(senses, memory);
            let outputs = brain.evaluate(&perception.values, |_| ());
            perception.act(outputs[..].try_into().expect("the scenario's checks fix their number"), senses, memory)
        })
    }

    fn description(&self) -> &str {
        "Does what its inherited neural network says, which at first is random"
    }
}

/// In the order of [`SENSES`].
pub(crate) fn perceive(senses: &Senses, memory: &Table) -> [f32; SENSES.len()] {
    Perception::of(senses, memory).values
}

/// The intent for `actions` that come from outside. That needs only the food and the heading, not every sense.
pub(crate) fn obey(actions: [f32; ACTIONS.len()], senses: &Senses, memory: &mut Table) -> Intent {
    Perception { values: [0.0; _], food: food(senses), heading: senses.heading() }.act(actions, senses, memory)
}

pub(in crate::behaviour) struct Perception<'a> {
    /// In the order of [`SENSES`].
    pub values: [f32; SENSES.len()],
    pub food: Option<Seen<'a>>,
    heading: Point,
}

impl<'a> Perception<'a> {
    #[inline]
    pub fn of(senses: &Senses<'a>, memory: &Table) -> Self {
        let (here, heading, sight) = (senses.position(), senses.heading(), senses.sight());
        let relative = |way: Point| [heading.dot(way), heading.cross(way)];
        let bearing = |seen: Option<Seen>| {
            seen.map_or([0.0; 3], |seen| {
                let [ahead, right] = relative((seen.position() - here).unit());
                [ahead, right, 1.0 - seen.distance() / (sight + seen.radius())]
            })
        };
        let (food, kin) = (food(senses), senses.nearest(Filter::Kin));
        let [food_ahead, food_right, food_near] = match food {
            None if let Some(&field) = senses.own_species().grazes.first() => {
                let [ahead, right] = relative(senses.gradient(senses.environment().fields[field].name()).unit());
                [ahead, right, 0.0]
            }
            food => bearing(food),
        };
        let can_bite = food.is_some_and(|food| senses.can_reach(&food)) || senses.pasture().is_some();
        let ([threat_ahead, threat_right, threat_near], [kin_ahead, kin_right, kin_near]) =
            (bearing(senses.nearest(Filter::Threat)), bearing(kin));
        let range = sight.min(FEELERS * senses.radius());
        let wall = |x: f64, y: f64| {
            let free = senses.own_terrain().free_run(here, heading.turned(Point::new(x, y)), senses.radius(), range);
            free.filter(|_| range > 0.0).map_or(0.0, |free| 1.0 - free / range)
        };
        let remembered = |key: &str| memory.number(key).unwrap_or(0.0).clamp(-1.0, 1.0);
        let values = [
            food_ahead,
            food_right,
            food_near,
            can_bite.into(),
            threat_ahead,
            threat_right,
            threat_near,
            kin_ahead,
            kin_right,
            kin_near,
            kin.is_some_and(|kin| kin.signal() != 0).into(),
            wall(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
            wall(1.0, 0.0),
            wall(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
            if senses.has_life_cycle() { 1.0 - senses.energy() } else { 0.0 },
            1.0 - senses.health(),
            if senses.speed() > 0.0 { (senses.velocity().length() / senses.speed()).min(1.0) } else { 0.0 },
            1.0 - senses.daylight(),
            remembered(MEMORIES[0]),
            remembered(MEMORIES[1]),
        ];
        Self { values: values.map(|value| value as f32), food, heading }
    }

    /// `actions` are in the order of [`ACTIONS`], each from -1 to 1.
    #[inline]
    pub fn act(&self, actions: [f32; ACTIONS.len()], senses: &Senses, memory: &mut Table) -> Intent {
        let [turn, speed, bite, breed, signal, first, second] = actions.map(f64::from);
        MEMORIES.into_iter().zip([first, second]).for_each(|(key, value)| memory.set(key, value));

        // Squaring makes a gentle curve easy to hold.
        let way = self.heading.turned(Point::new(1.0, MAX_TURN * turn * turn.abs())).unit();
        let intent = match self.food.filter(|food| way.dot(food.position() - senses.position()) > AIM * food.distance())
        {
            Some(food) if bite > 0.0 && (food.is_animal() || !senses.can_reach(&food)) => {
                Intent::new().move_after(&food)
            }
            _ => Intent::new().steer(way),
        };
        let intent = intent.at_speed(0.5 * (1.0 + speed) * senses.speed());
        let bites = bite > 0.0 && senses.has_life_cycle() && senses.energy() < SATED;
        let intent = match self.food.filter(|food| bites && senses.can_reach(food)) {
            // After a birth has failed for want of room, it takes a bite before trying again.
            _ if breed > 0.0 && senses.can_breed() && !matches!(senses.outcome(), Outcome::Refused(_)) => {
                intent.breed()
            }
            Some(prey) if prey.is_animal() => intent.attack(&prey),
            Some(food) => Intent::new().eat(&food),
            None if let Some(field) = senses.pasture().filter(|_| bites) => intent.graze(field),
            None => intent,
        };
        match signal > 0.5 {
            true if senses.has_life_cycle() => {
                intent.signal(1).spend(SIGNAL_COST * senses.own_species().numbers.metabolism)
            }
            true => intent.signal(1),
            false => intent,
        }
    }
}

/// The nearest prey of another species, or plant or carcass with something left.
#[inline]
fn food<'a>(senses: &Senses<'a>) -> Option<Seen<'a>> {
    let is_eating = senses.outcome() == Outcome::Ate;
    senses.visible(Filter::Food).find(|food| match food.is_animal() {
        true => food.body.species() != usize::from(senses.species_index()),
        false => food.energy() > if is_eating && senses.can_reach(food) { BARE } else { WORTH_A_WALK },
    })
}
