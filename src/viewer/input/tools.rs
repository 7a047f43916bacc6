//! What clicking and dragging in the world does with each tool.

use egui::{Color32, CursorIcon, Ui};

use super::app::App;
use super::commands::Tool;
use super::hud::Toast;
use super::panels::Tab;
use super::pen::Pen;
use super::session::Frame;
use super::theme::RED;
use super::view::Gesture;
use crate::geometry::{Point, Rect};
use crate::picture::{Figure, Scene};
use crate::simulation::Edit;

/// How near a click must be, in points.
const REACH: f64 = 12.0;
const MOST_REMOVED_AT_ONCE: usize = 500;

/// The rectangle of terrain at `at`; of several, the one drawn on top.
pub(super) fn wall_at(scene: &Scene, at: Point) -> Option<Rect> {
    scene.terrain.obstacles_in(Rect::around(at, 1e-6)).pop()
}

/// A dragged wall is at least a body thick, so that a straight stroke makes one.
fn thickened(area: Rect, scene: &Scene) -> Rect {
    area.union(Rect::around(area.centre(), scene.body_size))
}

impl App {
    fn reach(&self) -> f64 {
        REACH / self.view.camera.zoom
    }

    fn figure_at<'a>(&self, frame: &'a Frame, at: Point) -> Option<&'a Figure> {
        frame.scene.pick(at, self.reach(), frame.progress())
    }

    pub(super) fn use_tool(&mut self, gesture: Gesture, frame: &Frame) {
        let scene = &frame.scene;
        if self.tool == Tool::Lab && self.lab.take(gesture, scene, self.reach()) {
            return;
        }
        match (self.tool, gesture) {
            (Tool::Select, Gesture::Click(at)) => self.select(self.figure_at(frame, at).map(|figure| figure.id)),
            (Tool::Select | Tool::Place | Tool::Lab, Gesture::Drag { from, to }) => self.view.pan(to - from),

            (Tool::Wall, Gesture::Drag { from, to }) if self.tab == Tab::Lab => {
                self.lab.draft(scene, None, thickened(Rect::between(from, to), scene))
            }
            (Tool::Wall, Gesture::Drop { from, to }) => self.build(thickened(Rect::between(from, to), scene), scene),
            (Tool::Wall, Gesture::Click(at)) => self.build(Rect::around(at, 4.0 * scene.body_size), scene),

            (Tool::Erase, Gesture::Click(at)) if let Some(wall) = wall_at(scene, at) => {
                self.change("Erased a wall", vec![Edit::remove_obstacle(wall)])
            }
            (Tool::Erase, Gesture::Drop { from, to }) => {
                let area = thickened(Rect::between(from, to), scene);
                if !scene.terrain.obstacles_in(area).is_empty() {
                    self.change("Erased walls", vec![Edit::remove_wall(area)]);
                }
            }

            (Tool::Place, Gesture::Click(at)) if let Some(species) = frame.scenario.species.get(self.species) => {
                self.change(format!("Added {}", species.name), vec![Edit::place(&species.name, at)]);
            }
            (Tool::Remove, Gesture::Click(at)) => self.remove(self.figure_at(frame, at).into_iter()),
            (Tool::Remove, Gesture::Drop { from, to }) => {
                self.remove(
                    scene
                        .plants
                        .iter()
                        .chain(&scene.animals)
                        .filter(|figure| Rect::between(from, to).covers(figure.position)),
                );
            }
            _ => {}
        }
    }

    fn build(&mut self, wall: Rect, scene: &Scene) {
        if wall.overlaps(scene.terrain.bounds()) {
            self.change("Built a wall", vec![Edit::add_wall(wall.clipped_to(scene.terrain.bounds()))]);
        }
    }

    fn remove<'a>(&mut self, figures: impl Iterator<Item = &'a Figure>) {
        let edits: Vec<Edit> = figures.map(|figure| Edit::remove(figure.id)).collect();
        match edits.len() {
            0 => {}
            1 => self.change("Removed an organism", edits),
            count @ ..=MOST_REMOVED_AT_ONCE => self.change(format!("Removed {count} organisms"), edits),
            count => {
                self.toast = Some(Toast::refused(format!(
                    "That is {count} organisms; at most {MOST_REMOVED_AT_ONCE} can be removed at once."
                )))
            }
        }
    }

    /// Shows what the tool would do where the pointer is.
    pub(super) fn show_tool(&self, ui: &Ui, pen: &Pen, frame: &Frame) {
        let (scene, Some(at)) = (&frame.scene, self.view.hovered(ui)) else { return };
        if !matches!(self.tool, Tool::Select | Tool::Lab) {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let colour = if matches!(self.tool, Tool::Erase | Tool::Remove) { RED } else { Color32::WHITE };
        let outline = match (self.tool, self.view.dragged_area(ui)) {
            (Tool::Wall | Tool::Erase, Some(area)) => Some(thickened(area, scene)),
            (Tool::Remove, Some(area)) => Some(area),
            (Tool::Erase | Tool::Lab, None) => wall_at(scene, at),
            (Tool::Place, None) => {
                frame.scenario.species.get(self.species).map(|species| Rect::around(at, species.numbers.radius))
            }
            (Tool::Select | Tool::Remove, None) if let Some(figure) = self.figure_at(frame, at) => {
                pen.ring(figure.shown_at(frame.progress()), (1.9 * figure.radius).max(self.reach()), 1.5, colour);
                None
            }
            _ => None,
        };
        outline.into_iter().for_each(|area| pen.area(area, 1.5, colour, 0.25));
    }
}
