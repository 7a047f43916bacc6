//! A new line's name and colour.

use super::lines::{Line, Lines};
use crate::organism::{Kind, Species};
use crate::random::StreamKey;

const BEGINNINGS: [&str; 32] = [
    "Al", "Bel", "Bry", "Cal", "Cor", "Dal", "Dor", "El", "Fen", "Fal", "Gal", "Hal", "Il", "Jun", "Kel", "Lor", "Lum",
    "Mar", "Mel", "Nor", "Ol", "Pel", "Quil", "Ros", "Sel", "Syl", "Tal", "Tor", "Ul", "Vel", "Wren", "Zar",
];
const MIDDLES: [&str; 10] = ["", "", "", "ar", "en", "id", "ov", "ith", "am", "or"];
const ENDINGS: [&str; 10] = ["a", "i", "ia", "is", "ix", "o", "on", "ara", "et", "um"];

/// Hunters are in warm colours and the rest in cool or pale ones, so that they can be told apart at a glance.
const WARM: [[u8; 3]; 7] =
    [[236, 56, 56], [255, 150, 30], [240, 70, 170], [170, 84, 44], [255, 140, 124], [168, 28, 72], [216, 96, 0]];
const COOL: [[u8; 3]; 13] = [
    [84, 170, 255],
    [255, 232, 96],
    [178, 128, 255],
    [72, 232, 208],
    [250, 250, 250],
    [64, 92, 232],
    [255, 196, 232],
    [0, 160, 168],
    [176, 224, 255],
    [124, 72, 196],
    [0, 214, 255],
    [226, 110, 255],
    [146, 158, 184],
];

/// A name that no other line has, and whose first two letters no living line shares.
pub(super) fn name(lines: &Lines, key: StreamKey) -> String {
    let mut random = key.stream();
    let mut drawn = || [&BEGINNINGS[..], &MIDDLES, &ENDINGS].map(|parts| parts[random.below(parts.len())]).concat();
    let is_like =
        |name: &str, line: &Line| *line.name == *name || line.ended.is_none() && line.name.starts_with(&name[..2]);
    let is_free = |name: &String| !lines.all.values().any(|line| is_like(name, line));
    (0..60).map(|_| drawn()).find(is_free).unwrap_or_else(|| format!("{} {}", drawn(), lines.last_id.0))
}

/// The colour that has been out of use for longest in its species, or else has the fewest animals.
pub(super) fn colour(lines: &Lines, index: u16, species: &Species) -> [u8; 3] {
    let usage = |colour: &[u8; 3]| {
        let wearers = lines.all.values().filter(|line| line.species == index && line.colour == *colour);
        wearers.fold((0, 0), |(living, latest), line| {
            (living + u64::from(line.population), line.ended.unwrap_or(u64::MAX).max(latest))
        })
    };
    let palette = if species.kind == Kind::Carnivore { &WARM[..] } else { &COOL };
    palette.iter().copied().min_by_key(usage).unwrap_or_default()
}
