//! Lodging what an animal does beside its action.

use super::actions::portion;
use super::requests::{Report, Requests};
use crate::behaviour::{Effect, Environment};
use crate::organism::{PackedBody, Shown, Tint};
use crate::simulation::observe::{Cause, Log};
use crate::simulation::systems::deaths::Death;

/// Each of `effects` must have been checked.
pub(super) fn lodge(effects: Vec<Effect>, body: PackedBody, environment: &Environment, requests: &mut Requests) {
    let (identity, particulars) = (body.identity(), &environment.particulars);
    let mut changed_shown = None;
    for effect in effects {
        match effect {
            // Most animals show the same tick after tick, which needs no copy.
            Effect::Show(ref name, ref value) if particulars.shown(body).get(name) != value.as_ref() => {
                effect.change_shown(changed_shown.get_or_insert_with(|| particulars.shown(body).clone()));
            }
            Effect::Tint(colour) if particulars.tint(body) != colour => {
                requests.tints.push((body.id(), body.entity(), Tint(colour)));
            }
            Effect::Spend(amount) if environment.rules.life_cycle => requests.spending.push((body.handle(), amount)),
            Effect::Show(..) | Effect::Tint(_) | Effect::Spend(_) => {}
            Effect::Draw(drawing) => requests.reports.push((identity, Report::Drew(drawing))),
            Effect::Die(cause) => {
                requests.deaths.push(Death { organism: body.handle(), cause: Cause::Named, chosen: Some(cause) })
            }
            Effect::Deposit(field, amount) => requests.deposits.push(portion(&field, amount, body, environment)),
            Effect::Record(..) | Effect::Count(..) => {
                effect
                    .measure(identity.species)
                    .into_iter()
                    .for_each(|(key, value)| requests.tallies.add(key, value, identity));
            }
            Effect::Log { name, other, amount } => {
                let other = other.and_then(|other| environment.snapshot.get(other)).map(PackedBody::identity);
                requests.reports.push((identity, Report::Logged(Log { name, at: body.position(), other, amount })));
            }
        }
    }
    requests.shown.extend(changed_shown.map(|shown| (body.id(), body.entity(), Shown(shown))));
}
