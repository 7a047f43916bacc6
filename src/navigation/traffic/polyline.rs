use smallvec::SmallVec;

use crate::geometry::{Point, Rect, Square};

/// A box round a slanting stretch of a lane is at most this many radii wider than the body.
const SLACK: f64 = 0.4;
const MAX_BOXES_PER_LEG: f64 = 40.0;

/// The path that a walker means to follow, starting at its position.
#[derive(Clone)]
pub(super) struct Polyline(SmallVec<[Point; 8]>);

/// One segment of a path.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: Point,
    pub to: Point,
    /// How far along the path it starts.
    pub start: f64,
    pub length: f64,
}

impl Leg {
    /// How far along the path it enters `region`.
    pub fn meets(self, region: Rect) -> Option<f64> {
        region.entered(self.from, self.to).filter(|_| !region.is_being_left(self.from, self.to))?;
        region.crossing(self.from, self.to).map(|(share, _)| self.start + share * self.length)
    }

    pub fn swept(self, radius: f64) -> Rect {
        Rect::between(self.from, self.to).padded(radius)
    }

    /// Splits it into pieces whose bounding boxes fit closely.
    pub fn pieces(self, radius: f64) -> impl Iterator<Item = Self> {
        let way = self.to - self.from;
        let count = (way.x.abs().min(way.y.abs()) / (SLACK * radius)).ceil().clamp(1.0, MAX_BOXES_PER_LEG);
        (0..count as u32).map(move |piece| {
            let [from, to] = [piece, piece + 1].map(|end| self.from + way * (f64::from(end) / count));
            Self { from, to, start: self.start + self.length * f64::from(piece) / count, length: self.length / count }
        })
    }
}

impl Polyline {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: SmallVec<_> = points.into_iter().collect();
        points.dedup();
        Self(points)
    }

    pub fn goes_anywhere(&self) -> bool {
        self.0.len() > 1
    }

    /// The legs in its first `length` units.
    pub fn legs(&self, length: f64) -> impl Iterator<Item = Leg> {
        self.0.windows(2).scan(0.0, move |walked, ends| {
            let (start, whole) = (*walked, ends[0].distance(ends[1]));
            *walked += whole;
            let length = whole.min(length - start);
            (length > 0.0).then(|| Leg { from: ends[0], to: ends[0].towards(ends[1], length), start, length })
        })
    }

    fn point_at(&self, distance: f64) -> Point {
        self.legs(distance).last().map_or(self.0[0], |leg| leg.to)
    }

    /// The overall direction from `start` to `start + length` along it.
    pub fn heading(&self, start: f64, length: f64) -> Point {
        (self.point_at(start + length) - self.point_at(start)).unit()
    }

    /// Whether a body of `radius` on it would meet `body`.
    pub fn meets(&self, body: Square, radius: f64) -> bool {
        let region = body.region(radius);
        self.0
            .windows(2)
            .any(|ends| region.entered(ends[0], ends[1]).is_some() && !region.is_being_left(ends[0], ends[1]))
    }
}
