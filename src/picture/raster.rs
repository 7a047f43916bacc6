//! The software rasteriser.

use rayon::prelude::*;

use super::atlas::ATLAS;
use super::draw_list::Quad;
use super::image::Image;
use crate::{Point, Rect};

/// Rows that one thread draws at a time.
const BAND: usize = 64;

impl Image {
    pub(crate) fn draw(&mut self, quads: &[Quad]) {
        self.draw_from(&ATLAS, quads);
    }

    pub(super) fn draw_from(&mut self, source: &Self, quads: &[Quad]) {
        let width = self.width;
        self.pixels.par_chunks_mut(width * BAND).enumerate().for_each(|(index, pixels)| {
            let band = Rect::new(0.0, (index * BAND) as f64, width as f64, (pixels.len() / width) as f64);
            quads.iter().for_each(|quad| draw_quad(quad, source, band, pixels));
        });
    }

    /// Bilinear filtering.
    fn sample(&self, at: Point) -> [f32; 4] {
        let (x, y) = ((at.x - 0.5) as f32, (at.y - 0.5) as f32);
        let (column, row) = ((x as usize).min(self.width - 2), (y as usize).min(self.height - 2));
        let (across, down) = (x - column as f32, y - row as f32);
        let first = row * self.width + column;
        let four = [0, 1, self.width, self.width + 1].map(|offset| self.pixels[first + offset].map(f32::from));
        let blend = |from: f32, to: f32, share: f32| from + (to - from) * share;
        std::array::from_fn(|at| {
            blend(blend(four[0][at], four[1][at], across), blend(four[2][at], four[3][at], across), down)
        })
    }
}

/// Covers the pixels of `band` whose centres lie in the quad.
fn draw_quad(quad: &Quad, source: &Image, band: Rect, pixels: &mut [[u8; 4]]) {
    let Quad { centre, right, down, texels, .. } = *quad;
    let reach = Point::new(right.x.abs() + down.x.abs(), right.y.abs() + down.y.abs());
    let area = Rect { min: centre - reach, max: centre + reach }.clipped_to(band);
    let (across, along) = (right / (2.0 * right.dot(right)), down / (2.0 * down.dot(down)));
    let tint = quad.tint.map(|channel| f32::from(channel) / 255.0);
    let whole = |edge: f64| (edge + 0.5) as usize;
    for y in whole(area.min.y)..whole(area.max.y) {
        let row = &mut pixels[(y - band.min.y as usize) * band.width() as usize..];
        for (x, pixel) in row.iter_mut().enumerate().take(whole(area.max.x)).skip(whole(area.min.x)) {
            let offset = Point::new(x as f64 + 0.5, y as f64 + 0.5) - centre;
            let (u, v) = (offset.dot(across), offset.dot(along));
            if u.abs().max(v.abs()) <= 0.500_001 {
                let texel = source.sample(texels.centre() + Point::new(u * texels.width(), v * texels.height()));
                let kept = 1.0 - texel[3] * tint[3] / 255.0;
                *pixel = std::array::from_fn(|at| (texel[at] * tint[at] + f32::from(pixel[at]) * kept + 0.5) as u8);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::camera::Camera;
    use super::super::draw_list::{DrawList, tint};
    use super::*;

    fn drawn(draw: impl FnOnce(&mut DrawList)) -> Image {
        let mut image = Image::new(100, 100, [0, 0, 0, 255]);
        let mut list = DrawList::new(Camera::fitting(Rect::new(0.0, 0.0, 10.0, 10.0), image.bounds()));
        draw(&mut list);
        image.draw(&list.quads);
        image
    }

    #[test]
    fn rectangles_that_touch_cover_each_pixel_once() {
        let image = drawn(|list| {
            list.fill(Rect::new(-5.0, 0.0, 8.35, 10.0), tint([200, 0, 0], 0.5));
            list.fill(Rect::new(3.35, 0.0, 50.0, 10.0), tint([200, 0, 0], 0.5));
        });
        assert_eq!(image, Image::new(100, 100, [100, 0, 0, 255]));
    }

    #[test]
    fn a_slanted_line_lies_between_its_ends() {
        let image = drawn(|list| list.line(Point::new(1.0, 1.0), Point::new(9.0, 9.0), 0.5, tint([0, 255, 0], 1.0)));
        let green = |x: usize, y: usize| image.pixels[y * 100 + x][1];
        assert_eq!([green(20, 20), green(80, 80), green(80, 20), green(95, 95)], [255, 255, 0, 0]);
    }
}
