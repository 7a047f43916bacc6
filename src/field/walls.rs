//! Which cells' centres are in walls, and which lines from one centre to the next cross a wall.

use std::ops::Range;

use crate::geometry::{Point, Rect};
use crate::navigation::Terrain;

/// In cells. Centres are moved this far right and down, so that none is on a wall's side, and walls that abut leave no
/// seam whatever their rounding.
const SHIFT: f64 = 1e-6;

/// A line from each centre: how many columns and rows it goes, and by how many [`SHIFT`]s it is moved.
type Probe = ([isize; 2], [f64; 2]);

/// Each sets one bit. A diagonal is tried on both sides, so that it passes one wall's corner but not between two.
const PROBES: [Probe; 7] = [
    ([0, 0], [1.0, 1.0]),
    ([1, 0], [1.0, 1.0]),
    ([0, 1], [1.0, 1.0]),
    ([1, 1], [2.0, 1.0]),
    ([1, 1], [1.0, 2.0]),
    ([-1, 1], [1.0, 1.0]),
    ([-1, 1], [-1.0, -1.0]),
];

/// The bit of a cell whose centre is in a wall.
pub(super) const IN_WALL: u8 = 1;
/// The neighbours to the right and below, each with the bits that are all set if a wall is in the way.
pub(super) const LINKS: [([isize; 2], u8); 4] =
    [([1, 0], 0b10), ([0, 1], 0b100), ([1, 1], 0b1_1000), ([-1, 1], 0b110_0000)];

/// The [`PROBES`] that hit a wall, as bits, for each cell in a `band` of rows. It is a scanline sweep, so overlapping
/// walls cost no more than separate ones.
pub(super) fn walls_met(terrain: &Terrain, cell: f64, [columns, rows]: [usize; 2], band: Range<usize>) -> Vec<u8> {
    let size = terrain.bounds().max;
    // The last cell's centre may lie past the world's edge, so a wall that reaches the edge goes on.
    let along = |side: f64, edge: f64, count: usize| if side >= edge { count as f64 + 1.0 } else { side / cell - 0.5 };
    let in_cells = |corner: Point| Point::new(along(corner.x, size.x, columns), along(corner.y, size.y, rows));
    let walls = terrain.obstacles().iter().map(|wall| Rect { min: in_cells(wall.min), max: in_cells(wall.max) });
    let walls =
        Vec::from_iter(walls.filter(|it| it.max.y > band.start as f64 - 1.0 && it.min.y < band.end as f64 + 1.0));
    let mut met = vec![0; columns * band.len()];
    for (bit, probe) in PROBES.into_iter().enumerate() {
        let mut sides: Vec<(usize, [usize; 2], i32)> = Vec::new();
        for (down, across) in walls.iter().flat_map(|&wall| starts_that_meet(wall, probe)) {
            let ([top, bottom], across) = (down.map(|y| y as usize), across.map(|x| (x as usize).min(columns)));
            if top < bottom && across[0] < across[1] {
                sides.extend([(top, across, 1), (bottom, across, -1)]);
            }
        }
        sides.sort_unstable_by_key(|side| side.0);
        let (mut sides, mut changes, mut blocks) = (sides.into_iter().peekable(), vec![0; columns + 1], 0);
        for (y, row) in band.clone().zip(met.chunks_mut(columns)) {
            while let Some((_, [left, right], change)) = sides.next_if(|side| side.0 <= y) {
                changes[left] += change;
                changes[right] -= change;
                blocks += change;
            }
            let mut depth = 0;
            for (met, change) in row.iter_mut().zip(&changes).take(if blocks > 0 { columns } else { 0 }) {
                depth += change;
                *met |= u8::from(depth > 0) << bit;
            }
        }
    }
    met
}

/// The blocks of cells from which a probe meets `wall`, as their rows and their columns, each from the first to one
/// past the last. The wall is measured in cells, from the first centre.
fn starts_that_meet(wall: Rect, ([across, down], shift): Probe) -> [([f64; 2], [f64; 2]); 3] {
    let [min, max] = [wall.min, wall.max].map(|corner| corner - Point::from(shift) * SHIFT);
    // The columns from which the probe is in the wall somewhere between these two shares of its length.
    let columns = |shares: [f64; 2]| {
        let [one, other] = shares.map(|share| share * across as f64);
        [min.x - one.max(other), max.x - one.min(other)].map(|x| x.floor() + 1.0)
    };
    let (above, last, whole) = (min.y.floor(), max.y.floor(), [0.0, 1.0]);
    if down == 0 {
        return [([above + 1.0, last + 1.0], columns(whole)), Default::default(), Default::default()];
    }
    let row = |y: f64| ([y, y + 1.0], columns([(min.y - y).max(0.0), (max.y - y).min(1.0)]));
    [row(above), ([above + 1.0, last], columns(whole)), row(last)]
}
