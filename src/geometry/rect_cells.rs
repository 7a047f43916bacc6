//! A uniform grid of rectangles, each listed in every cell that it touches.

use std::cmp::Reverse;

use super::buckets::sort_into_buckets;
use super::cell_scale::CellScale;
use super::{Point, Rect};
use crate::sort::sort_by_key;

/// A cell that lists more than this is crowded.
const CROWDED: u32 = 24;
/// Fewer listings than this, in crowded cells that adjoin, are not worth cells of their own.
const MIN_CLUSTER: u32 = 64;

#[derive(Clone, Debug)]
pub(super) struct RectCells {
    /// The area that the cells cover. Anything beyond belongs to the outermost cells.
    extent: Rect,
    cell: f64,
    scale: CellScale,
    columns: usize,
    rows: usize,
    starts: Vec<u32>,
    listed: Vec<u32>,
}

impl RectCells {
    /// `members` are indices into `rects`.
    pub fn new(rects: &[Rect], members: &[u32], bounds: Rect) -> Self {
        let own = || members.iter().map(|&index| rects[index as usize]);
        let extent = own().reduce(Rect::union).unwrap_or_default().clipped_to(bounds).padded(1e-3);
        let wanted_cells = (2 * members.len()).max(1) as f64;
        let cell = (extent.area() / wanted_cells).sqrt().max(extent.width().max(extent.height()) / wanted_cells);
        let scale = CellScale::default();
        let mut grid = Self { extent, cell, scale, columns: 1, rows: 1, starts: Vec::new(), listed: Vec::new() };
        // Coarser cells keep a pile of huge rectangles from filling memory.
        let listings = loop {
            grid.scale = CellScale::new(extent, Point::new(grid.cell, grid.cell));
            [grid.columns, grid.rows] = grid.scale.counts();
            let cells = |([x0, y0], [x1, y1]): ([usize; 2], [usize; 2])| ((x1 - x0 + 1) * (y1 - y0 + 1)) as u64;
            let listings: u64 = own().map(|rect| cells(grid.scale.span(rect))).sum();
            if listings <= 16 * members.len() as u64 + 1024 {
                break listings as usize;
            }
            grid.cell *= 1.5;
        };
        let (mut starts, mut listed) = (Vec::new(), vec![0; listings]);
        let cells_of = |member: usize| {
            let (([x0, y0], [x1, y1]), columns) = (grid.scale.span(rects[members[member] as usize]), grid.columns);
            (y0..=y1).flat_map(move |y| y * columns + x0..=y * columns + x1)
        };
        sort_into_buckets(&mut starts, grid.columns * grid.rows, members.len(), cells_of, |member, at| {
            listed[at] = members[member];
        });
        Self { starts, listed, ..grid }
    }

    #[inline]
    pub fn extent(&self) -> Rect {
        self.extent
    }

    #[inline]
    pub fn cell(&self) -> f64 {
        self.cell
    }

    /// Visits the index of every rectangle that touches `area`. It may visit others nearby, and some twice.
    #[inline(always)]
    pub fn near(&self, area: Rect, mut visit: impl FnMut(usize)) {
        if !self.extent.overlaps(area) {
            return;
        }
        let ([x0, y0], [x1, y1]) = self.scale.span(area);
        for row in (y0..y1 + 1).map(|y| y * self.columns) {
            for &index in &self.listed[self.starts[row + x0] as usize..self.starts[row + x1 + 1] as usize] {
                visit(index as usize);
            }
        }
    }

    /// The bounding box of each small cluster of crowded cells, the fullest first.
    pub fn crowded_areas(&self) -> Vec<Rect> {
        let count = |cell: usize| self.starts[cell + 1] - self.starts[cell];
        let mut is_left = Vec::from_iter((0..self.columns * self.rows).map(|cell| count(cell) > CROWDED));
        let mut areas = Vec::new();
        for first in 0..is_left.len() {
            let (mut waiting, mut listings, mut area) = (Vec::new(), 0, None::<Rect>);
            waiting.extend(std::mem::take(&mut is_left[first]).then_some(first));
            while let Some(cell) = waiting.pop() {
                let (x, y) = (cell % self.columns, cell / self.columns);
                let middle = self.extent.min + Point::new(x as f64 + 0.5, y as f64 + 0.5) * self.cell;
                let around = Rect::around(middle, 1.49 * self.cell);
                (listings, area) = (listings + count(cell), Some(area.unwrap_or(around).union(around)));
                let ([x0, y0], [x1, y1]) = self.scale.span(around);
                let neighbours = (y0..=y1).flat_map(|y| y * self.columns + x0..=y * self.columns + x1);
                waiting.extend(neighbours.filter(|&other| std::mem::take(&mut is_left[other])));
            }
            let is_cluster =
                |area: &Rect| listings >= MIN_CLUSTER && 4.0 * area.clipped_to(self.extent).area() < self.extent.area();
            areas.extend(area.filter(is_cluster).map(|area| (listings, area)));
        }
        sort_by_key(&mut areas, |&(listings, _)| Reverse(listings));
        areas.into_iter().map(|(_, area)| area).collect()
    }
}
