use super::land_grid::{LandGrid, is_wet};
use super::{LandSpec, rivers};
use crate::geometry::Point;
use crate::ground::noise::Noise;
use crate::ground::{Cover, Ground};
use crate::random::{Purpose, StreamKey};

/// As shares of the land's scale.
const SHALLOW_MARGIN: f32 = 0.035;
const SHORE: f32 = 0.05;
const BEACH: f32 = 0.09;

/// Open land is of the kind `base`.
pub(crate) fn generate(
    spec: &LandSpec,
    seed: u64,
    size: Point,
    cell: f64,
    [columns, rows]: [usize; 2],
    base: u8,
) -> Ground {
    let key = StreamKey::new(seed, 0, Purpose::Land);
    let [hills, woods, waters, shores] = [0, 1, 2, 3].map(|part| Noise::new(key.of(part)));
    let mut grid = LandGrid { size, cell, columns, covers: vec![None; columns * rows] };
    let scale = spec.scale as f32;

    let outwards = |at: Point| Point::new(at.x / size.x - 0.5, at.y / size.y - 0.5).length() as f32;
    if spec.sea > 0.0 {
        let coast = grid.values(|at| 0.13 * shores.fractal(at / spec.scale * 1.3, 4) - outwards(at));
        grid.cover_lowest(spec.sea * coast.len() as f64, Cover::Water, |at| coast[at]);
    }
    let from_sea = grid.distances(is_wet);
    let land = grid.covers.iter().filter(|cover| cover.is_none()).count() as f64;
    let heights = grid.values(|at| hills.fractal(at / spec.scale, 4));
    // An island's lakes and heights both lie inland.
    let coastal = |at: usize| (1.0 - from_sea[at] / (0.5 * scale)).max(0.0);
    grid.cover_lowest(spec.lakes * land, Cover::Water, |at| heights[at] + coastal(at));
    grid.cover_lowest(spec.snow * land, Cover::Snow, |at| coastal(at) - heights[at]);
    grid.cover_lowest(spec.rock * land, Cover::Rock, |at| coastal(at) - heights[at]);
    let bareness = grid.values(|at| woods.fractal(at / spec.scale * 1.5, 4));
    grid.cover_lowest(spec.woods * land, Cover::Forest, |at| bareness[at] + 0.5 * coastal(at));

    let from_land = grid.distances(|cover| !is_wet(cover));
    let softness = grid.values(|at| shores.fractal(at / spec.scale * 2.2 + Point::new(40.0, 40.0), 2));
    for (at, cover) in grid.covers.iter_mut().enumerate() {
        if is_wet(*cover) && from_land[at] < SHALLOW_MARGIN * scale * (1.2 + softness[at]) {
            *cover = Some(Cover::Shallows);
        }
    }
    let courses = rivers::dig(&mut grid, spec, &waters, &mut key.stream());
    courses.iter().for_each(|course| rivers::lay_fords(&mut grid, spec, course));

    let from_water = grid.distances(is_wet);
    for (at, cover) in grid.covers.iter_mut().enumerate().filter(|(_, cover)| !is_wet(**cover)) {
        let soft = softness[at];
        if from_sea[at] < BEACH * scale * (1.0 + soft) || from_water[at] < SHORE * scale * (0.6 + 2.4 * soft) {
            *cover = Some(Cover::Sand);
        } else if from_water[at] < SHORE * scale * (-0.2 - 3.5 * soft) {
            *cover = Some(Cover::Mud);
        }
    }
    Ground::new(size, cell, |column, row| grid.covers[row * columns + column].map_or(base, |cover| cover as u8))
}
