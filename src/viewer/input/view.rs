use egui::Pos2;

use crate::picture::Camera;
use crate::{Point, Rect};

/// At the closest zoom, a usual body's radius spans this many points.
const CLOSEST: f64 = 90.0;
/// When following starts, it spans at least this many.
const CLOSE: f64 = 12.0;
/// How near a click must be, in points.
const REACH: f64 = 12.0;
const COUNTS_HEIGHT: f64 = 50.0;

pub(crate) fn point(position: Pos2) -> Point {
    Point::new(position.x.into(), position.y.into())
}

pub(crate) fn position(point: Point) -> Pos2 {
    Pos2::new(point.x as f32, point.y as f32)
}

pub(crate) struct View {
    /// Maps to egui's points, so picking is the same at any display scale.
    pub camera: Camera,
    pub following: bool,
    /// Whether the whole world stays in view as the window changes size.
    pub fitted: bool,
    /// The height of the bottom card, which a fitted view avoids.
    pub footer: f64,
    /// The camera that shows the whole world.
    whole: Camera,
    world: Rect,
    closest_zoom: f64,
}

impl Default for View {
    fn default() -> Self {
        let world = Rect::new(0.0, 0.0, 1.0, 1.0);
        let camera = Camera::fitting(world, world);
        Self { camera, following: false, fitted: true, footer: 0.0, whole: camera, world, closest_zoom: 1.0 }
    }
}

impl View {
    pub fn lay_out(&mut self, area: egui::Rect, world: Rect, body_size: f64) {
        let area = area.union(egui::Rect::from_min_size(area.min, egui::Vec2::splat(32.0)));
        let viewport = Rect { min: point(area.min), max: point(area.max) };
        let footer = (self.footer - 8.0).clamp(0.0, viewport.height() / 4.0);
        let room = Rect { max: viewport.max - Point::new(0.0, footer), ..viewport }.padded(-8.0);
        self.whole = Camera { viewport, ..Camera::fitting(world, room) };
        // Any spare height goes above the world, where the counts are.
        let spare = room.height() - world.height() * self.whole.zoom;
        self.whole.centre.y -= (spare.min(COUNTS_HEIGHT) - footer) / 2.0 / self.whole.zoom;
        (self.world, self.closest_zoom) = (world, (CLOSEST / body_size).max(self.whole.zoom));
        self.camera = if self.fitted { self.whole } else { Camera { viewport, ..self.camera } };
    }

    pub fn in_pixels(&self, pixels_per_point: f64) -> Camera {
        let Camera { centre, zoom, viewport } = self.camera;
        Camera {
            centre,
            zoom: zoom * pixels_per_point,
            viewport: Rect { min: viewport.min * pixels_per_point, max: viewport.max * pixels_per_point },
        }
    }

    pub fn is_zoomed_in(&self) -> bool {
        self.camera.zoom > 1.3 * self.whole.zoom
    }

    /// How near a click must be, in world units.
    pub fn reach(&self) -> f64 {
        REACH / self.camera.zoom
    }

    /// Zooms by `factor`, keeping `anchor` (in the world) where it is on screen.
    pub fn zoom(&mut self, factor: f64, anchor: Point) {
        let zoom = (self.camera.zoom * factor).clamp(0.6 * self.whole.zoom, self.closest_zoom);
        let centre = anchor + (self.camera.centre - anchor) * (self.camera.zoom / zoom);
        self.camera.zoom = zoom;
        self.centre_on(centre);
    }

    pub fn show(&mut self, area: Rect) {
        self.zoom(Camera::fitting(area, self.camera.viewport).zoom / self.camera.zoom, area.centre());
        self.centre_on(area.centre());
    }

    fn centre_on(&mut self, centre: Point) {
        (self.camera.centre, self.fitted) = (self.world.clamp(centre), false);
    }

    /// Also zooms in far enough to see what the animal does.
    pub fn start_following(&mut self, body_size: f64) {
        let close = CLOSE / body_size;
        if self.camera.zoom < close {
            self.zoom(close / self.camera.zoom, self.camera.centre);
        }
        self.following = true;
    }

    /// Comes as near to centring on `target` as it can without looking far past the world's edge.
    pub fn follow(&mut self, target: Point) {
        let view = self.camera.view().padded(-COUNTS_HEIGHT / self.camera.zoom);
        let half = Point::new(view.width().min(self.world.width()), view.height().min(self.world.height())) / 2.0;
        self.centre_on(Rect { min: self.world.min + half, max: self.world.max - half }.clamp(target));
    }

    pub fn pan(&mut self, by: Point) {
        self.centre_on(self.camera.centre - by);
        self.following = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view() -> View {
        let mut view = View::default();
        view.lay_out(
            egui::Rect::from_min_max(Pos2::new(0.0, 40.0), Pos2::new(816.0, 640.0)),
            Rect::new(0.0, 0.0, 1600.0, 1000.0),
            5.0,
        );
        view
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let (mut view, pointer) = (view(), Point::new(200.0, 300.0));
        let under = view.camera.to_world(pointer);
        // The whole world fits at 0.5, and a body's radius of 5 spans `CLOSEST` at 18.
        for (factor, zoom) in [(3.0, 1.5), (1e9, 18.0), (0.125, 2.25)] {
            view.zoom(factor, under);
            assert_eq!(view.camera.zoom, zoom);
            assert!(view.camera.to_world(pointer).distance(under) < 1e-9);
        }
    }

    #[test]
    fn a_point_is_drawn_where_it_is_picked_at_any_display_scale() {
        let (view, pointer) = (view(), Point::new(200.0, 300.0));
        for scale in [1.0, 1.25, 2.0] {
            assert!(view.in_pixels(scale).to_screen(view.camera.to_world(pointer)).distance(pointer * scale) < 1e-9);
        }
    }
}
