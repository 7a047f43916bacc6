//! Rivers, which wind across the world's shorter side, and their fords.

use super::LandSpec;
use super::land_grid::{LandGrid, is_wet};
use crate::geometry::Point;
use crate::ground::Cover;
use crate::ground::noise::Noise;
use crate::random::Random;

/// As shares of the land's scale.
const HALF_WIDTH: f64 = 0.06;
const SWING: f64 = 0.62;
const HALF_A_FORD: f64 = 0.1;

/// A point of a river's middle, and half its width there.
type RiverPoint = (Point, f64);

/// Gives each river's course.
pub(super) fn dig(grid: &mut LandGrid, spec: &LandSpec, noise: &Noise, random: &mut Random) -> Vec<Vec<RiverPoint>> {
    let upright = |point: Point| if grid.size.x >= grid.size.y { point } else { point.transposed() };
    let (size, cell) = (upright(grid.size), grid.cell);
    let usual = (HALF_WIDTH * spec.scale).min(size.x / 8.0 / f64::from(spec.rivers.max(1))).max(cell);
    let course = |river: u32| {
        let lane = size.x / f64::from(spec.rivers);
        let [source, mouth] = [(); 2].map(|()| (f64::from(river) + random.between(0.3, 0.7)) * lane);
        let (own, steps) = (random.between(0.0, 100.0), (4.0 * size.y / usual) as u32 + 1);
        let river_point = |step: u32| {
            let share = f64::from(step) / f64::from(steps);
            let wave =
                |length: f64, octaves| f64::from(noise.fractal(Point::new(own, share * size.y / length), octaves));
            let swing = (SWING * spec.scale).min(lane / 3.0) * wave((0.6 * spec.scale).max(6.0 * usual), 2);
            let middle = Point::new(source + (mouth - source) * share + swing, share * size.y);
            (upright(middle), usual * (1.0 + 0.4 * wave(5.0 * usual, 1)))
        };
        (0..=steps).map(river_point).collect()
    };
    let courses: Vec<Vec<RiverPoint>> = (0..spec.rivers).map(course).collect();
    for &(middle, half) in courses.iter().flatten() {
        grid.change_disc(middle, half, |_| Some(Cover::Water));
    }
    courses
}

/// Spreads a river's fords evenly over the stretches that have land on both banks.
pub(super) fn lay_fords(grid: &mut LandGrid, spec: &LandSpec, course: &[RiverPoint]) {
    let crossings = course.windows(2).filter_map(|pair| {
        let ((middle, half), across) = (pair[0], (pair[1].0 - pair[0].0).unit().rightwards());
        let banks = [-1.0, 1.0].map(|side| middle + across * (side * (1.4 * half + grid.cell)));
        banks.iter().all(|&bank| !is_wet(grid.covers[grid.cell_at(bank)])).then_some((banks, half))
    });
    let crossings: Vec<_> = crossings.collect();
    for ford in 0..spec.fords as usize {
        let place = (2 * ford + 1) * crossings.len() / (2 * spec.fords as usize);
        let Some(&([left, right], half)) = crossings.get(place) else { return };
        for step in 0..=8 {
            let middle = left + (right - left) * (f64::from(step) / 8.0);
            let shallow = |cover| if is_wet(cover) { Some(Cover::Shallows) } else { cover };
            grid.change_disc(middle, half * HALF_A_FORD / HALF_WIDTH, shallow);
        }
    }
}
