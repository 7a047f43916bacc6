//! Painting one type of ground over others.

use super::grid::borders_in;
use super::noise::NOISE;
use super::{Ground, MAX_CELLS};
use crate::geometry::{Point, Rect};
use crate::hash::{HashState, StateHasher};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub area: Rect,
    pub kind: u8,
    /// Whether it is the ellipse that fills the area, rounded to whole cells.
    pub is_round: bool,
    /// From 0 to 1: how deeply noise cuts into that ellipse's edge.
    pub ragged: f64,
    /// A bit for each kind that it may replace.
    pub over: u64,
}

impl Patch {
    pub fn new(area: Rect, kind: u8) -> Self {
        Self { area, kind, is_round: false, ragged: 0.0, over: u64::MAX }
    }
}

impl HashState for Patch {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add((self.area, self.kind, self.is_round, self.ragged, self.over));
    }
}

impl Ground {
    /// Splits cells along the edges of the rectangular `patches`, before they are painted. An error changes nothing.
    pub fn cut_for(&mut self, patches: &[Patch]) -> Result<(), String> {
        let areas = || patches.iter().filter(|patch| !patch.is_round).map(|patch| patch.area);
        let across = self.across.cut_at(areas().flat_map(|area| [area.min.x, area.max.x]), self.cell);
        let down = self.down.cut_at(areas().flat_map(|area| [area.min.y, area.max.y]), self.cell);
        let (columns, rows) = (across.strips(), down.strips());
        if columns.saturating_mul(rows) > MAX_CELLS {
            return Err(format!(
                "the edges of the areas cut the ground into {columns} by {rows} cells, more than the limit of \
                 {MAX_CELLS}; give fewer areas, or let them share edges"
            ));
        }
        self.finest = areas().map(|area| area.width().min(area.height())).fold(self.finest, f64::min);
        if columns * rows > self.kinds.len() {
            let strips: Vec<usize> = (0..columns).map(|column| self.across.strip_at(across.middle(column))).collect();
            let mut kinds = Vec::with_capacity(columns * rows);
            for row in (0..rows).map(|row| self.down.strip_at(down.middle(row)) * self.across.strips()) {
                kinds.extend(strips.iter().map(|strip| self.kinds[row + strip]));
            }
            (self.across, self.down, self.borders, self.kinds) = (across, down, borders_in(&kinds), kinds);
        }
        Ok(())
    }

    /// How many cells [`Self::paint`] would look at.
    pub fn cells_under(&self, Rect { min, max }: Rect) -> usize {
        self.across.between(min.x, max.x).len() * self.down.between(min.y, max.y).len()
    }

    /// Changes the cells whose middles lie in the patch. Gives the area of those that changed, if any did.
    pub fn paint(&mut self, Patch { area, kind, is_round, ragged, over }: Patch) -> Option<Rect> {
        let (cell, centre, width) = (self.cell, area.centre(), self.across.strips());
        let snapped = |place: f64| (place / cell).round() * cell;
        let whole_middle = |place: f64| ((place / cell).floor() + 0.5) * cell;
        let (top, bottom) =
            if is_round { (snapped(area.min.y), snapped(area.max.y)) } else { (area.min.y, area.max.y) };
        let mut changed: Option<Rect> = None;
        for row in self.down.between(top, bottom) {
            let columns = if is_round {
                let height = (whole_middle(self.down.middle(row)) - centre.y) / area.height();
                let half = area.width() * (0.25 - height * height).max(0.0).sqrt();
                self.across.between(snapped(centre.x - half), snapped(centre.x + half))
            } else {
                self.across.between(area.min.x, area.max.x)
            };
            let with_ends =
                (row * width + columns.start).saturating_sub(1)..(row * width + columns.end + 1).min(self.kinds.len());
            let (mut has_changed, borders) = (false, borders_in(&self.kinds[with_ends.clone()]));
            for (column, held) in columns.clone().zip(&mut self.kinds[row * width..][columns.clone()]) {
                let is_in_a_bay = || {
                    let [x, y] = [self.across.middle(column), self.down.middle(row)].map(whole_middle);
                    let way = Point::new((x - centre.x) / area.width(), (y - centre.y) / area.height()) * 2.0;
                    let depth = 0.5 + 0.8 * f64::from(NOISE.fractal(way.unit() * 1.3 + centre / 97.0, 3));
                    way.length() > 1.0 - ragged * depth
                };
                let is_replaced =
                    *held != kind && over.rotate_right(u32::from(*held)) & 1 == 1 && !(ragged > 0.0 && is_in_a_bay());
                (*held, has_changed) = (if is_replaced { kind } else { *held }, has_changed | is_replaced);
            }
            if has_changed {
                self.borders = self.borders - borders + borders_in(&self.kinds[with_ends]);
                let strip = Rect { min: self.corner(columns.start, row), max: self.corner(columns.end, row + 1) };
                changed = Some(changed.map_or(strip, |earlier| earlier.union(strip)));
            }
        }
        changed
    }

    /// Paints them all, or else says why the result would be refused and changes nothing.
    pub fn paint_within_limit(&mut self, patches: &[Patch]) -> Result<Option<Rect>, String> {
        let Some(area) = patches.iter().map(|patch| patch.area).reduce(Rect::union) else { return Ok(None) };
        // A round patch snaps to whole cells, so it may reach past its area.
        let (Rect { min, max }, width) = (area.padded(self.cell), self.across.strips());
        let columns = self.across.between(min.x, max.x);
        let rows = self.down.between(min.y, max.y).map(|row| row * width + columns.start..row * width + columns.end);
        let (before, borders) =
            (Vec::from_iter(rows.map(|cells| (cells.start, self.kinds[cells].to_vec()))), self.borders);
        let changed = patches.iter().filter_map(|&patch| self.paint(patch)).reduce(Rect::union);
        self.check_change_from(borders).map(|()| changed).inspect_err(|_| {
            before.iter().for_each(|(start, kinds)| self.kinds[*start..][..kinds.len()].copy_from_slice(kinds));
            self.borders = borders;
        })
    }

    /// A save may be past the limit already, so only a change that adds borders is refused.
    fn check_change_from(&self, borders: usize) -> Result<(), String> {
        if self.borders > borders { self.check_borders() } else { Ok(()) }
    }

    /// Checks the limit on borders, for ground that replaces `earlier`.
    pub fn check_in_place_of(&self, earlier: Option<&Self>) -> Result<(), String> {
        self.check_change_from(earlier.map_or(0, |earlier| earlier.borders))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn areas_are_exact_at_every_point_and_along_every_line() {
        for seed in 0..40 {
            let (mut random, world) = (Random::for_test(seed), Rect::new(0.0, 0.0, 93.0, 61.0));
            let mut point = || random.point_in(world.padded(9.0));
            let patches: Vec<Patch> = (1..6).map(|kind| Patch::new(Rect::between(point(), point()), kind)).collect();
            let mut ground = Ground::new(world.max, 7.0, |_, _| 0);
            ground.cut_for(&patches).unwrap();
            patches.iter().for_each(|&patch| _ = ground.paint(patch));
            assert_eq!(ground.borders, borders_in(&ground.kinds));
            let expected = |at| patches.iter().rev().find(|patch| patch.area.covers(at)).map_or(0, |patch| patch.kind);
            let (from, to) = (random.point_in(world), random.point_in(world));
            let points = (0..4000).map(|step| from + (to - from) * ((f64::from(step) + 0.5) / 4000.0));
            assert!(points.clone().all(|at| ground.kind_at(at) == expected(at)));
            let mean = points.map(|at| f64::from(expected(at))).sum::<f64>() / 4000.0;
            let weighted = ground.weighted_length(from, to, &std::array::from_fn(|kind| kind as f64));
            assert!((weighted / from.distance(to) - mean).abs() < 0.01, "{seed}");
        }
    }

    #[test]
    fn paint_that_would_pass_the_limit_on_borders_changes_nothing() {
        let mut ground =
            Ground::new(Point::new(2000.0, 1100.0), 1.0, |column, row| u8::from(row < 1000 && column % 2 == 1));
        assert_eq!((ground.borders, ground.check_borders()), (2_000_000, Ok(())));
        let (before, disc) =
            (ground.clone(), Patch { is_round: true, ..Patch::new(Rect::new(9.3, 1040.6, 30.0, 30.0), 2) });
        assert!(ground.paint_within_limit(&[disc]).unwrap_err().contains("limit of 2000000"));
        assert!(ground == before);
        assert!(ground.paint_within_limit(&[Patch::new(Rect::new(0.0, 0.0, 99.0, 9.0), 0), disc]).is_ok());
        assert_eq!(ground.borders, borders_in(&ground.kinds));
    }

    #[test]
    fn a_round_patch_has_a_circles_area_and_replaces_only_what_it_may() {
        let mut ground = Ground::new(Point::new(200.0, 200.0), 1.0, |column, _| u8::from(column < 100));
        let circle = Patch { is_round: true, over: 0b10, ..Patch::new(Rect::new(50.0, 50.0, 100.0, 100.0), 2) };
        assert!(ground.paint(circle).is_some() && ground.paint(circle).is_none());
        let area: f64 = ground.rects_of(|kind| kind == 2).into_iter().map(Rect::area).sum();
        assert!((area - 3927.0).abs() < 20.0, "{area}");
    }
}
