//! Which cells are in walls, and how many open neighbours the others have.

use std::ops::Range;

use crate::navigation::Terrain;

/// For each cell in a `band` of rows: 0 in a wall, and otherwise the open cells among the nine round it and itself.
pub(super) fn openness(terrain: &Terrain, cell: f64, [columns, rows]: [usize; 2], band: Range<usize>) -> Vec<u8> {
    let wider = band.start.saturating_sub(1)..(band.end + 1).min(rows);
    let open = open_cells(terrain, cell, [columns, rows], wider.clone());
    let (mut counts, mut threes) = (Vec::with_capacity(open.len()), vec![0; columns + 2]);
    for y in band.map(|y| y - wider.start) {
        threes.fill(0);
        for row in open[y.saturating_sub(1) * columns..(y + 2).min(wider.len()) * columns].chunks(columns) {
            threes[1..].iter_mut().zip(row).for_each(|(sum, open)| *sum += open);
        }
        let own = &open[y * columns..][..columns];
        counts.extend(threes.windows(3).zip(own).map(|(threes, own)| own * (threes[0] + threes[1] + threes[2])));
    }
    counts
}

/// 1 where a cell's centre is in no wall. A wall holds its left and top sides but not the others, so that
/// walls that abut leave no seam. One sweep down the rows takes them all, however they overlap.
fn open_cells(terrain: &Terrain, cell: f64, [columns, rows]: [usize; 2], band: Range<usize>) -> Vec<u8> {
    let size = terrain.bounds().max;
    let first_from = |side: f64, edge: f64, count: usize| match side {
        // The last cell's centre may lie past the world's edge.
        _ if side >= edge => count,
        _ => ((side / cell - 0.5).ceil() as usize).min(count),
    };
    let mut sides: Vec<(usize, [usize; 2], i32)> = Vec::new();
    for wall in terrain.obstacles() {
        let across = [wall.min.x, wall.max.x].map(|x| first_from(x, size.x, columns));
        sides.extend(
            [(wall.min.y, 1), (wall.max.y, -1)].map(|(y, change)| (first_from(y, size.y, rows), across, change)),
        );
    }
    sides.sort_unstable();
    let (mut sides, mut changes) = (sides.into_iter().peekable(), vec![0; columns + 1]);
    let mut open = Vec::with_capacity(columns * band.len());
    for y in band {
        while let Some((_, [left, right], change)) = sides.next_if(|side| side.0 <= y) {
            changes[left] += change;
            changes[right] -= change;
        }
        let mut walls = 0;
        open.extend(changes[..columns].iter().map(|change| {
            walls += change;
            u8::from(walls == 0)
        }));
    }
    open
}
