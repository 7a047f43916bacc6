//! An animal's one action in a tick. Saves hold it in a kept intent, so its serde names may not change.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::organism::{Handle, Table};

/// The rare variants are boxed to keep it small, since every animal makes an intent on every tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    #[default]
    None,
    Eat(Handle),
    Attack(Handle),
    Defend,
    /// With the field's name.
    Take(Box<(SmolStr, f64)>),
    Graze(Box<str>),
    /// With the child's memory. This and the later variants are never kept.
    #[serde(skip)]
    Breed(Table),
    #[serde(skip)]
    Mate(Box<(Handle, Table)>),
    #[serde(skip)]
    Give(Box<(Handle, f64)>),
}
