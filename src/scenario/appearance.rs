//! A species' sprite and colour, and their defaults.

use serde_json::{Value, json};

use crate::organism::{Kind, Sprite};
use crate::words::{same_key, unknown};

/// Each sprite's name, the kind that it is a default for, and its natural colour.
const SPRITES: [(Sprite, &str, Kind, [u8; 3]); 15] = [
    (Sprite::Clover, "clover", Kind::Plant, [0x86, 0xd6, 0x5c]),
    (Sprite::Bush, "bush", Kind::Plant, [0x48, 0xb0, 0x68]),
    (Sprite::Fern, "fern", Kind::Plant, [0x62, 0xd0, 0xa4]),
    (Sprite::Flower, "flower", Kind::Plant, [0xe8, 0x8f, 0xc0]),
    (Sprite::Tree, "tree", Kind::Plant, [0x5c, 0xa8, 0x48]),
    (Sprite::Rabbit, "rabbit", Kind::Herbivore, [0xf0, 0xe6, 0xd6]),
    (Sprite::Deer, "deer", Kind::Herbivore, [0xd2, 0x98, 0x5a]),
    (Sprite::Sheep, "sheep", Kind::Herbivore, [0xdd, 0xe2, 0xea]),
    (Sprite::Mouse, "mouse", Kind::Herbivore, [0xc0, 0xb0, 0xa8]),
    (Sprite::Beetle, "beetle", Kind::Herbivore, [0x5b, 0x6f, 0xd6]),
    (Sprite::Bird, "bird", Kind::Herbivore, [0x4f, 0xa6, 0xe0]),
    (Sprite::Fox, "fox", Kind::Carnivore, [0xe8, 0x6f, 0x28]),
    (Sprite::Wolf, "wolf", Kind::Carnivore, [0x9c, 0xa6, 0xb8]),
    (Sprite::Lynx, "lynx", Kind::Carnivore, [0xf7, 0xde, 0x6a]),
    (Sprite::Spider, "spider", Kind::Carnivore, [0xbc, 0x68, 0xd0]),
];

/// Sprites that are used only when named, each with its singular and plural names and its natural colour.
const ON_REQUEST: [(Sprite, [&str; 2], [u8; 3]); 13] = [
    (Sprite::Ant, ["ant", "ants"], [0xc8, 0x55, 0x32]),
    (Sprite::Termite, ["termite", "termites"], [0xf6, 0xea, 0xd0]),
    (Sprite::Moth, ["moth", "moths"], [0xe4, 0xde, 0xd0]),
    (Sprite::Hawk, ["hawk", "hawks"], [0xc0, 0x74, 0x40]),
    (Sprite::Dove, ["dove", "doves"], [0xee, 0xf1, 0xf8]),
    (Sprite::Duck, ["duck", "ducks"], [0xf8, 0xee, 0xd0]),
    (Sprite::Person, ["person", "people"], [0x8c, 0xc4, 0xf0]),
    (Sprite::House, ["house", "houses"], [0xe8, 0x9c, 0x70]),
    (Sprite::Chip, ["chip", "chips"], [0xe6, 0xb8, 0x74]),
    (Sprite::Gazelle, ["gazelle", "gazelles"], [0xf0, 0xc4, 0x84]),
    (Sprite::Nest, ["nest", "nests"], [0xc8, 0x9c, 0x68]),
    (Sprite::Dot, ["dot", "dots"], [0xf5, 0xf0, 0xe0]),
    (Sprite::Arrow, ["arrow", "arrows"], [0xf5, 0xf0, 0xe0]),
];

const COLOURS: [(&str, [u8; 3]); 13] = [
    ("red", [0xd9, 0x45, 0x3d]),
    ("blue", [0x42, 0x7f, 0xdb]),
    ("yellow", [0xf0, 0xcd, 0x45]),
    ("purple", [0x96, 0x5c, 0xc9]),
    ("teal", [0x2f, 0xb0, 0xa8]),
    ("pink", [0xee, 0x8f, 0xb8]),
    ("orange", [0xee, 0x8a, 0x2f]),
    ("brown", [0x8f, 0x62, 0x3c]),
    ("green", [0x4c, 0xa6, 0x4c]),
    ("white", [0xf5, 0xf5, 0xf0]),
    ("black", [0x38, 0x38, 0x3d]),
    ("grey", [0x96, 0x99, 0x9e]),
    ("gray", [0x96, 0x99, 0x9e]),
];

/// A PNG's file name, as a JSON Schema pattern.
pub(super) const PICTURE_PATTERN: &str = r"\.[pP][nN][gG] *$";

/// Reads `#rgb`, `#rrggbb` or a colour's name.
pub(crate) fn parse_colour(text: &str) -> Result<[u8; 3], String> {
    let text = text.trim().to_ascii_lowercase();
    if let Some((_, colour)) = COLOURS.iter().find(|(name, _)| *name == text) {
        return Ok(*colour);
    }
    let digits: Option<Vec<u8>> =
        text.trim_start_matches('#').chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect();
    match digits.as_deref() {
        Some(&[r, g, b]) => Ok([r * 17, g * 17, b * 17]),
        Some(&[r, rr, g, gg, b, bb]) => Ok([r * 16 + rr, g * 16 + gg, b * 16 + bb]),
        _ if text.starts_with('#') => Err("expected a colour such as \"#c87533\"".to_owned()),
        _ => Err(unknown("colour", &text, COLOURS.map(|(name, _)| name)) + " (any #rrggbb will do too)"),
    }
}

/// Formats a colour as `#rrggbb`.
pub(crate) fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// What [`parse_colour`] takes, as a JSON Schema pattern. Such patterns have no flag to ignore case.
pub(super) fn colour_pattern() -> String {
    let either_case = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    let names = COLOURS.map(|(name, _)| name.chars().map(either_case).collect::<String>());
    format!("^ *(#?([0-9a-fA-F]{{3}}){{1,2}}|{}) *$", names.join("|"))
}

/// What a species' `sprite` may be, in JSON Schema.
pub(super) fn sprite_schema() -> Value {
    let names = Vec::from_iter(sprite_names().map(|(name, _)| Some(name)).chain([None]));
    json!({ "anyOf": [{ "enum": names }, { "pattern": PICTURE_PATTERN }] })
}

pub(crate) fn sprite_names() -> impl Iterator<Item = (&'static str, Sprite)> {
    SPRITES.iter().map(|entry| (entry.1, entry.0)).chain(ON_REQUEST.iter().map(|entry| (entry.1[0], entry.0)))
}

pub(super) fn sprite_name(sprite: Sprite) -> String {
    sprite_names().filter(|&(_, own)| own == sprite).map(|(name, _)| name).collect()
}

/// `colour`, unless it is too close to one of `alike`. Then a named colour is used, preferably one far from `all`.
pub(super) fn colour_apart_from(colour: [u8; 3], alike: &[[u8; 3]], all: &[[u8; 3]]) -> [u8; 3] {
    let is_apart = |own, others: &[[u8; 3]], gap| others.iter().all(|&other| colour_distance(own, other) >= gap);
    let plain = COLOURS.map(|(_, named)| named).into_iter();
    let choices = [colour].into_iter().chain(plain.clone().filter(|&own| is_apart(own, all, 120))).chain(plain);
    choices.into_iter().find(|&own| is_apart(own, alike, 60)).unwrap_or(colour)
}

pub(crate) fn colour_distance(one: [u8; 3], other: [u8; 3]) -> u32 {
    (0..3).map(|at| u32::from(one[at].abs_diff(other[at]))).sum()
}

pub(super) fn parse_sprite(word: &str) -> Result<Sprite, String> {
    let found = sprite_names().find(|(name, _)| same_key(word, name)).map(|(_, sprite)| sprite);
    found.ok_or_else(|| unknown("sprite", word, sprite_names().map(|(name, _)| name)) + " (a .png file will do too)")
}

/// The sprite that a species' name suggests, as in "arctic fox".
pub(super) fn sprite_named_in(name: &str, kind: Kind) -> Option<Sprite> {
    let name = name.to_lowercase();
    let fits = |default: Kind| kind == Kind::Agent || (default == Kind::Plant) == (kind == Kind::Plant);
    let contained = SPRITES.iter().find(|&&(_, word, default, _)| fits(default) && name.contains(word));
    contained.map(|&(sprite, ..)| sprite).or_else(|| {
        // Only the whole last word counts: neither an elephant nor an ant lion is an ant.
        let noun = name.rsplit(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty())?;
        ON_REQUEST.iter().find(|(_, words, _)| words.contains(&noun)).map(|&(sprite, ..)| sprite)
    })
}

/// The sprite for `kind` that is least used so far, so that species differ by shape.
pub(super) fn least_used_sprite(kind: Kind, taken: &[Option<Sprite>]) -> Sprite {
    let suitable = SPRITES.iter().filter(|&&(_, _, default, _)| default == kind).map(|&(sprite, ..)| sprite);
    suitable.min_by_key(|&sprite| taken.iter().filter(|&&held| held == Some(sprite)).count()).unwrap_or_default()
}

/// A sprite's natural colour, or a plain one if `earlier` species already use that sprite.
pub(super) fn default_colour(sprite: Sprite, earlier: usize) -> [u8; 3] {
    let natural = match (sprite as usize).checked_sub(SPRITES.len()) {
        Some(index) => ON_REQUEST[index].2,
        None => SPRITES[sprite as usize].3,
    };
    earlier.checked_sub(1).map_or(natural, |index| COLOURS[index % COLOURS.len()].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_list_the_sprites_in_order() {
        let listed = SPRITES.iter().map(|entry| entry.0).chain(ON_REQUEST.iter().map(|entry| entry.0));
        assert!(listed.map(|sprite| sprite as usize).eq(0..=Sprite::Arrow as usize));
    }

    #[test]
    fn a_short_name_counts_only_as_the_whole_last_word() {
        let guess = |name| sprite_named_in(name, Kind::Herbivore);
        assert_eq!(["elephant", "mammoth", "ant lion", "chipmunk"].map(guess), [None; 4]);
        let expected = [Sprite::Ant, Sprite::Moth, Sprite::Person, Sprite::Mouse].map(Some);
        assert_eq!(["Red Ants", "hawk_moth_2", "people", "house mouse"].map(guess), expected);
    }
}
