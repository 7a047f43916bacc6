use super::empty_space::EmptySpace;
use super::rect_cells::RectCells;
use super::{FirstHit, Point, Rect, TOLERANCE};

/// How deeply clusters may nest.
const MAX_DEPTH: usize = 3;
/// Kept small because every query visits each part.
const MAX_PARTS: usize = 24;

/// A spatial index of static rectangles.
#[derive(Clone, Debug)]
pub(crate) struct RectGrid {
    rects: Vec<Rect>,
    extent: Rect,
    /// Usually one. No cell size suits both a dense cluster and the sparse area round it, so each cluster has its own.
    parts: Vec<RectCells>,
    empty_space: Option<EmptySpace>,
}

impl RectGrid {
    /// Indexes `rects` for queries inside `bounds`.
    pub fn new(rects: Vec<Rect>, bounds: Rect) -> Self {
        let (mut parts, mut waiting) = (Vec::new(), vec![(Vec::from_iter(0..rects.len() as u32), 0)]);
        while let Some((mut members, depth)) = waiting.pop() {
            let cells = RectCells::new(&rects, &members, bounds);
            let room = if depth < MAX_DEPTH { MAX_PARTS.saturating_sub(parts.len() + waiting.len() + 1) } else { 0 };
            let (count, mut clusters) = (members.len(), Vec::new());
            for area in cells.crowded_areas().into_iter().take(room) {
                let is_inside = |&mut at: &mut u32| {
                    [rects[at as usize].min, rects[at as usize].max].iter().all(|&it| area.admits(it))
                };
                clusters.push(Vec::from_iter(members.extract_if(.., is_inside)));
            }
            clusters.retain(|cluster| !cluster.is_empty());
            if members.len() == count {
                parts.extend((count > 0).then_some(cells));
            } else {
                waiting.extend(clusters.into_iter().chain([members]).map(|members| (members, depth + 1)));
            }
        }
        let extent = parts.iter().map(RectCells::extent).reduce(Rect::union).unwrap_or_default();
        Self { rects, extent, parts, empty_space: None }
    }

    /// The same, optimised for many queries of small areas.
    pub fn for_walking(rects: Vec<Rect>, bounds: Rect) -> Self {
        Self { empty_space: EmptySpace::among(&rects, bounds), ..Self::new(rects, bounds) }
    }

    /// A quick test that nothing touches `area`. It can give false negatives.
    #[inline(always)]
    pub fn is_surely_open(&self, area: Rect) -> bool {
        if let Some(open) = &self.empty_space { open.includes(area) } else { self.parts.is_empty() }
    }

    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    pub fn extent(&self) -> Rect {
        self.extent
    }

    /// The area that each part covers, and the side of its cells.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = (Rect, f64)> {
        self.parts.iter().map(|part| (part.extent(), part.cell()))
    }

    /// Visits every rectangle that touches `area`, with its index. It may visit others nearby, and some twice.
    #[inline(always)]
    pub fn near(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        for part in &self.parts {
            part.near(area, |index| visit(index, self.rects[index]));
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
        if self.is_surely_open(Rect::around(point, padding)) {
            return;
        }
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
    #[inline(always)]
    pub fn cast(&self, hit: &mut FirstHit, padding: f64) {
        if !self.is_surely_open(hit.span().padded(padding)) {
            self.cast_along(hit, padding);
        }
    }

    #[inline(never)]
    fn cast_along(&self, hit: &mut FirstHit, padding: f64) {
        for part in &self.parts {
            hit.search_along(
                || part.extent().padded(padding),
                2.0 * part.cell().max(padding),
                |stretch, hit| {
                    part.near(stretch.padded(padding + TOLERANCE), |index| {
                        hit.offer(self.rects[index].padded(padding))
                    });
                },
            );
        }
    }

    #[inline]
    pub fn is_clear(&self, from: Point, to: Point, padding: f64) -> bool {
        let mut hit = FirstHit::new(from, to);
        self.cast(&mut hit, padding);
        hit.rect.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::StreamKey;

    #[test]
    fn dense_clusters_get_small_cells_and_every_rectangle_is_still_found() {
        let mut random = StreamKey::FIXED.stream();
        let mut scattered = |count, corner: f64, side: f64| {
            let mut at = || corner + side * random.fraction();
            Vec::from_iter((0..count).map(|_| Rect::new(at(), at(), 5.0, 5.0)))
        };
        let rects = [scattered(900, 0.0, 1000.0), scattered(50, 0.0, 1e6), scattered(900, 7e5, 1000.0)].concat();
        let grid = RectGrid::for_walking(rects.clone(), Rect::new(0.0, 0.0, 1e6, 1e6));
        for area in rects.iter().step_by(7).map(|rect| rect.padded(30.0)) {
            let mut visits = 0;
            grid.near(area, |_, _| visits += 1);
            assert!(visits < 100, "{visits} near {area:?}");
            assert_eq!(grid.overlapping(area), Vec::from_iter(rects.iter().copied().filter(|it| it.overlaps(area))));
            assert!(!grid.is_clear(Point::new(4e5, 3e5), area.centre(), 0.0));
        }
    }
}
