//! The three sorts of organism. Each carries the marker of its layer, which queries filter by.

use crate::hash::{HashState, StateHasher};

/// The solid ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Plants,
    Animals,
    Carcasses,
}

impl Layer {
    pub const ALL: [Self; 3] = [Self::Plants, Self::Animals, Self::Carcasses];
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

markers!(Plant "plant" in Plants, Animal "animal" in Animals, Carcass "carcass" in Carcasses);
