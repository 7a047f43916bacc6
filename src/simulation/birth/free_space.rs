//! Finding free ground, for growing, being born and being placed.

use crate::geometry::{Point, Square};
use crate::navigation::Occupant;
use crate::organism::{Handle, Snapshot, Species};
use crate::random::Random;
use crate::simulation::land::Land;
use crate::simulation::step::Step;

/// The land and the solid bodies as they stand now.
pub(crate) struct FreeSpace<'a> {
    pub land: &'a Land,
    pub snapshot: &'a Snapshot,
    /// The steps that animals have taken since the snapshot, if any, and the longest of them.
    steps: &'a [Step],
    longest_step: f64,
}

impl<'a> FreeSpace<'a> {
    pub fn between_ticks(land: &'a Land, snapshot: &'a Snapshot) -> Self {
        Self::after_steps(land, snapshot, &[], 0.0)
    }

    pub fn after_steps(land: &'a Land, snapshot: &'a Snapshot, steps: &'a [Step], longest_step: f64) -> Self {
        Self { land, snapshot, steps, longest_step }
    }

    /// Whether one of `species` fits in `square`, ignoring the body `except`.
    pub fn has_room_for(&self, species: &Species, square: Square, except: Option<Handle>) -> bool {
        self.has_room_without(species, square, |body| {
            except.is_some_and(|except| (except.layer as u8, except.slot) == (body.layer, body.slot))
        })
    }

    /// The chance is the ground's fertility.
    pub fn takes_root(&self, plant: &Species, at: Point, random: &mut Random) -> bool {
        let fertility = self.land.fertility_for(plant, at);
        fertility >= 1.0 || random.fraction() < fertility
    }

    pub fn has_room_without(&self, species: &Species, square: Square, is_ignored: impl Fn(Occupant) -> bool) -> bool {
        let (topology, mut vacant) = (self.snapshot.topology(), self.land.has_place_for(species, square));
        let square = Square { centre: topology.wrap(square.centre), ..square };
        for (grid, steps, slack) in [(0, &[][..], 0.0), (1, self.steps, self.longest_step)] {
            if !vacant || !species.is_solid {
                break;
            }
            for square in topology.shifts(square.rect().padded(slack)).map(|shift| square.shifted(shift)) {
                self.snapshot.solid_grids()[grid].near(square.rect().padded(slack), |body| {
                    let stepped = |step: &Step| step.to + self.snapshot.shift_of(body);
                    let centre = || steps.get(body.tag.slot as usize).map_or(body.square.centre, stepped);
                    vacant &= body.square.gap(square) > slack
                        || !Square { centre: centre(), ..body.square }.overlaps(square)
                        || is_ignored(body.tag);
                });
            }
        }
        vacant
    }
}

/// `square`, and then squares of its size ever further from it.
pub(crate) fn places_around(square: Square, mut random: Random) -> impl Iterator<Item = Square> {
    const TRIES: u32 = 400;
    (0..TRIES).map(move |tries| Square {
        centre: square.centre + random.direction() * (f64::from(tries) * square.radius / 4.0),
        ..square
    })
}
