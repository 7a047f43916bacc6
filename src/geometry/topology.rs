//! Whether a world has edges, or wraps round as a torus does.

use std::ops::Range;

use super::{Point, Rect};

/// No search goes round a world more often than this.
const MAX_LAPS: f64 = 8.0;

/// On a torus, a point has an *image* at every whole multiple of the world's size from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Topology {
    /// The world's size, if it wraps.
    period: Option<Point>,
}

impl Topology {
    pub fn torus(size: Point) -> Self {
        Self { period: Some(size) }
    }

    #[inline(always)]
    pub fn period(&self) -> Option<Point> {
        self.period
    }

    #[inline(always)]
    pub fn wraps(&self) -> bool {
        self.period.is_some()
    }

    /// The limit on a solid body's step, which bounds how many images it can meet. Infinite without wrapping.
    #[inline(always)]
    pub fn longest_solid_step(&self) -> f64 {
        self.period.map_or(f64::INFINITY, |size| size.x.min(size.y))
    }

    /// The image of `point` that is in the world.
    #[inline(always)]
    pub fn wrap(&self, point: Point) -> Point {
        self.period.map_or(point, |size| Point::new(wrapped(point.x, size.x), wrapped(point.y, size.y)))
    }

    /// The image of `point` that is nearest to `from`, which must be in the world. A tie goes to the one in the world.
    #[inline(always)]
    pub fn nearest_image(&self, point: Point, from: Point) -> Point {
        self.period.map_or(point, |size| Point::new(image(point.x, from.x, size.x), image(point.y, from.y, size.y)))
    }

    /// Each shift that makes an image of `area` touch the world. Without wrapping, the only shift is zero.
    #[inline]
    pub fn shifts(&self, area: Rect) -> impl Iterator<Item = Point> + Clone + use<> {
        let laps = |min: f64, max: f64, side: f64| {
            if 0.0 < min && max < side {
                return 0..1;
            }
            (-max / side).ceil().max(-MAX_LAPS) as i32..(1.0 - min / side).floor().min(MAX_LAPS) as i32 + 1
        };
        let (size, across, down) = self.period.map_or((Point::ZERO, 0..1, 0..1), |size| {
            (size, laps(area.min.x, area.max.x, size.x), laps(area.min.y, area.max.y, size.y))
        });
        pairs(across, down).map(move |[x, y]| Point::new(f64::from(x) * size.x, f64::from(y) * size.y))
    }

    /// Rectangles that hold one image of each point in `area`, and share no point. Without wrapping, just `area`.
    #[inline]
    pub fn pieces(&self, area: Rect) -> impl Iterator<Item = Rect> + use<> {
        let spans = |min: f64, max: f64, side: Option<f64>| match side {
            None => (1, [[min, max]; 2]),
            Some(side) if max - min >= side * (1.0 - 1e-12) => (1, [[0.0, side]; 2]),
            Some(side) => {
                let start = wrapped(min, side);
                let end = if start == min { max } else { start + (max - min) };
                (1 + i32::from(end >= side), [[start, end.min(side)], [0.0, end - side]])
            }
        };
        let (columns, across) = spans(area.min.x, area.max.x, self.period.map(|size| size.x));
        let (rows, down) = spans(area.min.y, area.max.y, self.period.map(|size| size.y));
        pairs(0..columns, 0..rows).map(move |[x, y]| {
            let ([left, right], [top, bottom]) = (across[x as usize], down[y as usize]);
            Rect { min: Point::new(left, top), max: Point::new(right, bottom) }
        })
    }
}

/// Each column of each row. `flat_map` costs several times as much for the usual single pair.
#[inline(always)]
fn pairs(columns: Range<i32>, rows: Range<i32>) -> impl Iterator<Item = [i32; 2]> + Clone {
    let (mut x, mut y) = (columns.start, if columns.is_empty() { rows.end } else { rows.start });
    std::iter::from_fn(move || {
        let pair = (y < rows.end).then_some([x, y])?;
        (x, y) = if x + 1 < columns.end { (x + 1, y) } else { (columns.start, y + 1) };
        Some(pair)
    })
}

/// From 0 up to, but not including, `side`.
#[inline]
fn wrapped(at: f64, side: f64) -> f64 {
    if (0.0..side).contains(&at) {
        return at;
    }
    // A tiny negative number rounds up to the side itself. Adding zero turns -0 into 0.
    let inside = at.rem_euclid(side) + 0.0;
    if inside == side { 0.0 } else { inside }
}

#[inline]
fn image(at: f64, from: f64, side: f64) -> f64 {
    if (at - from).abs() <= 0.5 * side {
        return at;
    }
    match wrapped(at, side) {
        at if at - from > 0.5 * side => at - side,
        at if from - at > 0.5 * side => at + side,
        at => at,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_wrap_into_the_world_and_images_are_at_most_half_a_world_away() {
        let torus = Topology::torus(Point::new(100.0, 10.0));
        assert_eq!(torus.wrap(Point::new(-1e-20, 10.0)), Point::ZERO);
        assert_eq!(torus.wrap(Point::new(-301.0, 42.5)), Point::new(99.0, 2.5));
        assert_eq!(torus.nearest_image(Point::new(96.0, 1.0), Point::new(2.0, 9.0)), Point::new(-4.0, 11.0));
        assert_eq!(torus.nearest_image(Point::new(1052.0, 4.0), Point::new(2.0, 9.0)), Point::new(52.0, 4.0));
    }

    #[test]
    fn the_pieces_of_an_area_cover_it_once() {
        let torus = Topology::torus(Point::new(100.0, 10.0));
        let pieces = |area| Vec::from_iter(torus.pieces(area));
        assert_eq!(
            pieces(Rect::new(-2.0, -3.0, 5.0, 30.0)),
            [Rect::new(98.0, 0.0, 2.0, 10.0), Rect::new(0.0, 0.0, 3.0, 10.0)]
        );
        assert_eq!(pieces(Rect::new(210.0, 1.0, 5.0, 2.0)), [Rect::new(10.0, 1.0, 5.0, 2.0)]);
        assert_eq!(
            torus.shifts(Rect::new(98.0, 1.0, 4.0, 2.0)).collect::<Vec<_>>(),
            [Point::new(-100.0, 0.0), Point::ZERO]
        );
    }
}
