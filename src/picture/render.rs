//! Turns a scene, or one species' look, into things to draw and into images.

use super::camera::Camera;
use super::draw_list::{DrawList, Quad, UP, WHITE, tint};
use super::image::Image;
use super::scene::{Look, Scene};
use super::{creatures, land, sprites};
use crate::geometry::{Point, Rect};

/// The colour beyond the world's edge.
pub(crate) const BACKDROP: [u8; 4] = [17, 22, 20, 255];

impl Scene {
    /// The list of things to draw, for a `camera` that maps to pixels.
    pub fn quads(&self, camera: Camera, progress: f64) -> Vec<Quad> {
        let mut list = DrawList::new(camera);
        land::draw(&mut list, self);
        creatures::draw(&mut list, self, progress);
        list.quads
    }

    /// A picture of `area` whose longer side has `size` pixels.
    pub fn image(&self, area: Rect, size: usize) -> Image {
        let pixels = |side: f64| ((side / area.width().max(area.height()) * size as f64) as usize).max(1);
        let mut image = Image::new(pixels(area.width()), pixels(area.height()), BACKDROP);
        image.draw(&self.quads(Camera::fitting(area, image.bounds()), 1.0));
        image
    }
}

impl Look {
    /// The species standing alone on a clear square of `size` pixels.
    #[cfg(feature = "viewer")]
    pub fn portrait(self, size: usize) -> Image {
        let mut image = Image::new(size, size, [0; 4]);
        let mut list = DrawList::new(Camera::fitting(image.bounds(), image.bounds()));
        self.draw(&mut list, image.bounds().centre(), size as f64 / 2.0);
        image.draw(&list.quads);
        image
    }

    pub(super) fn draw(self, list: &mut DrawList, at: Point, half: f64) {
        list.sprite(sprites::coat(self.sprite, 0), at, UP, half, tint(self.colour, 1.0));
        list.sprite(sprites::details(self.sprite), at, UP, half, tint(WHITE, 1.0));
    }
}
