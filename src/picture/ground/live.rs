//! Keeps the window's ground sharp, a little work in each frame. Until a new sheet is done, older ones show.

use std::sync::Arc;

use super::sheet::{BAND, Frame};
use super::{GroundMap, Sheet, Stills};
use crate::Rect;
use crate::picture::camera::Camera;
use crate::picture::image::Image;

/// The longer side of the sheet of the whole world, which lies under the sharp one.
const WHOLE_SIDE: f64 = 400.0;
const MAX_PIXELS: f64 = 3e6;
const MAX_SIDE: f64 = 4000.0;
/// The share of the view that is painted beyond each side of it, for panning.
const MARGIN: f64 = 0.12;

#[derive(Default)]
pub(crate) struct LivePainter {
    whole: Option<Sheet>,
    sharp: Option<Sheet>,
    /// With the number of its next band.
    unfinished: Option<(Frame, Image, usize)>,
}

impl LivePainter {
    pub fn is_working(&self) -> bool {
        self.unfinished.is_some()
    }

    /// From the lowest up.
    pub fn sheets(&mut self, map: Option<&GroundMap>, camera: Camera) -> Vec<Sheet> {
        let Some(map) = map else {
            *self = Self::default();
            return Vec::new();
        };
        let (world, view) = (map.ground.bounds(), camera.view());
        if self.whole.as_ref().is_some_and(|whole| whole.frame.map.ground.bounds() != world) {
            *self = Self::default();
        }
        if self.unfinished.is_none() {
            if self.whole.as_ref().is_none_or(|whole| whole.frame.map != *map) {
                let small = Camera::fitting(world, Rect::new(0.0, 0.0, WHOLE_SIDE, WHOLE_SIDE));
                self.whole = Some(Stills::default().sheet(map, small, false));
            }
            let area = view.padded(MARGIN * view.width().min(view.height())).clipped_to(world);
            let coarsest = (area.area() / MAX_PIXELS).sqrt().max(area.width().max(area.height()) / MAX_SIDE);
            let wanted = Frame { map: map.clone(), area, texel: coarsest.max(1.0 / camera.zoom) };
            if !self.sharp.as_ref().is_some_and(|sharp| serves(&sharp.frame, &wanted, view.clipped_to(world))) {
                let blank = wanted.blank();
                self.unfinished = Some((wanted, blank, 0));
            }
        }
        self.paint_a_band();
        self.whole.iter().chain(&self.sharp).cloned().collect()
    }

    fn paint_a_band(&mut self) {
        let Some((frame, mut image, band)) = self.unfinished.take() else { return };
        let width = image.width;
        if let Some(pixels) = image.pixels.chunks_mut(BAND * width).nth(band) {
            frame.paint(band, width, pixels);
            self.unfinished = Some((frame, image, band + 1));
        } else {
            self.sharp = Some(Sheet { frame, image: Arc::new(image) });
        }
    }
}

fn serves(held: &Frame, wanted: &Frame, shown: Rect) -> bool {
    held.map == wanted.map
        && (0.7..1.15).contains(&(held.texel / wanted.texel))
        && held.area.admits(shown.min)
        && held.area.admits(shown.max)
}
