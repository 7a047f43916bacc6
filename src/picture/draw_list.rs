//! Tinted quads from the atlas, back to front.

use super::camera::Camera;
use super::{atlas, sprites};
pub(super) use crate::experiment::plot::Rgb;
use crate::{Point, Rect};

pub(super) const WHITE: Rgb = [255; 3];
/// The colour beyond the world's edge.
pub(crate) const BACKDROP: [u8; 4] = [17, 22, 20, 255];
pub(super) const SHADOW: Rgb = [12, 26, 14];
/// The way that sprites face in the atlas.
pub(super) const UP: Point = Point::new(0.0, -1.0);

/// A textured rectangle, placed in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    pub centre: Point,
    /// From the centre to the middle of the drawing's right side.
    pub right: Point,
    /// From the centre to the middle of its bottom side, at a right angle to `right`.
    pub down: Point,
    pub texels: Rect,
    /// Multiplies the texels. Alpha is premultiplied.
    pub tint: [u8; 4],
}

impl Quad {
    pub(super) fn upright(screen: Rect, texels: Rect, tint: [u8; 4]) -> Self {
        let (right, down) = (Point::new(screen.width() / 2.0, 0.0), Point::new(0.0, screen.height() / 2.0));
        Self { centre: screen.centre(), right, down, texels, tint }
    }

    /// Each corner's position and texel, clockwise from the top left.
    pub fn corners(&self) -> [(Point, Point); 4] {
        let Rect { min, max } = self.texels;
        let corner = |across, down, u, v| (self.centre + self.right * across + self.down * down, Point::new(u, v));
        [
            corner(-1.0, -1.0, min.x, min.y),
            corner(1.0, -1.0, max.x, min.y),
            corner(1.0, 1.0, max.x, max.y),
            corner(-1.0, 1.0, min.x, max.y),
        ]
    }
}

/// Its methods take world units, and cull what is out of view.
pub(super) struct DrawList {
    pub quads: Vec<Quad>,
    pub(super) camera: Camera,
    pub(super) view: Rect,
}

/// `colour` at an opacity from 0 to 1.
pub(super) fn tint(colour: Rgb, opacity: f64) -> [u8; 4] {
    let [red, green, blue] = colour;
    [red, green, blue, 255].map(|channel| (f64::from(channel) * opacity.clamp(0.0, 1.0)) as u8)
}

pub(super) fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|channel| (f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share) as u8)
}

/// The colour at `share`, from 0 to 1, along a ramp of two or more evenly spaced `stops`.
pub(super) fn gradient(stops: &[Rgb], share: f64) -> Rgb {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let stop = (place as usize).min(stops.len() - 2);
    mix(stops[stop], stops[stop + 1], place - stop as f64)
}

impl DrawList {
    /// `camera` maps to pixels.
    pub fn new(camera: Camera) -> Self {
        Self { quads: Vec::new(), camera, view: camera.view() }
    }

    pub(super) fn pixels(&self, length: f64) -> f64 {
        length * self.camera.zoom
    }

    pub(super) fn units(&self, pixels: f64) -> f64 {
        pixels / self.camera.zoom
    }

    pub(super) fn sees(&self, centre: Point, reach: f64) -> bool {
        self.view.padded(reach).covers(centre)
    }

    /// A drawing whose top points along the unit vector `facing`. `half` is half its width and length.
    pub(super) fn stretched(&mut self, drawing: Rect, centre: Point, facing: Point, half: Point, tint: [u8; 4]) {
        if self.sees(centre, half.x + half.y) {
            let half = half * self.camera.zoom;
            // Inset by half a texel, so that filtering does not bleed between sprites.
            let texels = atlas::texels(drawing, 2.0 * half.y).padded(-0.5);
            let centre = self.camera.to_screen(centre);
            self.quads.push(Quad { centre, right: facing.rightwards() * half.x, down: -facing * half.y, texels, tint });
        }
    }

    pub(super) fn sprite(&mut self, drawing: Rect, centre: Point, facing: Point, half: f64, tint: [u8; 4]) {
        self.stretched(drawing, centre, facing, Point::new(half, half), tint);
    }

    /// Stretches a sprite over `area`, clipped to `within`.
    pub(super) fn patch(&mut self, drawing: Rect, area: Rect, within: Rect, tint: [u8; 4]) {
        let shown = area.clipped_to(within).clipped_to(self.view);
        if shown.area() > 0.0 {
            let whole = atlas::texels(drawing, self.pixels(area.height()));
            let texel = |point: Point| {
                let offset = point - area.min;
                whole.min
                    + Point::new(offset.x / area.width() * whole.width(), offset.y / area.height() * whole.height())
            };
            let texels = Rect { min: texel(shown.min), max: texel(shown.max) };
            self.quads.push(Quad::upright(self.camera.rect_to_screen(shown), texels, tint));
        }
    }

    pub(super) fn fill(&mut self, area: Rect, tint: [u8; 4]) {
        self.patch(sprites::SOLID, area, area, tint);
    }

    pub(super) fn line(&mut self, from: Point, to: Point, width: f64, tint: [u8; 4]) {
        let half = Point::new(from.distance(to) / 2.0, width * 2.0 / 3.0);
        self.stretched(sprites::STRIPE, (from + to) / 2.0, -(to - from).unit().rightwards(), half, tint);
    }
}
