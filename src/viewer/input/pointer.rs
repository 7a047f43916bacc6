use egui::{Event, Key, PointerButton, Pos2, Ui};

use super::view::{View, point};
use crate::Point;

/// A press that moves less than this many points is a click.
const CLICK_SLACK: f32 = 4.0;
/// A path keeps a point every so many points of the screen.
const PATH_SPACING: f64 = 6.0;
/// Points a second.
const ARROW_KEY_SPEED: f64 = 700.0;

/// What the left button did, in world units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gesture {
    Click(Point),
    Drag {
        from: Point,
        to: Point,
    },
    /// The end of a drag, with the points that it went through.
    Drop {
        from: Point,
        to: Point,
        path: Vec<Point>,
    },
}

#[derive(Clone, Copy)]
struct Press {
    button: PointerButton,
    on_screen: Pos2,
    in_world: Point,
    dragged: bool,
}

#[derive(Default)]
pub(crate) struct Pointer {
    press: Option<Press>,
    path: Vec<Point>,
}

impl Pointer {
    /// `None` if a panel is in the way.
    pub fn hovered(&self, ui: &Ui, view: &View) -> Option<Point> {
        ui.input(|input| input.pointer.latest_pos())
            .filter(|&at| is_open_ground(ui, at))
            .map(|at| view.camera.to_world(point(at)))
    }

    /// Acts on the wheel, the arrow keys and the other buttons, and returns what the left button did.
    ///
    /// Events are taken one by one, so a whole drag within one slow frame still counts.
    pub fn take_input(&mut self, ui: &Ui, view: &mut View) -> Vec<Gesture> {
        self.wheel_and_arrows(ui, view);
        let mut gestures = Vec::new();
        // A drag that leaves the view ends at its edge, and not somewhere unseen.
        let in_view = |at: Pos2| ui.max_rect().clamp(at);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, .. } if is_open_ground(ui, pos) => {
                    self.press = Some(Press {
                        button,
                        on_screen: pos,
                        in_world: view.camera.to_world(point(pos)),
                        dragged: false,
                    });
                    self.path = vec![view.camera.to_world(point(pos))];
                }
                Event::PointerButton { pos, pressed: false, .. } => gestures.extend(self.release(in_view(pos), view)),
                Event::PointerGone => self.press = None,
                Event::PointerMoved(to) => {
                    let drag = self.drag(in_view(to), view);
                    gestures.pop_if(|last| drag.is_some() && matches!(last, Gesture::Drag { .. }));
                    gestures.extend(drag);
                }
                _ => {}
            }
        }
        gestures
    }

    fn wheel_and_arrows(&self, ui: &Ui, view: &mut View) {
        let (wheel, seconds) = ui.input(|input| (input.smooth_scroll_delta.y, input.stable_dt.min(0.05)));
        let pinch = |event: &Event| if let &Event::Zoom(factor) = event { factor } else { 1.0 };
        let factor = (wheel / 200.0).exp() * ui.input(|input| input.events.iter().map(pinch).product::<f32>());
        if let Some(pointer) = self.hovered(ui, view).filter(|_| factor != 1.0) {
            view.zoom(factor.into(), if view.following { view.camera.centre } else { pointer });
        }
        let axis = |less, more| ui.input(|input| f64::from(input.key_down(less)) - f64::from(input.key_down(more)));
        let arrows = Point::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        if arrows != Point::ZERO && !ui.ctx().wants_keyboard_input() {
            view.pan(arrows * (ARROW_KEY_SPEED * f64::from(seconds) / view.camera.zoom));
        }
    }

    fn drag(&mut self, to: Pos2, view: &mut View) -> Option<Gesture> {
        let press = self.press.as_mut()?;
        press.dragged |= press.on_screen.distance(to) > CLICK_SLACK;
        let (press, to) = (*press, view.camera.to_world(point(to)));
        if press.dragged && press.button != PointerButton::Primary {
            view.pan(to - press.in_world);
            return None;
        }
        if self.path.last().is_none_or(|last| last.distance(to) * view.camera.zoom >= PATH_SPACING) {
            self.path.push(to);
        }
        press.dragged.then_some(Gesture::Drag { from: press.in_world, to })
    }

    fn release(&mut self, at: Pos2, view: &View) -> Option<Gesture> {
        let press = self.press.take().filter(|press| press.button == PointerButton::Primary)?;
        let (from, to) = (press.in_world, view.camera.to_world(point(at)));
        let path = std::mem::take(&mut self.path).into_iter().chain([to]).collect();
        Some(if press.dragged { Gesture::Drop { from, to, path } } else { Gesture::Click(from) })
    }

    pub fn path(&self, ui: &Ui, view: &View) -> Option<Vec<Point>> {
        self.press.filter(|press| press.dragged && press.button == PointerButton::Primary)?;
        let pointer = ui.max_rect().clamp(ui.input(|input| input.pointer.latest_pos())?);
        Some([&self.path[..], &[view.camera.to_world(point(pointer))]].concat())
    }
}

fn is_open_ground(ui: &Ui, at: Pos2) -> bool {
    ui.max_rect().contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
}
