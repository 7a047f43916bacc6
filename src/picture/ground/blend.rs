//! Smooth borders between square cells: each ground type has a weight at every point, and the heaviest shows.

use super::GroundMap;
use crate::tooling::Cover;
use crate::{Point, Rect};

/// The maximum rounding of a border, in body radii.
const WIDEST_SAMPLE: f64 = 10.0;
/// The width of the shore's gradient, in body radii.
const SHORE_WIDTH: f64 = 2.6;
/// Extra weight by the count of matching neighbours, which preserves specks and thin lines.
const BOOSTS: [f32; 9] = [1.9, 1.6, 1.35, 1.1, 1.0, 1.0, 1.0, 1.0, 1.0];

/// The ground in one area, sampled on a grid.
pub(super) struct Samples {
    corner: Point,
    pub side: f64,
    columns: usize,
    kinds: Vec<u8>,
    /// How many of its eight neighbours are of its kind.
    matching: Vec<u8>,
    /// The share of the ground round it that is wet, and that is deep water.
    wetness: Vec<[f32; 2]>,
}

pub(super) struct Blend {
    pub kind: u8,
    /// The second heaviest type, and the approximate distance to its border.
    pub second: Option<(u8, f32)>,
    pub wet: f32,
    pub deep: f32,
}

/// The side of a sample when the view is close.
pub(super) fn finest_side(map: &GroundMap) -> f64 {
    let (mut side, max) = (map.ground.cell(), map.ground.finest().min(WIDEST_SAMPLE * map.body_size));
    while side > max.max(map.body_size) {
        side /= 2.0;
    }
    side
}

impl Samples {
    /// For points in `area`, in a picture whose pixels are `texel` units wide.
    pub fn of(map: &GroundMap, area: Rect, texel: f64) -> Self {
        let mut side = finest_side(map);
        while side < (1.2 * texel).max(map.body_size / 3.0) {
            side *= 2.0;
        }
        let reach = ((SHORE_WIDTH * map.body_size / side).round() as usize).max(1);
        let area = area.padded((2 * reach + 3) as f64 * side);
        let corner = Point::new((area.min.x / side).floor(), (area.min.y / side).floor()) * side;
        let [columns, rows] = [area.max.x - corner.x, area.max.y - corner.y].map(|span| (span / side) as usize + 1);
        let kinds = map.ground.sampled(corner, side, [columns, rows]);
        let mut matching = vec![0; kinds.len()];
        for ahead in [1, columns - 1, columns, columns + 1] {
            for at in 0..kinds.len() - ahead {
                let is_alike = u8::from(kinds[at] == kinds[at + ahead]);
                matching[at] += is_alike;
                matching[at + ahead] += is_alike;
            }
        }
        let covers = kinds.iter().map(|&kind| map.types[usize::from(kind)].cover);
        let mut wetness: Vec<_> = covers.map(|it| [f32::from(it.is_wet()), f32::from(it == Cover::Water)]).collect();
        for stride in [1, columns, 1, columns] {
            wetness = blurred(&wetness, stride, reach);
        }
        Self { corner, side, columns, kinds, matching, wetness }
    }

    #[inline]
    pub fn at(&self, point: Point) -> Blend {
        let place = (point - self.corner) / self.side - Point::new(0.5, 0.5);
        let (column, row) = (place.x as u32, place.y as u32);
        let (across, down) = ((place.x - f64::from(column)) as f32, (place.y - f64::from(row)) as f32);
        let first = row as usize * self.columns + column as usize;
        let four = [first, first + 1, first + self.columns, first + self.columns + 1];
        let shares = [(1.0 - across) * (1.0 - down), across * (1.0 - down), (1.0 - across) * down, across * down];
        let [wet, deep] = [0, 1].map(|part| (0..4).map(|at| shares[at] * self.wetness[four[at]][part]).sum());
        if four.iter().all(|&at| self.matching[at] == 8) {
            return Blend { kind: self.kinds[first], second: None, wet, deep };
        }
        let (mut weights, mut count, across) = ([(0, 0.0); 16], 0, spline(across));
        for (line, down) in spline(down).into_iter().enumerate() {
            for (at, across) in (first + line * self.columns - self.columns - 1..).zip(across) {
                let slot = weights[..count].iter().position(|held| held.0 == self.kinds[at]).unwrap_or(count);
                weights[slot] =
                    (self.kinds[at], weights[slot].1 + across * down * BOOSTS[usize::from(self.matching[at])]);
                count = count.max(slot + 1);
            }
        }
        weights[..count].sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        let [(kind, max), (second, next), ..] = weights;
        let distance = 0.75 * self.side as f32 * (max - next) / (max + next);
        Blend { kind, second: (count > 1).then_some((second, distance)), wet, deep }
    }
}

/// A cubic B-spline's weights for the four samples round a place that is `share` of the way between the middle two.
fn spline(share: f32) -> [f32; 4] {
    let (rest, inner) = (1.0 - share, |t: f32| (4.0 + t * t * (3.0 * t - 6.0)) / 6.0);
    [rest * rest * rest / 6.0, inner(share), inner(rest), share * share * share / 6.0]
}

/// A box blur along one axis. Values near the ends are invalid.
fn blurred(values: &[[f32; 2]], stride: usize, reach: usize) -> Vec<[f32; 2]> {
    let (mut sums, share) = (vec![[0.0; 2]; values.len()], 1.0 / (2 * reach + 1) as f32);
    for offset in 0..=2 * reach {
        let (sums, values) = (sums[reach * stride..].as_flattened_mut(), values[offset * stride..].as_flattened());
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += share * value);
    }
    sums
}
