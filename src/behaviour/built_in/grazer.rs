use super::habits::{Shunned, feed_on, flee_from_threats, is_behind, look_for_food, wander};
use crate::{Behaviour, Intent, Outcome, Seen, Senses, Table};

/// It looks for food when its energy is below `PECKISH`, and eats until it is `SATED`.
const PECKISH: f64 = 0.8;
const SATED: f64 = 0.97;
/// It walks to a plant whose energy is above `WORTH_A_WALK`, and leaves it at `GRAZED_BARE`.
const WORTH_A_WALK: f64 = 0.3;
const GRAZED_BARE: f64 = 0.03;
const PACE: f64 = 0.6;

pub(crate) struct Grazer;

impl Behaviour for Grazer {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        if let Some(flight) = flee_from_threats(senses, memory) {
            return flight;
        }
        let shunned = Shunned::update(senses, memory);
        let appetite = if senses.outcome() == Outcome::Ate { SATED } else { PECKISH };
        let intent = if senses.energy() < appetite {
            let has = |food: &Seen, energy: f64| food.energy() > energy && !food.is_animal() && !shunned.includes(food);
            // It keeps to the plant that it has chosen for as long as that is in sight.
            let chosen = senses.pursued().and_then(|id| senses.find(id)).filter(|food| has(food, GRAZED_BARE));
            let tempts = |food: &Seen| has(food, WORTH_A_WALK) && !is_behind(senses, food);
            match chosen.or_else(|| look_for_food(senses, tempts)) {
                Some(food) => {
                    senses.because("It is hungry, and this food is worth the walk.");
                    feed_on(senses, &food, PACE)
                }
                None => {
                    senses.because("It is hungry, and sees no plant that is worth the walk, so it roams.");
                    let stroll = wander(senses, PACE, 0.0);
                    if let Some(field) = senses.pasture() { stroll.graze(field) } else { stroll }
                }
            }
        } else {
            senses.because("It is fed and feels safe, so it strolls and rests.");
            wander(senses, 0.4, 0.02)
        };
        // After a birth has failed for want of room, it takes a bite before trying again.
        if !senses.can_breed() || matches!(senses.outcome(), Outcome::Refused(_)) {
            return intent;
        }
        senses.because("It is grown, well fed and safe, so it breeds.");
        intent.breed()
    }

    fn description(&self) -> &str {
        "Flees what eats it, forages when hungry, breeds when fed, and otherwise wanders"
    }
}
