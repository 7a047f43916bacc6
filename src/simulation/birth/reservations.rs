use rustc_hash::FxHashMap;

use crate::geometry::{Point, Square, Topology};
use crate::navigation::Terrain;
use crate::organism::Species;

/// Space taken by bodies that are not in the snapshot yet.
pub(crate) struct Reservations {
    topology: Topology,
    /// A spatial hash for each size class, so that mixed sizes stay fast.
    tiers: Vec<Tier>,
}

struct Tier {
    /// No square here has a larger radius, or one under a quarter of it.
    widest: f64,
    /// The head of each cell's linked list in `squares`.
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
        cells.flat_map(|cell| self.in_cell(cell)).any(|index| self.squares[index].0.overlaps(square))
    }

    fn in_cell(&self, cell: [i32; 2]) -> impl Iterator<Item = usize> {
        let chain = std::iter::successors(self.latest.get(&cell).copied(), |&index| self.squares[index as usize].1);
        chain.map(|index| index as usize)
    }
}

impl Reservations {
    pub fn on(terrain: &Terrain) -> Self {
        Self { topology: *terrain.topology(), tiers: Vec::new() }
    }

    fn overlaps(&self, square: Square) -> bool {
        let mut tiers = self.tiers.iter();
        tiers.any(|tier| {
            self.topology.shifts(square.region(tier.widest)).any(|shift| tier.overlaps(square.shifted(shift)))
        })
    }

    /// Reserves `square` unless it overlaps an earlier one. A body that is not solid needs no ground of its own.
    pub fn try_reserve_for(&mut self, species: &Species, square: Square) -> bool {
        !species.is_solid || self.try_reserve(square)
    }

    fn try_reserve(&mut self, square: Square) -> bool {
        let square = Square { centre: self.topology.wrap(square.centre), ..square };
        if self.overlaps(square) {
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
