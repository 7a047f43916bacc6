//! The slope at a cell, from the neighbours that it can reach.

use super::openness::Neighbourhood;
use crate::geometry::Point;

/// A relative difference below this is rounding error.
const FLAT: f64 = 1e-12;

/// The gradient per cell. In the open this is Sobel's operator. Beside a wall or an edge it takes one-sided
/// differences, so that an even ramp has the same slope everywhere. `gaps` are the distances in cells to the previous
/// and the next centre, by axis.
#[inline]
pub(super) fn slope(around: &Neighbourhood, gaps: [[f64; 2]; 2]) -> Point {
    let column = |x: usize| [around[0][x], around[1][x], around[2][x]];
    match [along(around, gaps[0]), along(&[column(0), column(1), column(2)], gaps[1])] {
        [Some(x), Some(y)] => Point::new(x, y),
        known => by_corners(around, known),
    }
}

#[inline]
fn rise(from: f64, to: f64) -> f64 {
    if (to - from).abs() > FLAT * to.abs() { to - from } else { 0.0 }
}

/// The mean slope of those of the three lines that have two values, with the middle one counted twice.
#[inline]
fn along(lines: &Neighbourhood, [back, ahead]: [f64; 2]) -> Option<f64> {
    // The first value, the last, and their distance in cells.
    let ends = |line: [Option<f64>; 3]| match line {
        [Some(first), _, Some(last)] => [first, last, back + ahead],
        [Some(first), Some(last), None] => [first, last, back],
        [None, Some(first), Some(last)] => [first, last, ahead],
        _ => [0.0; 3],
    };
    let (before, own, after) = (ends(lines[0]), ends(lines[1]), ends(lines[2]));
    let sum = |part: usize| before[part] + after[part] + 2.0 * own[part];
    (sum(2) > 0.0).then(|| rise(sum(0), sum(1)) / sum(2))
}

/// In a diagonal passage, an axis may have no two cells in line. The difference to each corner that the `known` axis
/// does not explain is then assigned to the other axis, or shared if neither is known.
#[cold]
fn by_corners(around: &Neighbourhood, known: [Option<f64>; 2]) -> Point {
    let (own, so_far) = (around[1][1].unwrap_or(0.0), Point::from(known.map(|slope| slope.unwrap_or(0.0))));
    let (mut sum, mut count) = (Point::ZERO, 0);
    for [x, y] in [[0, 0], [2, 2], [0, 2], [2, 0]] {
        if let Some(value) = around[y][x] {
            let way = Point::new(x as f64 - 1.0, y as f64 - 1.0);
            sum += way * rise(own + so_far.dot(way), value);
            count += known.iter().filter(|slope| slope.is_none()).count();
        }
    }
    let mean = sum / count.max(1) as f64;
    Point::new(known[0].unwrap_or(mean.x), known[1].unwrap_or(mean.y))
}
