//! A quick test that an area is far from every rectangle, as most are among scattered rocks.

use super::cell_scale::CellScale;
use super::{Point, Rect};

const CELLS_PER_RECTANGLE: f64 = 128.0;
/// With more rectangles, or more of the area covered, it would cost more than it saves.
const MAX_RECTANGLES: usize = 50_000;
const MAX_COVER: f64 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct EmptySpace {
    scale: CellScale,
    columns: usize,
    /// For each cell: the side, in cells, of the largest square with it at the top left that no rectangle touches.
    sides: Vec<u8>,
}

impl EmptySpace {
    pub fn among(rects: &[Rect], bounds: Rect) -> Option<Self> {
        let cover: f64 = rects.iter().map(|rect| rect.clipped_to(bounds).area()).sum();
        if !(1..=MAX_RECTANGLES).contains(&rects.len()) || cover > MAX_COVER * bounds.area() {
            return None;
        }
        let cells = CELLS_PER_RECTANGLE * rects.len() as f64;
        let cell = (bounds.area() / cells).sqrt().max(bounds.width().max(bounds.height()) / cells);
        let scale = CellScale::new(bounds, Point::new(cell, cell));
        // Beyond the last column and row, all is open.
        let [columns, rows] = scale.counts().map(|count| count + 1);
        let mut sides = vec![u8::MAX; columns * rows];
        for ([x0, y0], [x1, y1]) in rects.iter().map(|&rect| scale.span(rect)) {
            (y0..=y1).for_each(|y| sides[y * columns + x0..=y * columns + x1].fill(0));
        }
        for y in (0..rows - 1).rev() {
            let (row, below) = sides[y * columns..].split_at_mut(columns);
            let mut right = u8::MAX;
            for (side, below) in row.iter_mut().zip(below[..columns].windows(2)).rev() {
                right = (*side).min(right.min(below[0].min(below[1])).saturating_add(1));
                *side = right;
            }
        }
        Some(Self { scale, columns, sides })
    }

    /// True only if no rectangle touches `area`. It can give false negatives.
    #[inline(always)]
    pub fn includes(&self, area: Rect) -> bool {
        let ([x0, y0], [x1, y1]) = self.scale.span(area);
        x1.wrapping_sub(x0).max(y1.wrapping_sub(y0)) < self.sides[y0 * self.columns + x0].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn includes_most_open_areas_and_none_that_a_rectangle_touches() {
        let (mut random, bounds) = (Random::for_test(1), Rect::new(0.0, 0.0, 3000.0, 1000.0));
        let mut somewhere = |longest: f64| {
            let at = random.point_in(bounds.padded(50.0));
            Rect::new(at.x, at.y, random.between(0.0, longest), random.between(0.0, longest))
        };
        let rocks = Vec::from_iter((0..60).map(|_| somewhere(40.0)));
        let ground = EmptySpace::among(&rocks, bounds).unwrap();
        let areas = (0..4000).map(|at| somewhere(if at % 4 == 0 { 400.0 } else { 40.0 }));
        let (blocked, open): (Vec<_>, Vec<_>) = areas.partition(|area| rocks.iter().any(|rock| rock.overlaps(*area)));
        assert!(blocked.len() > 500 && !blocked.into_iter().any(|area| ground.includes(area)));
        assert!(open.iter().filter(|&&area| ground.includes(area)).count() > open.len() * 2 / 3);
    }
}
