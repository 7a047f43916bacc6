//! Paints a field as a landscape, with colours by height and hill shading.

use std::sync::Arc;

use rayon::prelude::*;

use super::camera::Camera;
use super::draw_list::{Quad, Rgb, WHITE, gradient, tint};
use super::field_map::{MipLevel, taps};
use super::image::Image;
use crate::tooling::{Cover, Ground};
use crate::{Point, Rect};

/// From the lowest value to the highest.
const RAMP: [Rgb; 7] =
    [[58, 108, 76], [96, 140, 84], [150, 166, 102], [194, 180, 124], [172, 136, 98], [158, 140, 128], [236, 234, 230]];
const NO_DATA: [u8; 4] = [38, 46, 50, 255];
/// Towards the sun, which is in the north-west as on printed maps.
const SUN: [f32; 3] = [-0.55, -0.55, 0.63];
/// Heights are scaled so that this is the mean slope, since their unit is not known.
const MEAN_SLOPE: f32 = 0.42;
/// A cell needs no more texels across than this to look smooth.
const TEXELS_PER_CELL: f64 = 32.0;

pub(super) fn colour(share: f64) -> Rgb {
    gradient(&RAMP, share)
}

/// An image of the whole world.
#[derive(Clone)]
pub(crate) struct Relief(pub Arc<Image>);

impl Relief {
    /// Its longer side has at most `max_texels`. Any `ground` but grass shows through, and takes only the shading.
    pub(super) fn paint(
        levels: &[MipLevel],
        [low, high]: [f64; 2],
        size: Point,
        ground: Option<&Ground>,
        max_texels: f64,
    ) -> Self {
        let texel = (size.max_norm() / max_texels).max(levels[0].cell / TEXELS_PER_CELL);
        let level = levels.iter().find(|level| level.cell >= 0.7 * texel).unwrap_or(&levels[levels.len() - 1]);
        let [across, down] = [size.x, size.y].map(|side| {
            // Bilinear sampling needs two texels each way.
            let count = (side / texel).round().max(2.0);
            Vec::from_iter((0..count as usize).map(|at| (at as f64 + 0.5) * side / count))
        });
        let (samples, colours) =
            (samples(level), Vec::from_iter((0..=255).map(|step| colour(f64::from(step) / 255.0))));
        let (columns, rows) = (0..level.columns, 0..level.rows());
        let column_taps = Vec::from_iter(across.iter().map(|&x| taps(x / level.cell, &columns)));
        let (low, scale) = (low as f32, if high > low { 255.0 / (high - low) as f32 } else { 0.0 });
        let mut image = Image::new(across.len(), down.len(), NO_DATA);
        image.pixels.par_chunks_mut(across.len()).zip(down).for_each(|(texels, y)| {
            let row_taps = taps(y / level.cell, &rows);
            let line = Vec::from_iter(
                columns.clone().map(|column| blend(row_taps, |row| samples[row * level.columns + column])),
            );
            for ((texel, &taps), &x) in texels.iter_mut().zip(&column_taps).zip(&across) {
                let [height, east, south, known] = blend(taps, |column| line[column]);
                if known > 0.5 {
                    let [height, east, south] = [height, east, south].map(|value| value / known);
                    let is_bare = ground.is_none_or(|ground| ground.kind_at(Point::new(x, y)) == Cover::Grass as u8);
                    let colour = is_bare.then(|| colours[usize::from(((height - low) * scale) as u8)]);
                    *texel = shaded(colour, east, south);
                }
            }
        });
        Self(Arc::new(image))
    }

    /// Where it lies in the picture, unless that is out of view.
    pub(super) fn quad(&self, world: Rect, camera: Camera) -> Option<Quad> {
        let shown = Some(world.clipped_to(camera.view())).filter(|shown| shown.area() > 0.0)?;
        // The outer half of each texel at the edge is left out, since filtering would blend it with what is beyond.
        let inner = self.0.bounds().max - Point::new(1.0, 1.0);
        let texel = |at: Point| Point::new(0.5 + at.x / world.max.x * inner.x, 0.5 + at.y / world.max.y * inner.y);
        Some(Quad::upright(
            camera.rect_to_screen(shown),
            Rect { min: texel(shown.min), max: texel(shown.max) },
            tint(WHITE, 1.0),
        ))
    }
}

fn blend(taps: [(usize, f32); 4], sample: impl Fn(usize) -> [f32; 4]) -> [f32; 4] {
    taps.into_iter().fold([0.0; 4], |sum, (at, weight)| {
        let sample = sample(at);
        std::array::from_fn(|part| sum[part] + weight * sample[part])
    })
}

/// Each cell's height, its slopes to the east and south, and 1. All four are 0 where there is no data.
fn samples(level: &MipLevel) -> Vec<[f32; 4]> {
    let sample = |(cell, &own): (usize, &f32)| {
        let (column, row) = (cell % level.columns, cell / level.columns);
        let beside =
            |is_inside: bool, cell: usize| is_inside.then(|| level.values[cell]).filter(|value| value.is_finite());
        let slope = |at: usize, count: usize, stride: usize| match (
            beside(at > 0, cell.wrapping_sub(stride)),
            beside(at + 1 < count, cell + stride),
        ) {
            (Some(before), Some(after)) => (after - before) / 2.0,
            (before, after) => after.unwrap_or(own) - before.unwrap_or(own),
        };
        if own.is_finite() {
            [own, slope(column, level.columns, 1), slope(row, level.rows(), level.columns), 1.0]
        } else {
            [0.0; 4]
        }
    };
    let mut samples: Vec<[f32; 4]> = level.values.par_iter().enumerate().map(sample).collect();
    // Flat cells are left out, so that a sea does not make the land steeper.
    let slopes =
        samples.iter().map(|&[_, east, south, _]| f64::from(east.abs() + south.abs())).filter(|&slope| slope > 0.0);
    let (sum, count) = slopes.fold((0.0, 0.0), |(sum, count), slope| (sum + slope, count + 1.0));
    let scale = if sum > 0.0 { MEAN_SLOPE * (count / sum) as f32 } else { 0.0 };
    samples.iter_mut().flat_map(|sample| &mut sample[1..3]).for_each(|slope| *slope *= scale);
    samples
}

/// With no colour, it is the shadow alone.
fn shaded(colour: Option<Rgb>, east: f32, south: f32) -> [u8; 4] {
    let facing = (SUN[2] - SUN[0] * east - SUN[1] * south) / (1.0 + east * east + south * south).sqrt();
    let light = 0.4 + 0.6 * facing.max(0.0) / SUN[2];
    match colour.map(|colour| colour.map(|channel| (f32::from(channel) * light) as u8)) {
        Some([red, green, blue]) => [red, green, blue, 255],
        None => [0, 0, 0, (255.0 * (1.0 - light)) as u8],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ridge_is_lit_from_the_west_and_a_gap_makes_no_cliff() {
        let mut values = Vec::from_iter((0..21 * 9).map(|cell: i32| f64::from(3000 - (cell % 21 - 10).abs())));
        values[4 * 21 + 5] = f64::NAN;
        let levels = MipLevel::pyramid(1.0, 21, &values);
        let Relief(image) = Relief::paint(&levels, levels[0].range(), Point::new(21.0, 9.0), None, 21.0);
        let at = |column: usize, row: usize| image.pixels[row * 21 + column];
        assert!(at(4, 0)[1] > at(16, 0)[1] + 30, "{:?} {:?}", at(4, 0), at(16, 0));
        assert_eq!([at(5, 4), at(4, 4), at(5, 3), at(10, 0)], [NO_DATA, at(4, 0), at(5, 0), tint(RAMP[6], 1.0)]);
    }

    #[test]
    fn a_cell_far_larger_than_the_world_can_be_drawn() {
        let (levels, world) = (MipLevel::pyramid(5000.0, 1, &[1.0]), Rect::new(0.0, 0.0, 100.0, 100.0));
        let relief = Relief::paint(&levels, levels[0].range(), world.max, None, 2048.0);
        let mut image = Image::new(4, 4, [0; 4]);
        let quad = relief.quad(world, Camera::fitting(world, image.bounds())).unwrap();
        image.draw_from(&relief.0, &[quad]);
        assert!(image.pixels.iter().all(|pixel| pixel[3] == 255));
    }
}
