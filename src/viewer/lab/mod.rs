//! The route lab: routes and trails that are recomputed as they are dragged.
//!
//! What is being dragged is a draft. Letting go makes it an ordinary edit of the world.

mod cost_map;
mod routes;
mod stepper;
mod trails;

use std::borrow::Cow;
use std::sync::Arc;

use egui::Ui;

use super::input::{Gesture, Tool, Toolbox, UiAction, thickened, wall_at};
use super::overlay::WorldPainter;
use super::overlay::corner_rule::Reasoning;
use super::session::Frame;
use super::theme::{BLUE, GOLD, RED};
use crate::picture::Scene;
use crate::tooling::TrailsSpec;
use crate::words::same_key;
use crate::{Edit, Point, Rect, Scenario, Terrain};
use routes::Routes;
use stepper::Stepper;
use trails::{Picked, TrailEditor};

enum Dragged {
    /// The start or the goal.
    End(usize),
    Node(String),
    Wall(Rect),
}

pub(super) struct Lab {
    on_trails: bool,
    routes: Routes,
    editor: TrailEditor,
    /// The trails as last synchronised with the world.
    synced_trails: TrailsSpec,
    dragged: Option<Dragged>,
    draft_terrain: Option<Arc<Terrain>>,
    moved_wall: Option<[Rect; 2]>,
}

impl Lab {
    pub fn new(frame: &Frame) -> Self {
        Self {
            on_trails: !frame.trails.nodes.is_empty(),
            routes: Routes::new(frame),
            editor: TrailEditor::new(frame.trails.nodes.is_empty()),
            synced_trails: TrailsSpec::default(),
            dragged: None,
            draft_terrain: None,
            moved_wall: None,
        }
    }

    pub fn is_working(&self) -> bool {
        self.routes.is_working()
    }

    /// `scene` with the drafted terrain. Routes are a lone walker's, so organisms are hidden while they are shown.
    pub fn scene<'a>(&self, scene: &'a Scene) -> Cow<'a, Scene> {
        let mut shown = if self.on_trails { Cow::Borrowed(scene) } else { Cow::Owned(scene.bare()) };
        if let Some(terrain) = &self.draft_terrain {
            shown.to_mut().terrain = Arc::clone(terrain);
        }
        shown
    }

    pub fn reasoning(&self) -> Option<&Reasoning> {
        self.routes.reasoning().filter(|_| !self.on_trails)
    }

    fn stepper(&mut self) -> Option<&mut Stepper> {
        if self.on_trails { self.editor.stepper.as_mut() } else { self.routes.stepper() }
    }

    /// The caption of the current search step, with its index and the step count.
    pub fn caption(&mut self) -> Option<(String, [usize; 2])> {
        self.stepper().map(|stepper| (stepper.caption(), stepper.place()))
    }

    pub fn turn_step(&mut self, by: isize) {
        let on_trails = self.on_trails;
        match self.stepper() {
            Some(stepper) => stepper.turn(by),
            None if on_trails => self.editor.shows_search = true,
            None => self.routes.show_search(),
        }
    }

    pub fn deselect(&mut self) {
        self.editor.picked = Picked::Nothing;
    }

    pub fn remove_picked(&mut self) {
        if self.on_trails {
            self.editor.remove_picked();
        }
    }

    fn draft(&mut self, scene: &Scene, old: Option<Rect>, new: Rect) {
        let kept = scene.terrain.obstacles().iter().copied().filter(|&obstacle| Some(obstacle) != old);
        self.draft_terrain = scene.terrain.with_obstacles(kept.chain([new])).ok().map(Arc::new);
    }

    /// Returns whether the lab consumed the gesture.
    pub fn take(&mut self, toolbox: &Toolbox, gesture: &Gesture, scene: &Scene, reach: f64) -> bool {
        if let (Tool::Wall, None, &Gesture::Drag { from, to }) = (toolbox.tool, toolbox.radius(), gesture) {
            self.draft(scene, None, thickened(Rect::between(from, to), scene));
        }
        toolbox.tool == Tool::Lab && self.take_own(gesture, scene, reach)
    }

    fn take_own(&mut self, gesture: &Gesture, scene: &Scene, reach: f64) -> bool {
        let bounds = scene.terrain.bounds();
        let (from, to) = match *gesture {
            Gesture::Click(at) if self.on_trails && bounds.covers(at) => {
                self.editor.click(at, reach);
                return true;
            }
            Gesture::Click(_) => return false,
            Gesture::Drag { from, to } | Gesture::Drop { from, to, .. } => (from, bounds.clamp(to)),
        };
        let Some(dragged) = self.dragged.take().or_else(|| self.grab(from, scene, reach)) else { return false };
        let is_dropped = matches!(gesture, Gesture::Drop { .. });
        match &dragged {
            Dragged::End(end) => self.routes.ends()[*end] = to,
            Dragged::Node(name) => drop(self.editor.trails.nodes.insert(name.clone(), to)),
            &Dragged::Wall(wall) => {
                let moved = Rect { min: wall.min + (to - from), max: wall.max + (to - from) };
                self.draft(scene, Some(wall), moved);
                self.moved_wall = is_dropped.then_some([wall, moved]);
            }
        }
        self.dragged = (!is_dropped).then_some(dragged);
        true
    }

    fn grab(&mut self, at: Point, scene: &Scene, reach: f64) -> Option<Dragged> {
        let handle = match self.on_trails {
            true => self.editor.node_near(at, reach).map(Dragged::Node),
            false => self.routes.ends().iter().position(|end| end.distance(at) <= 1.5 * reach).map(Dragged::End),
        };
        handle.or_else(|| wall_at(scene, at).map(Dragged::Wall))
    }

    pub fn draw(&self, painter: &WorldPainter) {
        if self.on_trails { self.editor.draw(painter) } else { self.routes.draw(painter) }
    }

    pub fn panel(&mut self, ui: &mut Ui, frame: &Frame) {
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.on_trails, false, "Routes");
            ui.radio_value(&mut self.on_trails, true, "Trails");
        });
        if self.on_trails {
            self.editor.panel(ui)
        } else {
            self.routes.panel(ui, frame)
        }
        if let Some(stepper) = self.stepper() {
            let [step, count] = stepper.place();
            let mut shown = step + 1;
            if ui.add(egui::Slider::new(&mut shown, 1..=count).text("step")).changed() {
                stepper.go_to(shown - 1);
            }
            ui.colored_label(GOLD, "Gold nodes are final, and point the way on.");
            ui.colored_label(BLUE, "Blue ones are open, with their best offer so far.");
            ui.colored_label(RED, "A red line is an offer that is turned down.");
        }
    }

    /// Call while no button is down. Commits any draft as an edit, or else resynchronises once the world
    /// `has_caught_up`.
    pub fn release(&mut self, frame: &Frame, has_caught_up: bool) -> Option<UiAction> {
        self.dragged = None;
        if let Some([old, new]) = self.moved_wall.take() {
            return Some(UiAction::change("Moved a wall", vec![Edit::remove_obstacle(old), Edit::add_wall(new)]));
        } else if self.editor.trails != self.synced_trails {
            self.synced_trails = self.editor.trails.clone();
            let stops = self.editor.renamed.take().map(|names| renamed_stops(&frame.scenario, &names));
            let edits = [Edit::trails(self.synced_trails.clone())].into_iter().chain(stops.into_iter().flatten());
            return Some(UiAction::change("Changed the trails", edits.collect()));
        } else if has_caught_up {
            self.draft_terrain = None;
            if self.synced_trails != *frame.trails {
                self.synced_trails.clone_from(&frame.trails);
                self.editor.trails.clone_from(&frame.trails);
            }
        }
        None
    }

    /// Keeps the routes up to date while the lab `is_open`.
    pub fn search(&mut self, frame: &Frame, is_open: bool) {
        let wanted = (is_open && !self.on_trails).then(|| self.draft_terrain.as_ref().unwrap_or(&frame.scene.terrain));
        self.routes.update(wanted, frame);
        self.editor.update_search();
    }
}

/// The edits that rename a trail node in every `stops` param.
fn renamed_stops(scenario: &Scenario, [old, new]: &[String; 2]) -> Vec<Edit> {
    let own =
        scenario.spec.species.iter().map(|(name, species)| (format!("species.{name}.params.stops"), &species.params));
    let edit = |(path, params): (String, &serde_json::Map<String, serde_json::Value>)| {
        let mut stops = params.get("stops")?.as_array()?.clone();
        let named = stops.iter_mut().filter(|stop| stop.as_str().is_some_and(|stop| same_key(stop, old)));
        (named.map(|stop| *stop = new.as_str().into()).count() > 0).then(|| Edit::set(&path, serde_json::json!(stops)))
    };
    own.chain([("params.stops".to_owned(), &scenario.spec.params)]).filter_map(edit).collect()
}
