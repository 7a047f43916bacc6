use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::GroundMap;
use super::shade::Shader;
use crate::picture::camera::Camera;
use crate::picture::draw_list::{Quad, WHITE, tint};
use crate::picture::image::Image;
use crate::{Point, Rect};

pub(super) const BAND: usize = 96;

/// The ground that an image covers. The image has a one-pixel border for filtering.
#[derive(Clone, PartialEq)]
pub(super) struct Extent {
    pub map: GroundMap,
    pub area: Rect,
    /// A pixel's side, in units.
    pub texel: f64,
}

#[derive(Clone)]
pub(crate) struct Background {
    pub(super) extent: Extent,
    pub image: Arc<Image>,
}

impl Extent {
    pub fn blank(&self) -> Image {
        let [width, height] =
            [self.area.width(), self.area.height()].map(|side| (side / self.texel).ceil() as usize + 2);
        Image::new(width, height, [0; 4])
    }

    pub fn paint(&self, band: usize, width: usize, pixels: &mut [[u8; 4]]) {
        let first = self.area.min + Point::new(-0.5, (band * BAND) as f64 - 0.5) * self.texel;
        let area =
            Rect { min: first, max: first + Point::new(width as f64, (pixels.len() / width) as f64) * self.texel };
        let shader = Shader::new(&self.map, area, self.texel);
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = shader.colour_at(first + Point::new(x as f64, y as f64) * self.texel);
            }
        }
    }
}

impl Background {
    /// Where it lies in the picture, unless that is out of view.
    pub fn quad(&self, camera: Camera) -> Option<Quad> {
        let Extent { area, texel, .. } = self.extent;
        let shown = Some(area.clipped_to(camera.view())).filter(|shown| shown.area() > 0.0)?;
        let [min, max] = [shown.min, shown.max].map(|corner| (corner - area.min) / texel + Point::new(1.0, 1.0));
        Some(Quad::upright(camera.rect_to_screen(shown), Rect { min, max }, tint(WHITE, 1.0)))
    }
}

/// Keeps the last background, which a GIF's frames mostly share.
#[derive(Default)]
pub(crate) struct GroundCache(Mutex<Option<Background>>);

impl GroundCache {
    /// `has_threads` is false for the window, which must not queue behind a slow tick.
    pub fn background(&self, map: &GroundMap, camera: Camera, has_threads: bool) -> Background {
        let extent =
            Extent { map: map.clone(), area: camera.view().clipped_to(map.ground.bounds()), texel: 1.0 / camera.zoom };
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(background) = kept().clone().filter(|background| background.extent == extent) {
            return background;
        }
        let mut image = extent.blank();
        let width = image.width;
        let paint = |(band, pixels)| extent.paint(band, width, pixels);
        if has_threads {
            image.pixels.par_chunks_mut(BAND * width).enumerate().for_each(paint);
        } else {
            image.pixels.chunks_mut(BAND * width).enumerate().for_each(paint);
        }
        kept().insert(Background { extent, image: Arc::new(image) }).clone()
    }
}
