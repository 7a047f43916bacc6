//! Points, rectangles, the one tolerance, and the grids that find them quickly.

mod point;
mod rect;
mod rect_grid;
mod square_grid;

pub use point::Point;
pub use rect::Rect;
pub(crate) use rect::{Corner, Square};
pub(crate) use rect_grid::RectGrid;
pub(crate) use square_grid::{Entry, SquareGrid};

/// How far inside a rectangle a point may lie and still only touch it.
///
/// Far above the rounding error of the largest world, far below the smallest body.
pub(crate) const TOLERANCE: f64 = 1e-7;

/// The first rectangle that a line enters, among those offered so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstHit {
    from: Point,
    to: Point,
    /// The box round the line.
    pub span: Rect,
    /// How far along the line, from 0 to 1; infinite until something is hit.
    pub time: f64,
    pub rect: Option<Rect>,
}

impl FirstHit {
    #[inline]
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to, span: Rect::between(from, to), time: f64::INFINITY, rect: None }
    }

    /// Keeps `rect` if the line enters it sooner. Ties go by geometry, never by order of offer.
    #[inline(always)]
    pub fn offer(&mut self, rect: Rect) {
        if rect.overlaps(self.span) {
            self.try_close(rect);
        }
    }

    fn try_close(&mut self, rect: Rect) {
        let Some(time) = rect.entered(self.from, self.to) else { return };
        if time < self.time || (time == self.time && self.rect.is_some_and(|held| rect.sorts_before(held))) {
            (self.time, self.rect) = (time, Some(rect));
        }
    }

    /// Calls `search` on the box round each stretch of the line, in order, until no later stretch
    /// can hold an earlier hit. Of a long line, only the part inside `within` is covered.
    #[inline(always)]
    pub fn search_along(
        &mut self,
        within: impl FnOnce() -> Rect,
        stretch: f64,
        mut search: impl FnMut(Rect, &mut Self),
    ) {
        let (from, line) = (self.from, self.to - self.from);
        // Most lines are one stretch long, and need none of the divisions.
        let (mut time, end, stride) = if line.max_norm() <= stretch {
            (0.0, 1.0, 1.0)
        } else {
            let Some((start, end)) = within().crossing(from, self.to) else { return };
            (start, end, stretch / line.max_norm())
        };
        while time < end && time <= self.time {
            let next = if time + stride < end { time + stride } else { end };
            search(Rect::between(from + line * time, from + line * next), self);
            time = next;
        }
    }
}

/// Sorts `count` items into buckets: `starts[b]..starts[b + 1]` becomes bucket `b`'s range, and
/// `place(item, position)` is told where each goes. An item may name several buckets.
fn sort_into_buckets<Buckets: IntoIterator<Item = usize>>(
    starts: &mut Vec<u32>,
    buckets: usize,
    count: usize,
    buckets_of: impl Fn(usize) -> Buckets,
    mut place: impl FnMut(usize, usize),
) {
    starts.clear();
    starts.resize(buckets + 2, 0);
    for bucket in (0..count).flat_map(&buckets_of) {
        starts[bucket + 2] += 1;
    }
    for bucket in 2..starts.len() {
        starts[bucket] += starts[bucket - 1];
    }
    for item in 0..count {
        for bucket in buckets_of(item) {
            place(item, starts[bucket + 1] as usize);
            starts[bucket + 1] += 1;
        }
    }
}
