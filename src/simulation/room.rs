//! Finding free ground, for growing, being born and being placed.

use crate::geometry::{Square, SquareGrid};
use crate::navigation::{Occupant, Terrain};
use crate::organism::{Body, Layer};
use crate::random::Random;

/// The terrain and the solid bodies as they stand now.
pub(super) struct Room<'a> {
    pub terrain: &'a Terrain,
    pub bodies: [&'a [Body]; 2],
    pub grids: &'a [SquareGrid<Occupant>; 3],
    /// How far an animal may be from where the grid has it.
    pub slack: f64,
}

impl Room<'_> {
    /// Whether `square` is clear of everything but the body `except`.
    pub fn is_vacant(&self, square: Square, except: Option<&Body>) -> bool {
        let mut vacant = self.terrain.fits(square.centre, square.radius);
        for (layer, slack) in [(Layer::Plants as usize, 0.0), (Layer::Animals as usize, self.slack)] {
            if vacant {
                self.grids[layer].near(square.rect().padded(slack), |entry| {
                    let body = &self.bodies[layer][entry.tag.slot as usize];
                    vacant &= entry.square.gap(square) > slack
                        || !body.square().overlaps(square)
                        || except.is_some_and(|except| except.id == body.id);
                });
            }
        }
        vacant
    }
}

/// `square`, and then squares of its size ever further from it.
pub(super) fn places_round(square: Square, mut random: Random) -> impl Iterator<Item = Square> {
    const TRIES: u32 = 400;
    (0..TRIES).map(move |tries| Square {
        centre: square.centre + random.direction() * (f64::from(tries) * square.radius / 4.0),
        ..square
    })
}

impl super::Simulation {
    pub(super) fn with_room<Answer>(&self, slack: f64, look: impl FnOnce(&Room) -> Answer) -> Answer {
        let (plants, animals) = (self.store.bodies(Layer::Plants), self.store.bodies(Layer::Animals));
        look(&Room { terrain: &self.terrain, bodies: [&plants, &animals], grids: &self.store.grids, slack })
    }
}
