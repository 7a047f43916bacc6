//! Paints the window's ground one band per frame. Older images show until it is done.

use std::sync::Arc;

use super::background::{BAND, Extent};
use super::{Background, GroundCache, GroundMap};
use crate::Rect;
use crate::picture::camera::Camera;
use crate::picture::image::Image;

/// The longer side of the low-resolution image of the whole world.
const WHOLE_SIDE: f64 = 400.0;
const MAX_PIXELS: f64 = 3e6;
const MAX_SIDE: f64 = 4000.0;
/// The share of the view that is painted beyond each side of it, for panning.
const MARGIN: f64 = 0.12;

#[derive(Default)]
pub(crate) struct GroundPainter {
    whole: Option<Background>,
    sharp: Option<Background>,
    /// With the number of its next band.
    unfinished: Option<(Extent, Image, usize)>,
}

impl GroundPainter {
    pub fn is_working(&self) -> bool {
        self.unfinished.is_some()
    }

    pub fn backgrounds(&mut self, map: Option<&GroundMap>, camera: Camera) -> Vec<Background> {
        let Some(map) = map else {
            *self = Self::default();
            return Vec::new();
        };
        let (world, view) = (map.ground.bounds(), camera.view());
        if self.whole.as_ref().is_some_and(|whole| whole.extent.map.ground.bounds() != world) {
            *self = Self::default();
        }
        if self.unfinished.is_none() {
            if self.whole.as_ref().is_none_or(|whole| whole.extent.map != *map) {
                let small = Camera::fitting(world, Rect::new(0.0, 0.0, WHOLE_SIDE, WHOLE_SIDE));
                self.whole = Some(GroundCache::default().background(map, small, false));
            }
            let area = view.padded(MARGIN * view.width().min(view.height())).clipped_to(world);
            let coarsest = (area.area() / MAX_PIXELS).sqrt().max(area.width().max(area.height()) / MAX_SIDE);
            let wanted = Extent { map: map.clone(), area, texel: coarsest.max(1.0 / camera.zoom) };
            if !self.sharp.as_ref().is_some_and(|sharp| serves(&sharp.extent, &wanted, view.clipped_to(world))) {
                let blank = wanted.blank();
                self.unfinished = Some((wanted, blank, 0));
            }
        }
        self.paint_a_band();
        self.whole.iter().chain(&self.sharp).cloned().collect()
    }

    fn paint_a_band(&mut self) {
        let Some((extent, mut image, band)) = self.unfinished.take() else { return };
        let width = image.width;
        if let Some(pixels) = image.pixels.chunks_mut(BAND * width).nth(band) {
            extent.paint(band, width, pixels);
            self.unfinished = Some((extent, image, band + 1));
        } else {
            self.sharp = Some(Background { extent, image: Arc::new(image) });
        }
    }
}

fn serves(held: &Extent, wanted: &Extent, shown: Rect) -> bool {
    held.map == wanted.map
        && (0.7..1.15).contains(&(held.texel / wanted.texel))
        && held.area.admits(shown.min)
        && held.area.admits(shown.max)
}
