//! What clicking and dragging in the world does with each tool.

use super::action::Action;
use super::commands::Tool;
use super::pointer::Gesture;
use super::view::View;
use crate::Kind;
use crate::geometry::{Point, Rect};
use crate::picture::{Figure, Scene};
use crate::simulation::Edit;
use crate::viewer::session::Frame;

const MOST_REMOVED_AT_ONCE: usize = 500;

/// The rectangle of terrain at `at`; of several, the one drawn on top.
pub(crate) fn wall_at(scene: &Scene, at: Point) -> Option<Rect> {
    scene.terrain.obstacles_in(Rect::around(at, 1e-6)).pop()
}

/// A dragged wall is at least a body thick, so that a straight stroke makes one.
pub(crate) fn thickened(area: Rect, scene: &Scene) -> Rect {
    area.union(Rect::around(area.centre(), scene.body_size))
}

pub(crate) fn figure_at<'a>(frame: &'a Frame, view: &View, at: Point) -> Option<&'a Figure> {
    frame.scene.pick(at, view.reach(), frame.progress())
}

/// The tool in hand, and what it works with.
pub(crate) struct Toolbox {
    pub tool: Tool,
    /// The species that is added, and also tuned and charted.
    pub species: usize,
}

impl Toolbox {
    pub fn new(tool: Tool, frame: &Frame) -> Self {
        let first_animal = frame.scenario.species.iter().position(|species| species.kind == Kind::Herbivore);
        Self { tool, species: first_animal.unwrap_or(0) }
    }

    /// What `gesture` asks for. A tool that has no use for a drag pans `view` with it.
    pub fn apply(&self, gesture: Gesture, frame: &Frame, view: &mut View) -> Option<Action> {
        let scene = &frame.scene;
        match (self.tool, gesture) {
            (Tool::Select, Gesture::Click(at)) => {
                Some(Action::Select(figure_at(frame, view, at).map(|figure| figure.id)))
            }
            (Tool::Select | Tool::Place | Tool::Lab, Gesture::Drag { from, to }) => {
                view.pan(to - from);
                None
            }

            (Tool::Wall, Gesture::Drop { from, to }) => build(thickened(Rect::between(from, to), scene), scene),
            (Tool::Wall, Gesture::Click(at)) => build(Rect::around(at, 4.0 * scene.body_size), scene),

            (Tool::Erase, Gesture::Click(at)) => {
                Some(Action::change("Erased a wall", vec![Edit::remove_obstacle(wall_at(scene, at)?)]))
            }
            (Tool::Erase, Gesture::Drop { from, to }) => {
                let area = thickened(Rect::between(from, to), scene);
                let has_walls = !scene.terrain.obstacles_in(area).is_empty();
                has_walls.then(|| Action::change("Erased walls", vec![Edit::remove_wall(area)]))
            }

            (Tool::Place, Gesture::Click(at)) => {
                let species = frame.scenario.species.get(self.species)?;
                Some(Action::change(format!("Added {}", species.name), vec![Edit::place(&species.name, at)]))
            }
            (Tool::Remove, Gesture::Click(at)) => remove(figure_at(frame, view, at).into_iter()),
            (Tool::Remove, Gesture::Drop { from, to }) => {
                let area = Rect::between(from, to);
                remove(scene.plants.iter().chain(&scene.animals).filter(|figure| area.covers(figure.position)))
            }
            _ => None,
        }
    }
}

fn build(wall: Rect, scene: &Scene) -> Option<Action> {
    let bounds = scene.terrain.bounds();
    wall.overlaps(bounds).then(|| Action::change("Built a wall", vec![Edit::add_wall(wall.clipped_to(bounds))]))
}

fn remove<'a>(figures: impl Iterator<Item = &'a Figure>) -> Option<Action> {
    let edits: Vec<Edit> = figures.map(|figure| Edit::remove(figure.id)).collect();
    Some(match edits.len() {
        0 => return None,
        1 => Action::change("Removed an organism", edits),
        count @ ..=MOST_REMOVED_AT_ONCE => Action::change(format!("Removed {count} organisms"), edits),
        count => {
            Action::Refuse(format!("That is {count} organisms; at most {MOST_REMOVED_AT_ONCE} can be removed at once."))
        }
    })
}
