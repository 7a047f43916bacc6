use super::habits::{Shunned, feed_on, flee_from_threats, is_behind, look_for_food, wander};
use crate::{Behaviour, Filter, Intent, Seen, Senses, Table};

/// It hunts when its energy is below `HUNGRY`, and eats carcasses and plants until it is `SATED`.
const HUNGRY: f64 = 0.7;
const SATED: f64 = 0.97;
/// It starts a chase within this share of its sight.
const POUNCE_DISTANCE: f64 = 0.55;
/// Ticks that it keeps up a chase, and rests after a failed one.
const STAMINA: f64 = 110.0;
const REST: f64 = 120.0;
/// Ticks without meeting its own kind before it counts the ground as its own.
const SOLITUDE: f64 = 400.0;
const PACE: f64 = 0.45;

/// Satiety, tiring and territory keep hunters from eating the last of their prey.
pub(crate) struct Hunter;

impl Behaviour for Hunter {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        let now = senses.tick() as f64;
        let chased_for = memory.number("chase_began").map_or(0.0, |began| now - began);
        let winded = (STAMINA..STAMINA + REST).contains(&chased_for);
        if let Some(flight) = flee_from_threats(senses, memory) {
            return flight;
        }
        let shunned = Shunned::update(senses, memory);
        let hunts = senses.energy() < HUNGRY && !winded;
        let tempts = |food: &Seen| {
            let catchable = || {
                senses.pursued() == Some(food.id())
                    || food.distance() < POUNCE_DISTANCE * senses.sight() + food.radius()
            };
            let wanted = if food.is_animal() {
                hunts && food.species() != senses.species() && catchable()
            } else {
                food.energy() > 0.05
            };
            wanted && !shunned.includes(food) && (senses.pursued() == Some(food.id()) || !is_behind(senses, food))
        };
        let appetite = if senses.pursued().is_some() { SATED } else { SATED - 0.1 };
        let food = (senses.energy() < appetite).then(|| look_for_food(senses, tempts)).flatten();
        match food {
            Some(prey) if prey.is_animal() => {
                if !(0.0..STAMINA).contains(&chased_for) || memory.number("chase_began").is_none() {
                    memory.set("chase_began", now);
                }
                senses.because("It is hungry, and this prey is near enough to chase.");
                let chase = Intent::new().move_after(&prey);
                if senses.can_reach(&prey) { chase.attack(&prey) } else { chase }
            }
            Some(meal) => {
                senses.because("Here is food that needs no chase.");
                memory.remove("chase_began");
                feed_on(senses, &meal, PACE)
            }
            None if winded => {
                senses.because("A long chase has winded it, so it rests.");
                Intent::new()
            }
            None => patrol(senses, memory),
        }
    }

    fn description(&self) -> &str {
        "Chases prey when hungry, eats carcasses, and breeds only in a territory of its own"
    }
}

fn patrol(senses: &Senses, memory: &mut Table) -> Intent {
    let now = senses.tick() as f64;
    if let Some(rival) = senses.nearest(Filter::Kin) {
        senses.because("Another of its kind is here, so it looks for ground of its own.");
        memory.set("met_rival", now);
        // It turns gradually, or it would oscillate between two rivals.
        let way = senses.velocity().unit() + (senses.position() - rival.position()).unit() * 0.4;
        return Intent::new().flee(senses.position() - way).at_speed(PACE * senses.speed());
    }
    let stroll = wander(senses, PACE, if senses.energy() < HUNGRY { 0.0 } else { 0.02 });
    let has_territory = memory.number("met_rival").is_none_or(|then| now - then > SOLITUDE);
    let breeds = has_territory && senses.can_breed();
    senses.because(match breeds {
        true => "It is well fed, and has this ground to itself, so it breeds.",
        false if senses.energy() < HUNGRY => "It is hungry, but no prey is near enough, so it prowls.",
        false => "It is too full to hunt, so it strolls and rests.",
    });
    if breeds { stroll.breed() } else { stroll }
}
