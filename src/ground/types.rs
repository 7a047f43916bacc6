use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::words::{find_name, same_key, unknown};

/// The limit on types of ground, built-in ones included, so that a set of them fits in a `u64`.
pub(crate) const MAX_TYPES: usize = 64;

/// A built-in type, which is also a way to draw any other. Its number is its position among a scenario's types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cover {
    Grass,
    Water,
    Shallows,
    Sand,
    Mud,
    Forest,
    Snow,
    Rock,
    Savanna,
    Dirt,
    Ash,
}

/// Each type's name and aliases (which only suggest its look), then its pace, fertility and colour.
const BUILT_IN: [(Cover, &str, f64, f64, [u8; 3]); 11] = [
    (Cover::Grass, "grass lawn meadow pasture", 1.0, 1.0, [88, 119, 66]),
    (Cover::Water, "water river lake sea ocean pond", 0.0, 0.0, [44, 104, 142]),
    (Cover::Shallows, "shallows ford stream", 0.4, 0.0, [96, 156, 160]),
    (Cover::Sand, "sand beach desert dune salt", 0.75, 0.05, [198, 178, 126]),
    (Cover::Mud, "mud bog marsh swamp", 0.4, 0.5, [104, 88, 60]),
    (Cover::Forest, "forest wood woods jungle", 0.7, 0.5, [56, 88, 54]),
    (Cover::Snow, "snow ice", 0.6, 0.1, [218, 227, 236]),
    (Cover::Rock, "rock stone scree", 0.8, 0.0, [128, 128, 116]),
    (Cover::Savanna, "savanna heath steppe prairie", 1.0, 0.7, [138, 128, 70]),
    (Cover::Dirt, "dirt road path earth", 1.0, 0.0, [146, 120, 84]),
    (Cover::Ash, "ash fire lava", 0.9, 0.0, [62, 58, 56]),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GroundType {
    pub name: String,
    pub pace: f64,
    pub fertility: f64,
    pub colour: [u8; 3],
    pub cover: Cover,
}

impl Cover {
    pub fn is_wet(self) -> bool {
        matches!(self, Self::Water | Self::Shallows)
    }

    /// The built-in type of this name.
    pub fn named(name: &str) -> Option<Self> {
        GroundType::built_in().find(|kind| same_key(name, &kind.name)).map(|kind| kind.cover)
    }

    pub fn colour(self) -> [u8; 3] {
        BUILT_IN[self as usize].4
    }

    /// The look that a name asks for, as in "peat bog".
    pub fn suggested_by(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let of_word = |word| BUILT_IN.iter().find(|entry| entry.1.split(' ').any(|known| known == word));
        name.rsplit(|letter: char| !letter.is_alphabetic()).find_map(of_word).map(|entry| entry.0)
    }
}

impl GroundType {
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().map(|(cover, names, pace, fertility, colour)| Self {
            name: names.split(' ').take(1).collect(),
            pace,
            fertility,
            colour,
            cover,
        })
    }
}

/// The index of the type with this name, or an error message.
pub(crate) fn type_named(all: &[GroundType], name: &str) -> Result<u8, String> {
    let names = all.iter().map(|kind| kind.name.as_str());
    find_name(name, names.clone()).map(|at| at as u8).ok_or_else(|| unknown("type of ground", name, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_built_in_type_stands_at_its_covers_number() {
        assert!(GroundType::built_in().map(|kind| kind.cover as usize).eq(0..=Cover::Ash as usize));
        assert_eq!(
            ["Peat bog", "forest road", "x"].map(Cover::suggested_by),
            [Some(Cover::Mud), Some(Cover::Dirt), None]
        );
    }
}
