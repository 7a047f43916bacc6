//! Finding free ground, for growing, being born and being placed.

use rustc_hash::FxHashMap;

use crate::behaviour::{Body, Layer};
use crate::geometry::{Point, Square, SquareGrid};
use crate::navigation::{Occupant, Terrain};

/// A body that is due another size.
pub(super) struct Growth {
    pub layer: Layer,
    pub slot: usize,
    pub radius: f64,
}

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

/// Ground that has been promised but is in no grid yet.
#[derive(Default)]
pub(super) struct Bookings {
    /// By size, so that neither giants nor specks make the others slow.
    tiers: Vec<Tier>,
}

struct Tier {
    /// No square here has a larger radius, or one under a quarter of it.
    widest: f64,
    /// Each cell's latest square; each square names the one before it in its cell.
    latest: FxHashMap<[i32; 2], u32>,
    squares: Vec<(Square, Option<u32>)>,
}

impl Tier {
    fn cell(&self, point: Point) -> [i32; 2] {
        [point.x, point.y].map(|coordinate| (coordinate / (4.0 * self.widest)) as i32)
    }

    fn overlaps(&self, square: Square) -> bool {
        let area = square.region(self.widest);
        let ([x0, y0], [x1, y1]) = (self.cell(area.min), self.cell(area.max));
        if f64::from(x1 - x0 + 1) * f64::from(y1 - y0 + 1) > self.squares.len() as f64 {
            return self.squares.iter().any(|(held, _)| held.overlaps(square));
        }
        let cells = (y0..=y1).flat_map(|y| (x0..=x1).map(move |x| [x, y]));
        let chain =
            |cell| std::iter::successors(self.latest.get(&cell).copied(), |&index| self.squares[index as usize].1);
        cells.flat_map(chain).any(|index| self.squares[index as usize].0.overlaps(square))
    }
}

impl Bookings {
    /// Books `square` unless it overlaps an earlier booking.
    pub fn try_book(&mut self, square: Square) -> bool {
        if self.tiers.iter().any(|tier| tier.overlaps(square)) {
            return false;
        }
        let suits = |tier: &Tier| (tier.widest / 4.0..=tier.widest).contains(&square.radius);
        let index = self.tiers.iter().position(suits).unwrap_or_else(|| {
            self.tiers.push(Tier { widest: 1.5 * square.radius, latest: FxHashMap::default(), squares: Vec::new() });
            self.tiers.len() - 1
        });
        let tier = &mut self.tiers[index];
        let cell = tier.cell(square.centre);
        let before = tier.latest.insert(cell, tier.squares.len() as u32);
        tier.squares.push((square, before));
        true
    }
}

impl super::Simulation {
    pub(super) fn with_room<Answer>(&self, slack: f64, look: impl FnOnce(&Room) -> Answer) -> Answer {
        let (plants, animals) = (self.store.bodies(Layer::Plants), self.store.bodies(Layer::Animals));
        look(&Room { terrain: &self.terrain, bodies: [&plants, &animals], grids: &self.store.grids, slack })
    }
}
