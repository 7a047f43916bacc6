//! The four sorts of organism. Each carries the marker of its layer, which queries filter by.

use serde::{Deserialize, Serialize};

use super::Id;
use crate::hash::{HashState, StateHasher};

/// Saves hold the discriminant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub(crate) enum Layer {
    Plants,
    /// With the agents that have a behaviour.
    Animals,
    Carcasses,
    /// Agents with no behaviour. No system visits them, and their snapshot lasts until one of them is changed.
    Passive,
}

/// An id, with the slot that it was last seen in as a hint. Saves hold it, so its serde names may not change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handle {
    pub id: Id,
    /// The carcass of an animal has its id, but is another target.
    pub layer: Layer,
    #[serde(skip)]
    pub slot: u32,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Plants, Self::Animals, Self::Carcasses, Self::Passive];
    pub const LIVING: [Self; 3] = [Self::Plants, Self::Animals, Self::Passive];

    /// Whether it holds animals or agents.
    #[inline]
    pub fn is_animal(self) -> bool {
        matches!(self, Self::Animals | Self::Passive)
    }
}

impl From<Layer> for u8 {
    fn from(layer: Layer) -> Self {
        layer as Self
    }
}

impl TryFrom<u8> for Layer {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(number)).copied().ok_or("there is no such layer")
    }
}

pub(crate) trait Marker: hecs::Component + Copy + Default {
    const LAYER: Layer;
    /// Its name in the digest.
    const NAME: &str;
}

macro_rules! markers {
    ($($marker:ident $name:literal in $layer:ident),+) => {
        $(#[derive(Clone, Copy, Default)]
        pub(crate) struct $marker;

        impl Marker for $marker {
            const LAYER: Layer = Layer::$layer;
            const NAME: &str = $name;
        }

        impl HashState for $marker {
            fn hash_state(&self, _: &mut StateHasher) {}
        })+
    };
}

markers!(Plant "plant" in Plants, Animal "animal" in Animals, Carcass "carcass" in Carcasses, Passive "passive" in Passive);
