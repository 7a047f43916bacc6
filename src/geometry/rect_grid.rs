use super::buckets::sort_into_buckets;
use super::{FirstHit, Point, Rect, TOLERANCE};

/// Rectangles that never move, each listed in every cell that it touches.
#[derive(Clone, Debug)]
pub(crate) struct RectGrid {
    rects: Vec<Rect>,
    /// The ground that the cells cover. Whatever lies beyond counts to the outermost cells.
    extent: Rect,
    cell: f64,
    cells_per_unit: f64,
    columns: usize,
    rows: usize,
    starts: Vec<u32>,
    listed: Vec<u32>,
}

impl RectGrid {
    /// Indexes `rects` for questions about the ground inside `bounds`.
    pub fn new(rects: Vec<Rect>, bounds: Rect) -> Self {
        let extent = rects.iter().copied().reduce(Rect::union).unwrap_or_default().clipped_to(bounds).padded(1e-3);
        let wanted_cells = (2 * rects.len()).max(1) as f64;
        let cell = (extent.area() / wanted_cells).sqrt().max(extent.width().max(extent.height()) / wanted_cells);
        let mut grid = Self {
            rects,
            extent,
            cell,
            cells_per_unit: 0.0,
            columns: 1,
            rows: 1,
            starts: Vec::new(),
            listed: Vec::new(),
        };
        // Coarser cells keep a pile of huge rectangles from filling memory.
        let listings = loop {
            grid.cells_per_unit = 1.0 / grid.cell;
            grid.columns = (extent.width() / grid.cell) as usize + 1;
            grid.rows = (extent.height() / grid.cell) as usize + 1;
            let spans = grid.rects.iter().map(|&rect| grid.span(rect));
            let listings: usize = spans.map(|([x0, y0], [x1, y1])| (x1 - x0 + 1) * (y1 - y0 + 1)).sum();
            if listings <= 16 * grid.rects.len() + 1024 {
                break listings;
            }
            grid.cell *= 1.5;
        };
        let (mut starts, mut listed) = (Vec::new(), vec![0; listings]);
        let cells_of = |index: usize| {
            let (([x0, y0], [x1, y1]), columns) = (grid.span(grid.rects[index]), grid.columns);
            (y0..=y1).flat_map(move |y| y * columns + x0..=y * columns + x1)
        };
        sort_into_buckets(&mut starts, grid.columns * grid.rows, grid.rects.len(), cells_of, |index, at| {
            listed[at] = index as u32;
        });
        Self { starts, listed, ..grid }
    }

    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    pub fn extent(&self) -> Rect {
        self.extent
    }

    pub fn cell(&self) -> f64 {
        self.cell
    }

    /// The first and last cell that `area` touches.
    #[inline(always)]
    fn span(&self, area: Rect) -> ([usize; 2], [usize; 2]) {
        let cell_of = |point: Point| {
            let at = (point - self.extent.min) * self.cells_per_unit;
            [(at.x as u32 as usize).min(self.columns - 1), (at.y as u32 as usize).min(self.rows - 1)]
        };
        (cell_of(area.min), cell_of(area.max))
    }

    /// Visits every rectangle that touches `area`, with its index. It may visit others nearby, and some twice.
    #[inline(always)]
    pub fn near(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        if !self.extent.overlaps(area) {
            return;
        }
        let ([x0, y0], [x1, y1]) = self.span(area);
        for row in (y0..y1 + 1).map(|y| y * self.columns) {
            for &index in &self.listed[self.starts[row + x0] as usize..self.starts[row + x1 + 1] as usize] {
                visit(index as usize, self.rects[index as usize]);
            }
        }
    }

    /// The rectangles that overlap `area`, once each, in the order they were given.
    pub fn overlapping(&self, area: Rect) -> Vec<Rect> {
        let mut found = Vec::new();
        self.near(area, |index, rect| found.extend(rect.overlaps(area).then_some(index)));
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| self.rects[index]).collect()
    }

    /// Visits the rectangles that, once padded, have `point` strictly inside. They come padded.
    #[inline]
    pub fn covering(&self, point: Point, padding: f64, mut visit: impl FnMut(Rect)) {
        self.near(Rect::around(point, padding), |_, rect| {
            if rect.padded(padding).covers(point) {
                visit(rect.padded(padding));
            }
        });
    }

    #[inline]
    pub fn covers(&self, point: Point, padding: f64) -> bool {
        let mut covered = false;
        self.covering(point, padding, |_| covered = true);
        covered
    }

    /// Offers `hit` the padded rectangles along its line.
    #[inline]
    pub fn cast(&self, hit: &mut FirstHit, padding: f64) {
        if self.rects.is_empty() {
            return;
        }
        hit.search_along(
            || self.extent.padded(padding),
            2.0 * self.cell.max(padding),
            |stretch, hit| {
                self.near(stretch.padded(padding + TOLERANCE), |_, rect| hit.offer(rect.padded(padding)));
            },
        );
    }

    #[inline]
    pub fn is_clear(&self, from: Point, to: Point, padding: f64) -> bool {
        let mut hit = FirstHit::new(from, to);
        self.cast(&mut hit, padding);
        hit.rect.is_none()
    }
}
