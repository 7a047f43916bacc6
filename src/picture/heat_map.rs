//! Paints the fields in view as one smooth, translucent image.
//!
//! The cost depends on the image's size, not the fields'. It runs on the caller's thread, so the window never waits for
//! a tick.

use std::ops::Range;

use super::camera::Camera;
use super::draw_list::{Quad, WHITE, tint};
use super::field_map::{FieldMap, MipLevel, taps};
use super::image::Image;
use crate::{Rect, Terrain};

/// A cell needs no more texels across than this to look smooth.
const TEXELS_PER_CELL: f64 = 12.0;
/// How much of each neighbour is mixed into a cell, which rounds off the grid's corners.
const SOFTENING: f32 = 0.15;

pub(crate) struct HeatMap {
    pub image: Image,
    pub quad: Quad,
}

impl HeatMap {
    /// Later `fields` lie over earlier ones. The image's longer side has at most about `max_texels`.
    pub(super) fn of(fields: &[&FieldMap], terrain: &Terrain, camera: Camera, max_texels: f64) -> Option<Self> {
        let area = camera.view().clipped_to(terrain.bounds());
        let finest = fields.iter().map(|field| field.levels[0].cell).reduce(f64::min).filter(|_| area.area() > 0.0)?;
        let texel = (area.width().max(area.height()) / max_texels).max(finest / TEXELS_PER_CELL).max(1.0 / camera.zoom);
        let [across, down] =
            [(area.min.x, area.max.x), (area.min.y, area.max.y)].map(|(from, to)| centres(from, to, texel));
        let mut image = Image::new(across.len(), down.len(), [0; 4]);
        for field in fields {
            let level = field.levels.iter().find(|level| level.cell >= 0.7 * texel).or(field.levels.last())?;
            paint(&mut image, field, &Crop::of(field, level, area.padded(texel), terrain), &across, &down);
        }
        let quad = Quad::upright(camera.rect_to_screen(area), image.bounds().padded(-1.0), tint(WHITE, 1.0));
        Some(Self { image, quad })
    }
}

/// The centres of texels about `side` wide that fill a span, with one more beyond each end to blend towards.
fn centres(from: f64, to: f64, side: f64) -> Vec<f64> {
    let count = ((to - from) / side).ceil().max(1.0);
    (0..count as usize + 2).map(|index| from + (index as f64 - 0.5) * (to - from) / count).collect()
}

/// The opacities of the cells in view.
struct Crop {
    cell: f64,
    columns: Range<usize>,
    rows: Range<usize>,
    opacities: Vec<f32>,
}

impl Crop {
    fn of(field: &FieldMap, level: &MipLevel, area: Rect, terrain: &Terrain) -> Self {
        let (cell, Rect { min, max }) = (level.cell, area.padded(3.0 * level.cell));
        let span = |from: f64, to: f64, count: usize| {
            ((from / cell) as usize).min(count - 1)..((to / cell) as usize + 1).min(count)
        };
        let (columns, rows) = (span(min.x, max.x, level.columns), span(min.y, max.y, level.rows()));
        let (bottom, scale) = (field.bottom as f32, (1.0 / (field.top - field.bottom)).min(f32::MAX.into()) as f32);
        let mut opacities = Vec::with_capacity(columns.len() * rows.len());
        for row in rows.clone() {
            opacities
                .extend(level.row(row)[columns.clone()].iter().map(|value| field.opacity((value - bottom) * scale)));
        }
        let mut crop = Self { cell, columns, rows, opacities };
        if field.is_tiled {
            return crop;
        }
        // At a coarser level, a cell that is partly wall may hold a value.
        let is_open = crop.open_cells(if cell == field.levels[0].cell {
            terrain.obstacles_in(Rect { min, max })
        } else {
            Vec::new()
        });
        crop.soften(&is_open);
        crop
    }

    /// Whether each cell's centre is clear of `walls`.
    fn open_cells(&self, walls: Vec<Rect>) -> Vec<bool> {
        let covered = |from: f64, to: f64, all: &Range<usize>| {
            let index = |edge: f64| (edge as usize).clamp(all.start, all.end) - all.start;
            index((from / self.cell - 0.5).ceil())..index(to / self.cell + 0.5)
        };
        let mut is_open = vec![true; self.opacities.len()];
        for wall in walls {
            for row in covered(wall.min.y, wall.max.y, &self.rows) {
                is_open[row * self.columns.len()..][covered(wall.min.x, wall.max.x, &self.columns)].fill(false);
            }
        }
        is_open
    }

    /// A separable blur that does not cross walls.
    fn soften(&mut self, is_open: &[bool]) {
        let (width, count) = (self.columns.len(), self.opacities.len());
        for (stride, run) in [(1, width), (width, count)] {
            let before = self.opacities.clone();
            for first in (0..count).step_by(run) {
                for (a, b) in (first..).zip(first + stride..first + run).filter(|&(a, b)| is_open[a] && is_open[b]) {
                    let flow = SOFTENING * (before[a] - before[b]);
                    self.opacities[a] -= flow;
                    self.opacities[b] += flow;
                }
            }
        }
    }
}

/// Lays the field's colour over `image`, whose texels' centres in the world are `across` and `down`.
fn paint(image: &mut Image, field: &FieldMap, crop: &Crop, across: &[f64], down: &[f64]) {
    // At a cell's centre, the taps give that cell alone.
    let place = |along: f64| if field.is_tiled { (along / crop.cell).floor() + 0.5 } else { along / crop.cell };
    let across: Vec<_> = across.iter().map(|&x| taps(place(x), &crop.columns)).collect();
    let (width, colour) = (crop.columns.len(), tint(field.colour, 1.0).map(u16::from));
    let mut line = vec![0.0; width];
    for (texels, &y) in image.pixels.chunks_mut(image.width).zip(down) {
        line.fill(0.0);
        for (row, weight) in taps(place(y), &crop.rows) {
            line.iter_mut().zip(&crop.opacities[row * width..]).for_each(|(sum, opacity)| *sum += weight * opacity);
        }
        for (texel, taps) in texels.iter_mut().zip(&across) {
            let opacity: f32 = taps.iter().map(|&(column, weight)| weight * line[column]).sum();
            let laid = ((256.0 * opacity + 0.5) as u16).min(256);
            if laid > 0 {
                for (channel, colour) in texel.iter_mut().zip(colour) {
                    *channel = ((colour * laid + u16::from(*channel) * (256 - laid) + 128) >> 8) as u8;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The opacities along the middle of a picture 400 pixels wide, of a square world of side 100.
    fn profile(side: usize, walls: Vec<Rect>, value: impl Fn(usize) -> f64) -> Vec<u8> {
        styled_profile(side, walls, false, value)
    }

    fn styled_profile(side: usize, walls: Vec<Rect>, is_tiled: bool, value: impl Fn(usize) -> f64) -> Vec<u8> {
        let values: Vec<f64> = (0..side * side).map(|index| value(index % side)).collect();
        let levels = MipLevel::pyramid(100.0 / side as f64, side, &values).into();
        let field = FieldMap {
            name: String::new(),
            colour: WHITE,
            bottom: 0.0,
            top: 1.0,
            is_relief: false,
            is_tiled,
            spreads: false,
            is_cover: false,
            is_grazed: false,
            levels,
        };
        let (terrain, mut image) = (Terrain::new(100.0, 100.0, walls).unwrap(), Image::new(400, 400, [0; 4]));
        let heat_map =
            HeatMap::of(&[&field], &terrain, Camera::fitting(terrain.bounds(), image.bounds()), 400.0).unwrap();
        image.draw_from(&heat_map.image, &[heat_map.quad]);
        image.pixels[200 * 400..][..400].iter().map(|pixel| pixel[3]).collect()
    }

    #[test]
    fn a_step_between_cells_is_a_slope_and_the_colour_reaches_the_edge() {
        let opacities = profile(10, Vec::new(), |column| f64::from(column < 5));
        assert_eq!([opacities[0], opacities[399]], [255, 0]);
        assert!(opacities.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 8), "{opacities:?}");
    }

    #[test]
    fn a_tile_has_one_colour_up_to_its_edges() {
        let opacities = styled_profile(10, Vec::new(), true, |column| f64::from(column == 4));
        assert_eq!([156, 164, 195, 203].map(|pixel| opacities[pixel]), [0, 255, 255, 0]);
    }

    #[test]
    fn no_colour_gets_past_a_wall_that_is_thinner_than_a_cell() {
        let opacities = profile(10, vec![Rect::new(54.0, 0.0, 2.0, 100.0)], |column| f64::from(column < 5));
        assert_eq!((opacities[175], opacities[224..].iter().max()), (255, Some(&0)));
    }

    #[test]
    fn a_trail_finer_than_a_pixel_is_not_lost() {
        for trail in 1000..1008 {
            let opacities = profile(2001, Vec::new(), |column| f64::from(column == trail));
            assert!(opacities[198..204].iter().any(|&opacity| opacity > 20), "{trail}");
        }
    }
}
