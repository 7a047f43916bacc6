//! Validating an animal's action, and turning it into a request.

use super::requests::Requests;
use crate::behaviour::{Action, Environment, Senses, checked_amount};
use crate::field::field_named;
use crate::organism::{BodyRef, Handle, Layer, Outcome, Refusal, Table};
use crate::simulation::systems::births::Birth;
use crate::simulation::systems::contests::Interaction;
use crate::simulation::systems::fields::{CellAmount, Take};

/// An error is a fault, not a refusal.
#[inline]
pub(super) fn check(action: &Action, environment: &Environment) -> Result<(), String> {
    let check_child =
        |memory: &Table| memory.check(environment.rules.memory_limit).map_err(|cause| format!("the child's {cause}"));
    match action {
        Action::None | Action::Eat(_) | Action::Attack(_) | Action::Defend => Ok(()),
        Action::Breed(memory) => check_child(memory),
        Action::Mate(mating) => check_child(&mating.1),
        Action::Give(gift) => checked_amount("give", gift.1).map(drop),
        Action::Take(wanted) => {
            field_named(environment.fields, &wanted.0).and(checked_amount("take", wanted.1)).map(drop)
        }
        Action::Graze(field) => field_named(environment.fields, field).map(drop),
    }
}

/// Refuses a [checked](check) action, or queues it for later systems. `spent` is energy that the turn also spends.
#[inline]
pub(super) fn request(action: Action, spent: f64, body: BodyRef, senses: &Senses, requests: &mut Requests) -> Outcome {
    try_request(action, spent, body, senses, requests).unwrap_or_else(Outcome::Refused)
}

#[inline]
fn try_request(
    action: Action,
    spent: f64,
    body: BodyRef,
    senses: &Senses,
    requests: &mut Requests,
) -> Result<Outcome, Refusal> {
    let (environment, species, energy) = (senses.environment(), senses.own_species(), body.energy());
    let within_reach =
        |target: Handle| environment.locate(target).filter(|&other| senses.reaches(other)).ok_or(Refusal::OutOfReach);
    let is_an_agent = |other: BodyRef| !environment.species[other.species()].has_life_cycle();
    let is_animal =
        |target: Handle| target.layer == Layer::Animals && !environment.locate(target).is_some_and(is_an_agent);
    let aimed_at = |target: BodyRef, amount| Interaction { by: body.handle(), target: target.handle(), amount };
    let bite = || senses.bite().min(energy.capacity - energy.amount);
    let take = |wanted: CellAmount, is_food, requests: &mut Requests| {
        let is_bare = environment.fields[wanted.field as usize].available(wanted.cell as usize) == 0.0;
        requests.takes.extend((!is_bare).then_some(Take { by: body.handle(), wanted, is_food }));
        if is_bare { Err(Refusal::NothingLeft) } else { Ok(if is_food { Outcome::Ate } else { Outcome::Took }) }
    };
    let breed = |mate, memory, requests: &mut Requests| {
        let cannot_pay = spent > 0.0 && energy.amount - spent < species.numbers.breed_cost * energy.capacity;
        Err(senses.breeding_refusal().or(cannot_pay.then_some(Refusal::TooHungry)).unwrap_or_else(|| {
            // It becomes `Bred` if the child finds room.
            requests.births.push(Birth { parent: body.handle(), mate, memory });
            Refusal::NoRoom
        }))
    };
    match action {
        Action::None => Ok(Outcome::None),
        Action::Take(wanted) => take(cell_amount(&wanted.0, wanted.1, body, environment), false, requests),
        _ if !senses.has_life_cycle() => Err(Refusal::NoLifeCycle),
        Action::Defend => Ok(Outcome::Defended),
        Action::Attack(target) if !is_animal(target) => Err(Refusal::NotAnAnimal),
        Action::Give(gift) if !is_animal(gift.0) => Err(Refusal::NotAnAnimal),
        Action::Attack(target) => within_reach(target).map(|target| {
            requests.attacks.push(aimed_at(target, senses.strength() * body.radius() / species.numbers.radius));
            Outcome::Attacked
        }),
        Action::Give(gift) => within_reach(gift.0).map(|target| {
            requests.gifts.push(aimed_at(target, gift.1));
            Outcome::Gave
        }),
        Action::Eat(target) => match within_reach(target)? {
            food if !species.eats[food.species()] => Err(Refusal::NotFood),
            _ if target.layer == Layer::Animals => Err(Refusal::StillAlive),
            food if food.energy().edible(&environment.species[food.species()]) <= 0.0 => Err(Refusal::NothingLeft),
            _ if energy.amount >= energy.capacity => Err(Refusal::Full),
            food => {
                requests.bites.push(aimed_at(food, bite()));
                Ok(Outcome::Ate)
            }
        },
        Action::Graze(field) => match cell_amount(&field, bite(), body, environment) {
            grass if !species.grazes.contains(&(grass.field as usize)) => Err(Refusal::NotFood),
            _ if energy.amount >= energy.capacity => Err(Refusal::Full),
            grass => take(grass, true, requests),
        },
        Action::Breed(memory) => breed(None, memory, requests),
        Action::Mate(mating) => match within_reach(mating.0)? {
            mate if mate.layer() == Layer::Animals
                && mate.species() == body.species()
                && environment.is_adult(mate) =>
            {
                breed(Some(mate.handle()), mating.1, requests)
            }
            _ => Err(Refusal::NotAMate),
        },
    }
}

/// `amount` in the cell under `body`.
#[inline]
pub(super) fn cell_amount(field: &str, amount: f64, body: BodyRef, environment: &Environment) -> CellAmount {
    let field = field_named(environment.fields, field).expect("its name has been checked");
    // Adding zero turns -0 into 0.
    CellAmount {
        field: field as u32,
        cell: environment.fields[field].cell_at(body.position()) as u32,
        amount: amount + 0.0,
    }
}
