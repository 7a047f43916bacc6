//! Finding free ground, for growing, being born and being placed.

use crate::geometry::Square;
use crate::navigation::Terrain;
use crate::organism::{Handle, Layer, Snapshot};
use crate::random::Random;
use crate::simulation::step::Step;

/// The terrain and the solid bodies as they stand now.
pub(crate) struct FreeSpace<'a> {
    pub terrain: &'a Terrain,
    pub snapshot: &'a Snapshot,
    /// The steps that animals have taken since the snapshot, if any, and the longest of them.
    steps: &'a [Step],
    longest_step: f64,
}

impl<'a> FreeSpace<'a> {
    pub fn between_ticks(terrain: &'a Terrain, snapshot: &'a Snapshot) -> Self {
        Self::after_steps(terrain, snapshot, &[], 0.0)
    }

    pub fn after_steps(terrain: &'a Terrain, snapshot: &'a Snapshot, steps: &'a [Step], longest_step: f64) -> Self {
        Self { terrain, snapshot, steps, longest_step }
    }

    /// Whether `square` is clear of everything but the body `except`.
    pub fn is_vacant(&self, square: Square, except: Option<Handle>) -> bool {
        let mut vacant = self.terrain.fits(square.centre, square.radius);
        for (layer, steps, slack) in [(Layer::Plants, &[][..], 0.0), (Layer::Animals, self.steps, self.longest_step)] {
            if vacant {
                self.snapshot.grid(layer).near(square.rect().padded(slack), |body| {
                    let centre = || steps.get(body.tag.slot as usize).map_or(body.square.centre, |step| step.to);
                    vacant &= body.square.gap(square) > slack
                        || !Square { centre: centre(), ..body.square }.overlaps(square)
                        || except.is_some_and(|except| (except.layer, except.slot) == (layer, body.tag.slot));
                });
            }
        }
        vacant
    }
}

/// `square`, and then squares of its size ever further from it.
pub(crate) fn places_round(square: Square, mut random: Random) -> impl Iterator<Item = Square> {
    const TRIES: u32 = 400;
    (0..TRIES).map(move |tries| Square {
        centre: square.centre + random.direction() * (f64::from(tries) * square.radius / 4.0),
        ..square
    })
}
