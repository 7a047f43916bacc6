//! The pictures that a species can wear.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sprite {
    #[default]
    Clover,
    Bush,
    Fern,
    Flower,
    Tree,
    Rabbit,
    Deer,
    Sheep,
    Mouse,
    Beetle,
    Bird,
    Fox,
    Wolf,
    Lynx,
    Spider,
    Ant,
    Termite,
    Moth,
    Hawk,
    Dove,
    Duck,
    Person,
    House,
    Chip,
    Nest,
}
