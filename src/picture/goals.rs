use super::draw_list::{DrawList, Rgb, SHADOW, UP, WHITE, mix, tint};
use super::sprites;
use crate::tooling::Species;
use crate::{Organism, Point};

/// More would hide the world.
const MAX_FLAGS: usize = 300;

#[derive(Clone, Copy)]
pub(super) struct Flag {
    at: Point,
    colour: Rgb,
    radius: f64,
}

/// From the top down, and one for each place.
pub(super) fn flags(animals: &[Organism], all: &[Species]) -> Vec<Flag> {
    let mut goals = Vec::from_iter(animals.iter().filter_map(|animal| Some((animal.goal()?, animal.species_index()))));
    goals.sort_unstable_by(|a, b| a.0.transposed().order(b.0.transposed()).then(a.1.cmp(&b.1)));
    goals.dedup_by_key(|&mut (at, _)| at);
    let flag = |&(at, species): &(Point, usize)| {
        let species = &all[species];
        Flag { at, colour: mix(species.colour, WHITE, 0.45), radius: species.numbers.radius }
    };
    goals.iter().filter(|_| goals.len() <= MAX_FLAGS).map(flag).collect()
}

pub(super) fn draw(list: &mut DrawList, flags: &[Flag]) {
    for &Flag { at, colour, radius } in flags {
        let size = radius.max(list.units(5.0));
        list.sprite(sprites::DISC, at, UP, 1.3 * size, tint(SHADOW, 0.22));
        list.sprite(sprites::RING, at, UP, 1.6 * size, tint(colour, 0.85));
        let (top, tip) = (at + UP * (3.1 * size), at + Point::new(1.9, -2.45) * size);
        // The pennant is a fan of lines from the pole to its tip.
        for (tint, width) in [(tint(SHADOW, 0.5), 0.36), (tint([232, 74, 62], 1.0), 0.24)] {
            (0..=8).for_each(|line| list.line(top - UP * (0.16 * size * f64::from(line)), tip, width * size, tint));
        }
        list.line(at, top + UP * (0.2 * size), 0.24 * size, tint([244, 238, 224], 1.0));
    }
}
