//! What an animal does in addition to its move and its action. The constructors validate the arguments.

use std::hash::BuildHasher;
use std::ops::Deref;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Drawing, Senses};
use crate::field::field_named;
use crate::measure::{MeasureKey, ValueSource};
use crate::organism::{Handle, Layer, MAX_LINKS, Table, Value};
use crate::scenario::check_name;
use crate::scenario::limits::MAX_AMOUNT;
use crate::words::quoted;

const MAX_EFFECTS: usize = 256;
const MAX_DRAWINGS: usize = 32;
const MAX_SHOWN: usize = 16;
/// In characters.
const MAX_SHOWN_TEXT_LENGTH: usize = 80;

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    /// `None` hides it again.
    Show(SmolStr, Option<Value>),
    Tint(Option<[u8; 3]>),
    Draw(Drawing),
    Die(SmolStr),
    Spend(f64),
    /// With the field's name.
    Deposit(SmolStr, f64),
    Record(SmolStr, f64),
    Count(SmolStr, f64),
    /// With the link's name, which may be empty.
    Link(Handle, SmolStr),
    /// With no name, every link to that organism.
    Unlink(Handle, Option<SmolStr>),
    Log {
        name: SmolStr,
        other: Option<Handle>,
        amount: Option<f64>,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    list: SmallVec<[Effect; 4]>,
    /// A Bloom filter of the names in the list, so that a new name needs no search.
    names: [u64; 16],
}

impl Effects {
    pub fn drain(&mut self) -> impl Iterator<Item = Effect> {
        self.list.drain(..)
    }

    /// Adds `name` to the filter, and returns whether it may already have been there.
    #[inline]
    fn mark(&mut self, name: &str) -> bool {
        let hash = FxBuildHasher.hash_one(name) as usize;
        let (word, bit) = (&mut self.names[hash / 64 % 16], 1 << (hash % 64));
        std::mem::replace(word, *word | bit) & bit != 0
    }
}

impl Deref for Effects {
    type Target = [Effect];

    #[inline]
    fn deref(&self) -> &[Effect] {
        &self.list
    }
}

#[inline]
pub(crate) fn checked_amount(call: &str, amount: f64) -> Result<f64, String> {
    if (0.0..=MAX_AMOUNT).contains(&amount) {
        // Adding zero turns -0 into 0.
        return Ok(amount + 0.0);
    }
    Err(format!("{call} was given {amount}; the amount must be from 0 to {MAX_AMOUNT:e}"))
}

/// The name that a link is held under.
pub(crate) fn checked_link_name(name: Option<&str>) -> Result<&str, String> {
    name.map_or(Ok(""), |name| check_name("a link's", name).map(|()| name))
}

pub(crate) fn check_room_for_a_link(count: usize) -> Result<(), String> {
    if count < MAX_LINKS { Ok(()) } else { Err(format!("this is past the limit of {MAX_LINKS} links in a world")) }
}

impl Effect {
    pub fn show(name: &str, value: Option<Value>) -> Result<Self, String> {
        check_name("a shown value's", name)?;
        let cause = match &value {
            Some(Value::Table(_)) => "must be a number, a boolean or text".to_owned(),
            Some(Value::Number(number)) if !number.is_finite() => format!("must be finite, not {number}"),
            Some(Value::Text(text)) if text.chars().nth(MAX_SHOWN_TEXT_LENGTH).is_some() => {
                format!("is past the limit of {MAX_SHOWN_TEXT_LENGTH} characters")
            }
            _ => return Ok(Self::Show(name.into(), value)),
        };
        Err(format!("the shown value {} {cause}", quoted(name)))
    }

    pub fn die(cause: &str) -> Result<Self, String> {
        check_name("a cause's", cause).map(|()| Self::Die(cause.into()))
    }

    pub fn spend(amount: f64) -> Result<Self, String> {
        checked_amount("spend", amount).map(Self::Spend)
    }

    pub fn deposit(field: &str, amount: f64) -> Result<Self, String> {
        checked_amount("deposit", amount).map(|amount| Self::Deposit(field.into(), amount))
    }

    pub fn log(name: &str, other: Option<Handle>, amount: Option<f64>) -> Result<Self, String> {
        check_name("an event's", name)?;
        match amount {
            Some(amount) if !amount.is_finite() => Err(format!("log was given {amount}; the amount must be finite")),
            _ => Ok(Self::Log { name: name.into(), other, amount }),
        }
    }

    pub fn link(other: Handle, name: Option<&str>) -> Result<Self, String> {
        checked_link_name(name).map(|name| Self::Link(other, name.into()))
    }

    /// The measure that it adds to, and the amount.
    #[inline]
    pub fn measure(&self, species: u16) -> Option<(MeasureKey, f64)> {
        let (source, name, value) = match self {
            Self::Record(name, value) => (ValueSource::Recorded(species), name, value),
            Self::Count(name, amount) => (ValueSource::Counted(species), name, amount),
            _ => return None,
        };
        Some((MeasureKey { source, name: name.clone() }, *value))
    }

    /// Validates it against the world and the turn's `others`.
    pub fn check(&self, others: &[Self], senses: &Senses) -> Result<(), String> {
        let environment = senses.environment();
        if let Some((key, value)) = self.measure(senses.species_index()) {
            return key.check(value, environment.scenario).and_then(|()| environment.measures.check_has_room_for(&key));
        }
        match self {
            Self::Deposit(field, _) => field_named(environment.fields, field).map(drop),
            Self::Show(..) => self.check_has_room_in(senses.shown(), others),
            Self::Link(other, _) if other.layer == Layer::Carcasses || environment.locate(*other).is_none() => {
                Err("link needs a living organism".to_owned())
            }
            Self::Link(other, _) if other.id == senses.id() => Err("an organism cannot be linked to itself".to_owned()),
            Self::Link(..) => check_room_for_a_link(environment.link_count),
            Self::Log { other: Some(other), .. } if environment.locate(*other).is_none() => {
                Err("log was given an organism that no longer exists".to_owned())
            }
            _ => Ok(()),
        }
    }

    /// Checks the limit on shown values, counting those already `shown` and the turn's `others`.
    #[inline]
    pub fn check_has_room_in(&self, shown: &Table, others: &[Self]) -> Result<(), String> {
        match self {
            Self::Show(name, Some(_)) if is_one_too_many(name, shown, others) => {
                Err(format!("showing {} is past the limit of {MAX_SHOWN} values at a time", quoted(name)))
            }
            _ => Ok(()),
        }
    }

    pub fn change_shown(&self, shown: &mut Table) {
        match self {
            Self::Show(name, Some(value)) => shown.set(name, value.clone()),
            Self::Show(name, None) => _ = shown.remove(name),
            _ => {}
        }
    }

    /// Adds it to one turn's `effects`, in place of any that it supersedes.
    #[inline]
    pub fn add_to(self, effects: &mut Effects) -> Result<(), String> {
        let may_repeat = match &self {
            Self::Show(name, _) | Self::Record(name, _) | Self::Count(name, _) => effects.mark(name),
            Self::Tint(_) | Self::Die(_) | Self::Spend(_) | Self::Unlink(..) => true,
            Self::Draw(_) | Self::Link(..) | Self::Deposit(..) | Self::Log { .. } => false,
        };
        let effects = &mut effects.list;
        if may_repeat {
            effects.retain(|earlier| !self.supersedes(earlier));
        }
        let is_drawing = |effect: &Self| matches!(effect, Self::Draw(_));
        if is_drawing(&self) && effects.iter().filter(|effect| is_drawing(effect)).count() >= MAX_DRAWINGS {
            return Err(format!("this is past the limit of {MAX_DRAWINGS} drawings in one turn"));
        }
        if effects.len() >= MAX_EFFECTS {
            return Err(format!(
                "this is past the limit of {MAX_EFFECTS} shows, deposits, measures, links and logs in one turn"
            ));
        }
        // Repeated counts are summed into one entry, so a loop does not hit the limit.
        let held = effects.iter_mut().take_while(|_| may_repeat).find_map(|earlier| match (earlier, &self) {
            (Self::Count(name, sum), Self::Count(same, more)) if name == same => Some((sum, *more)),
            (Self::Spend(sum), Self::Spend(more)) => Some((sum, *more)),
            _ => None,
        });
        match held {
            Some((sum, more)) => *sum += more,
            None => effects.push(self),
        }
        Ok(())
    }

    #[inline]
    fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Show(name, _), Self::Show(other, _)) | (Self::Record(name, _), Self::Record(other, _)) => {
                name == other
            }
            (Self::Unlink(other, name), Self::Link(linked, earlier)) => {
                other.id == linked.id && name.as_ref().is_none_or(|name| name == earlier)
            }
            (Self::Tint(_), Self::Tint(_)) | (Self::Die(_), Self::Die(_)) => true,
            _ => false,
        }
    }
}

/// Whether showing `name` passes the limit, after `others`, in which no name is shown or hidden twice.
fn is_one_too_many(name: &str, shown: &Table, others: &[Effect]) -> bool {
    let held = shown.entries().len();
    if held + others.len() < MAX_SHOWN {
        return false;
    }
    let was_shown = shown.get(name).is_some();
    if was_shown && !others.iter().any(|other| matches!(other, Effect::Show(hidden, None) if hidden == name)) {
        return false;
    }
    let count = others.iter().fold(held + usize::from(!was_shown), |count, other| match other {
        Effect::Show(other, value) if other != name => {
            count + usize::from(value.is_some()) - usize::from(shown.get(other).is_some())
        }
        _ => count,
    });
    count > MAX_SHOWN
}
