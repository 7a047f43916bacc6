use std::ops::Range;

use super::{Point, Rect};
use crate::sort::sort_by_key;

/// The area that a round brush covers along a path. One point makes a disc.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Swath {
    pub path: Vec<Point>,
    pub radius: f64,
}

/// A run of cells in a grid: its row, and its columns.
type Run = (usize, Range<usize>);

impl Swath {
    fn legs(&self) -> impl Iterator<Item = [Point; 2]> {
        self.path.windows(2).map(|leg| [leg[0], leg[1]])
    }

    /// Points along the path, both ends included, at most `spacing` apart and not many more than that needs.
    pub fn dabs(&self, spacing: f64) -> impl Iterator<Item = Point> {
        let mut ahead = spacing;
        let inner = self.legs().flat_map(move |[from, to]| {
            let (length, first) = (from.distance(to), ahead);
            let count = ((length - first) / spacing + 1.0).max(0.0) as usize;
            ahead = first + count as f64 * spacing - length;
            (0..count).map(move |dab| from.towards(to, first + dab as f64 * spacing))
        });
        let last = self.path.iter().skip(1).next_back();
        self.path.first().copied().into_iter().chain(inner).chain(last.copied())
    }

    fn spacing(&self, cell: f64) -> f64 {
        (self.radius / 4.0).max(cell / 2.0)
    }

    /// The cells of a grid whose centres it covers or that its path crosses. Runs may overlap.
    pub fn runs(&self, cell: f64, [columns, rows]: [usize; 2]) -> impl Iterator<Item = Run> {
        let radius = self.radius / cell;
        self.dabs(self.spacing(cell)).flat_map(move |dab| {
            let Point { x, y } = dab / cell;
            let within = |middle: f64, half: f64, count: usize| {
                let [first, end] = [(middle - half).round(), (middle + half).round()].map(|at| at.max(0.0) as usize);
                first.min(count)..end.min(count)
            };
            let disc = within(y, radius, rows).map(move |row| {
                let height = row as f64 + 0.5 - y;
                (row, within(x, (radius * radius - height * height).max(0.0).sqrt(), columns))
            });
            let own = within(y.floor() + 0.5, 0.5, rows).map(move |row| (row, within(x.floor() + 0.5, 0.5, columns)));
            disc.chain(own).filter(|(_, run)| !run.is_empty())
        })
    }

    /// About how many cells [`Self::runs`] gives, counting each overlap.
    pub fn work(&self, cell: f64, [columns, rows]: [usize; 2]) -> f64 {
        let length: f64 = self.legs().map(|[from, to]| from.distance(to)).sum();
        let across = 2.0 * self.radius / cell + 1.0;
        (length / self.spacing(cell) + 2.0) * across.min(columns as f64) * across.min(rows as f64)
    }

    /// Its cells inside a world of this `size`, as few rectangles that do not overlap.
    pub fn rects(&self, cell: f64, size: Point) -> Vec<Rect> {
        let mut runs: Vec<Run> = self.runs(cell, [size.x, size.y].map(|side| (side / cell).ceil() as usize)).collect();
        sort_by_key(&mut runs, |(row, run)| (*row, run.start));
        runs.dedup_by(|(row, run), (earlier_row, earlier)| {
            let joins = row == earlier_row && run.start <= earlier.end;
            earlier.end = if joins { earlier.end.max(run.end) } else { earlier.end };
            joins
        });
        sort_by_key(&mut runs, |(row, run)| (run.start, run.end, *row));
        let blocks = runs.chunk_by(|above, below| above.1 == below.1 && above.0 + 1 == below.0);
        let rect = |block: &[Run]| Self::area_of(&block[0], cell).union(Self::area_of(&block[block.len() - 1], cell));
        blocks.map(|block| rect(block).clipped_to(Rect { min: Point::ZERO, max: size })).collect()
    }

    pub fn area_of((row, run): &Run, cell: f64) -> Rect {
        let corner = |column: usize, row: usize| Point::new(column as f64, row as f64) * cell;
        Rect { min: corner(run.start, *row), max: corner(run.end, row + 1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn its_rectangles_cover_once_what_is_near_the_path_and_nothing_that_is_far() {
        let world = Rect::new(0.0, 0.0, 203.0, 150.0);
        for seed in 0..30 {
            let mut random = Random::for_test(seed);
            let path = (0..1 + seed % 5).map(|_| random.point_in(world.padded(20.0))).collect();
            let swath = Swath { path, radius: random.between(3.0, 40.0) };
            let rects = swath.rects(2.0, world.max);
            assert!(rects.iter().all(|rect| rect.clipped_to(world) == *rect && rect.area() > 0.0));
            for at in (0..200).map(|_| random.point_in(world)) {
                let distance = swath.dabs(0.2).map(|dab| dab.distance(at)).fold(f64::MAX, f64::min);
                let covering = rects.iter().filter(|rect| rect.covers(at)).count();
                if (distance - swath.radius).abs() > 2.0 + swath.radius / 30.0 {
                    assert_eq!(covering, usize::from(distance < swath.radius), "seed {seed}, {at:?}");
                }
            }
        }
    }

    #[test]
    fn a_brush_smaller_than_a_cell_still_marks_its_cell() {
        let swath = Swath { path: vec![Point::new(11.0, 29.0)], radius: 0.1 };
        assert_eq!(swath.rects(10.0, Point::new(99.0, 99.0)), [Rect::new(10.0, 20.0, 10.0, 10.0)]);
    }
}
