//! Panning, zooming, and what the pointer does over the world.

use egui::{Event, Key, PointerButton, Pos2, Ui};

use crate::geometry::{Point, Rect};
use crate::picture::Camera;

/// A press that moves less than this many points is a click.
const CLICK_SLACK: f32 = 4.0;
/// Points a second.
const ARROW_KEY_SPEED: f64 = 700.0;
/// At the closest zoom, a usual body's radius spans this many points.
const CLOSEST: f64 = 90.0;
const COUNTS_HEIGHT: f64 = 50.0;

pub(super) fn point(position: Pos2) -> Point {
    Point::new(position.x.into(), position.y.into())
}

pub(super) fn position(point: Point) -> Pos2 {
    Pos2::new(point.x as f32, point.y as f32)
}

/// What the left button did, in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    Click(Point),
    Drag { from: Point, to: Point },
    Drop { from: Point, to: Point },
}

#[derive(Clone, Copy)]
struct Press {
    button: PointerButton,
    on_screen: Pos2,
    in_world: Point,
    dragged: bool,
}

pub(super) struct View {
    /// Maps to egui's points, so picking is the same at any display scale.
    pub camera: Camera,
    pub following: bool,
    /// Whether the whole world stays in view as the window changes size.
    pub fitted: bool,
    /// The camera that shows the whole world.
    whole: Camera,
    world: Rect,
    closest_zoom: f64,
    press: Option<Press>,
}

impl View {
    pub fn new() -> Self {
        let world = Rect::new(0.0, 0.0, 1.0, 1.0);
        let camera = Camera::fitting(world, world);
        Self { camera, following: false, fitted: true, whole: camera, world, closest_zoom: 1.0, press: None }
    }

    pub fn lay_out(&mut self, area: egui::Rect, world: Rect, body_size: f64) {
        let area = area.union(egui::Rect::from_min_size(area.min, egui::Vec2::splat(32.0)));
        let viewport = Rect { min: point(area.min), max: point(area.max) };
        self.whole = Camera { viewport, ..Camera::fitting(world, viewport.padded(-8.0)) };
        // Any spare height goes above the world, where the counts are.
        let spare = viewport.height() - 16.0 - world.height() * self.whole.zoom;
        self.whole.centre.y -= spare.min(COUNTS_HEIGHT) / 2.0 / self.whole.zoom;
        (self.world, self.closest_zoom) = (world, (CLOSEST / body_size).max(self.whole.zoom));
        self.camera = if self.fitted { self.whole } else { Camera { viewport, ..self.camera } };
    }

    /// The same view in pixels.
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

    /// Zooms by `factor`, keeping `anchor` (in the world) where it is on screen.
    pub fn zoom(&mut self, factor: f64, anchor: Point) {
        let zoom = (self.camera.zoom * factor).clamp(0.6 * self.whole.zoom, self.closest_zoom);
        let centre = anchor + (self.camera.centre - anchor) * (self.camera.zoom / zoom);
        self.camera.zoom = zoom;
        self.centre_on(centre);
    }

    fn centre_on(&mut self, centre: Point) {
        (self.camera.centre, self.fitted) = (self.world.clamp(centre), false);
    }

    /// Comes as near to centring on `target` as it can without looking far past the world's edge.
    pub fn follow(&mut self, target: Point) {
        let view = self.camera.view().padded(-COUNTS_HEIGHT / self.camera.zoom);
        let half = Point::new(view.width().min(self.world.width()), view.height().min(self.world.height())) / 2.0;
        self.centre_on(Rect { min: self.world.min + half, max: self.world.max - half }.clamp(target));
    }

    /// Slides the world by a distance in its own units.
    pub fn pan(&mut self, by: Point) {
        self.centre_on(self.camera.centre - by);
        self.following = false;
    }

    /// Where in the world the pointer is, unless a panel is in the way.
    pub fn hovered(&self, ui: &Ui) -> Option<Point> {
        ui.input(|input| input.pointer.latest_pos())
            .filter(|&at| is_open_ground(ui, at))
            .map(|at| self.camera.to_world(point(at)))
    }

    /// Acts on the wheel, the arrow keys and the other buttons, and returns what the left button did.
    ///
    /// Events are taken one by one, so a whole drag within one slow frame still counts.
    pub fn take_input(&mut self, ui: &Ui) -> Vec<Gesture> {
        self.wheel_and_arrows(ui);
        let mut gestures = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, .. } if is_open_ground(ui, pos) => {
                    self.press = Some(Press {
                        button,
                        on_screen: pos,
                        in_world: self.camera.to_world(point(pos)),
                        dragged: false,
                    });
                }
                Event::PointerButton { pos, pressed: false, .. } => gestures.extend(self.release(pos)),
                Event::PointerMoved(to) => {
                    let drag = self.drag(to);
                    gestures.pop_if(|last| drag.is_some() && matches!(last, Gesture::Drag { .. }));
                    gestures.extend(drag);
                }
                _ => {}
            }
        }
        gestures
    }

    fn wheel_and_arrows(&mut self, ui: &Ui) {
        let (wheel, seconds) = ui.input(|input| (input.smooth_scroll_delta.y, input.stable_dt.min(0.05)));
        if let Some(pointer) = self.hovered(ui).filter(|_| wheel != 0.0) {
            self.zoom(f64::from(wheel / 200.0).exp(), if self.following { self.camera.centre } else { pointer });
        }
        let axis = |less, more| ui.input(|input| f64::from(input.key_down(less)) - f64::from(input.key_down(more)));
        let arrows = Point::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        if arrows != Point::ZERO && !ui.ctx().wants_keyboard_input() {
            self.pan(arrows * (ARROW_KEY_SPEED * f64::from(seconds) / self.camera.zoom));
        }
    }

    fn drag(&mut self, to: Pos2) -> Option<Gesture> {
        let press = self.press.as_mut()?;
        press.dragged |= press.on_screen.distance(to) > CLICK_SLACK;
        let (press, to) = (*press, self.camera.to_world(point(to)));
        if press.dragged && press.button != PointerButton::Primary {
            self.pan(to - press.in_world);
            return None;
        }
        press.dragged.then_some(Gesture::Drag { from: press.in_world, to })
    }

    fn release(&mut self, at: Pos2) -> Option<Gesture> {
        let press = self.press.take().filter(|press| press.button == PointerButton::Primary)?;
        let (from, to) = (press.in_world, self.camera.to_world(point(at)));
        Some(if press.dragged { Gesture::Drop { from, to } } else { Gesture::Click(from) })
    }

    /// The area being dragged out, if any.
    pub fn dragged_area(&self, ui: &Ui) -> Option<Rect> {
        let press = self.press.filter(|press| press.dragged && press.button == PointerButton::Primary)?;
        let pointer = ui.input(|input| input.pointer.latest_pos())?;
        Some(Rect::between(press.in_world, self.camera.to_world(point(pointer))))
    }
}

fn is_open_ground(ui: &Ui, at: Pos2) -> bool {
    ui.max_rect().contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view() -> View {
        let mut view = View::new();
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
        for factor in [3.0, 1e9, 0.1] {
            view.zoom(factor, under);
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
