//! The nearest point where a body fits, for a start or target that is in a wall or outside the world.

use super::{Terrain, usable};
use crate::geometry::{Point, Rect};
use crate::random::StreamKey;

impl Terrain {
    /// The nearest point to `point` where a body fits, or `None` if it fits nowhere. It may lie
    /// on the far side of an obstacle that `point` is in.
    #[inline]
    pub fn nearest_free(&self, point: Point, radius: f64) -> Option<Point> {
        self.nearest_free_with_tie_break(point, radius, StreamKey::FIXED)
    }

    /// `tie_break` picks among equally near points, by their direction.
    #[inline]
    pub(crate) fn nearest_free_with_tie_break(&self, point: Point, radius: f64, tie_break: StreamKey) -> Option<Point> {
        let radius = usable(radius)?;
        let room = self.room_for(radius);
        if !(point.is_finite() && room.width() >= 0.0 && room.height() >= 0.0) {
            return None;
        }
        let inside = room.clamp(point);
        if self.fits(inside, radius) { Some(inside) } else { self.search_free(point, radius, tie_break) }
    }

    /// The answer is on a vertical line through `point` or along a region's side, so only those lines are tried,
    /// nearest first, within a range that doubles.
    fn search_free(&self, point: Point, radius: f64, tie_break: StreamKey) -> Option<Point> {
        let room = self.room_for(radius);
        let inside = room.clamp(point);
        let order = |free: Point| (free.distance_squared(point), tie_break.at((free - point).unit()).priority());
        let mut best: Option<Point> = None;
        let (mut searched, mut range) = (-1.0, 2.0 * radius);
        loop {
            let regions =
                self.obstacles_in(Rect::around(inside, range + radius)).into_iter().map(|rect| rect.padded(radius));
            let sides = regions.flat_map(|region| [region.min.x, region.max.x]);
            let mut lines: Vec<f64> =
                sides.chain([inside.x]).filter(|x| (room.min.x..=room.max.x).contains(x)).collect();
            lines.sort_unstable_by(|a, b| (a - inside.x).abs().total_cmp(&(b - inside.x).abs()).then(a.total_cmp(b)));
            lines.dedup();
            for x in lines {
                if best.is_some_and(|best| (x - point.x).abs() > best.distance(point)) {
                    break;
                }
                let vertical = |sign| self.first_free_vertical(Point::new(x, inside.y), sign, radius, range);
                for free in [-1.0, 1.0].into_iter().filter_map(vertical) {
                    if best.is_none_or(|best| order(free) < order(best)) {
                        best = Some(free);
                    }
                }
            }
            if best.is_some_and(|best| best.distance(inside) <= range) || searched > room.width() + room.height() {
                return best;
            }
            (searched, range) = (range, 2.0 * range);
        }
    }

    /// The first free point straight up (`sign` -1) or down (+1), giving up once past `range`.
    fn first_free_vertical(&self, start: Point, sign: f64, radius: f64, range: f64) -> Option<Point> {
        let mut at = start;
        while (at.y - start.y).abs() <= range && self.room_for(radius).admits(at) {
            let mut exit = at.y;
            self.grid.covering(at, radius, |region| {
                exit = if sign < 0.0 { exit.min(region.min.y) } else { exit.max(region.max.y) }
            });
            if exit == at.y {
                return Some(at);
            }
            at.y = exit;
        }
        None
    }
}
