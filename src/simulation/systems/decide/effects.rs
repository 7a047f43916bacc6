//! Turning effects into requests.

use super::actions::{self, cell_amount};
use super::requests::{Report, Requests};
use crate::behaviour::{Action, Effect, Effects, Environment, Senses};
use crate::organism::{BodyRef, Outcome, Refusal, Shown, Tint};
use crate::simulation::observe::{Cause, Log};
use crate::simulation::systems::deaths::Death;
use crate::simulation::systems::deferred::LinkChange;

/// The effects and the action must have been checked.
pub(super) fn request(
    effects: &mut Effects,
    action: Action,
    body: BodyRef,
    senses: &Senses,
    requests: &mut Requests,
) -> Outcome {
    let spent = effects.iter().find_map(|effect| if let Effect::Spend(amount) = *effect { Some(amount) } else { None });
    let outcome = actions::request(action, spent.unwrap_or(0.0), body, senses, requests);
    request_each(effects.drain(), body, senses.environment(), requests);
    let spends_in_vain = spent.is_some() && !senses.has_life_cycle();
    if spends_in_vain && outcome == Outcome::None { Outcome::Refused(Refusal::NoLifeCycle) } else { outcome }
}

fn request_each(
    effects: impl Iterator<Item = Effect>,
    body: BodyRef,
    environment: &Environment,
    requests: &mut Requests,
) {
    let (identity, details) = (body.identity(), &environment.details);
    let mut changed_shown = None;
    for effect in effects {
        match effect {
            // Most animals show the same tick after tick, which needs no copy.
            Effect::Show(ref name, ref value) if details.shown(body).get(name) != value.as_ref() => {
                effect.change_shown(changed_shown.get_or_insert_with(|| details.shown(body).clone()));
            }
            Effect::Tint(colour) if details.tint(body) != colour => {
                requests.tints.push((body.id(), body.entity(), Tint(colour)));
            }
            Effect::Spend(amount) if environment.rules.life_cycle => requests.spending.push((body.handle(), amount)),
            Effect::Show(..) | Effect::Tint(_) | Effect::Spend(_) => {}
            Effect::Link(other, name) => requests.links.push(LinkChange::Link([identity.id, other.id], name)),
            Effect::Unlink(other, name) => requests.links.push(LinkChange::Unlink([identity.id, other.id], name)),
            Effect::Draw(drawing) => requests.reports.push((identity, Report::Drew(drawing))),
            Effect::Die(cause) => {
                requests.deaths.push(Death { organism: body.handle(), cause: Cause::Named, chosen: Some(cause) })
            }
            Effect::Deposit(field, amount) => requests.deposits.push(cell_amount(&field, amount, body, environment)),
            Effect::Record(..) | Effect::Count(..) => {
                effect
                    .measure(identity.species)
                    .into_iter()
                    .for_each(|(key, value)| requests.tallies.add(key, value, identity));
            }
            Effect::Log { name, other, amount } => {
                let other = other.and_then(|other| environment.locate(other)).map(BodyRef::identity);
                requests.reports.push((identity, Report::Logged(Log { name, at: body.position(), other, amount })));
            }
        }
    }
    requests.shown.extend(changed_shown.map(|shown| (body.id(), body.entity(), Shown(shown))));
}
