//! What clicking and dragging in the world does with each tool.

use super::action::{CreatureAction, UiAction};
use super::commands::Tool;
use super::pointer::Gesture;
use super::release::PendingRelease;
use super::view::View;
use crate::picture::{Actor, Scene};
use crate::tooling::{Cover, FieldRules, Paint, Swath};
use crate::viewer::session::Frame;
use crate::{Edit, Id, Kind, Point, Rect, Scenario};

/// What the brush fills a field with if that has no limit.
const USUAL_AMOUNT: f64 = 100.0;

/// The topmost obstacle at `at`.
pub(crate) fn wall_at(scene: &Scene, at: Point) -> Option<Rect> {
    scene.terrain.obstacles_in(Rect::around(at, 1e-6)).pop()
}

/// A dragged wall is at least a body thick, so that a straight stroke makes one.
pub(crate) fn thickened(area: Rect, scene: &Scene) -> Rect {
    area.union(Rect::around(area.centre(), scene.body_size))
}

pub(crate) fn actor_at<'a>(frame: &'a Frame, view: &View, at: Point) -> Option<&'a Actor> {
    frame.scene.pick(at, view.reach(), frame.progress())
}

pub(crate) fn animal_at<'a>(frame: &'a Frame, view: &View, at: Point) -> Option<&'a Actor> {
    let distance = |animal: &Actor| animal.shown_at(frame.progress()).distance(at) - animal.radius;
    let nearest = frame.scene.animals.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.filter(|animal| distance(animal) < 2.0 * view.reach())
}

pub(crate) struct Toolbox {
    pub tool: Tool,
    /// The species that is added, and also changed, scripted, tuned and charted.
    pub species: usize,
    /// Indices into the scenario's ground types and fields.
    pub ground: usize,
    pub field: usize,
    /// The field brush's value, as a share of the field's usual maximum.
    pub strength: f64,
    /// Whether walls are built and erased with a brush, and not as boxes.
    pub brushes_walls: bool,
    /// Whether the Remove brush takes only the chosen species.
    pub clears_one: bool,
    /// By tool.
    radii: [f64; Tool::Lab as usize + 1],
    pub radius_range: [f64; 2],
    /// The animal whose goal is being dragged out.
    pub goal_animal: Option<Id>,
    /// A pending release takes clicks in place of the tool.
    pub release: Option<PendingRelease>,
}

impl Toolbox {
    pub fn new(tool: Tool, frame: &Frame) -> Self {
        let first_animal = frame.scenario.species.iter().position(|species| species.kind == Kind::Herbivore);
        let side = frame.scene.terrain.bounds().max.max_norm();
        let mut radii = [(side / 30.0).min(20.0 * frame.scene.body_size); _];
        radii[Tool::Wall as usize] /= 4.0;
        radii[Tool::Erase as usize] /= 2.0;
        Self {
            tool,
            species: first_animal.unwrap_or(0),
            ground: Cover::Water as usize,
            field: 0,
            strength: 1.0,
            brushes_walls: false,
            clears_one: false,
            radii,
            radius_range: [(frame.scene.body_size / 2.0).min(side / 100.0), side / 4.0],
            goal_animal: None,
            release: None,
        }
    }

    /// Keeps the selections valid when the scenario changes, and selects any new species.
    pub fn follow(&mut self, before: &Scenario, now: &Scenario) {
        let (was, is) = (&before.spec.species, &now.spec.species);
        let new = is.keys().position(|name| !was.contains_key(name));
        let kept = was.keys().nth(self.species).and_then(|chosen| is.keys().position(|name| name == chosen));
        self.species = new.or(kept).unwrap_or(self.species).min(is.len().saturating_sub(1));
        self.field = if now.fields.len() > before.fields.len() {
            now.fields.iter().position(|field| before.fields.iter().all(|old| old.name != field.name)).unwrap_or(0)
        } else {
            self.field.min(now.fields.len().saturating_sub(1))
        };
        self.ground = self.ground.min(now.ground_types.len() - 1);
    }

    pub fn radius(&self) -> Option<f64> {
        let is_a_brush = match self.tool {
            Tool::Wall | Tool::Erase => self.brushes_walls,
            tool => matches!(tool, Tool::Ground | Tool::Field | Tool::Place | Tool::Remove),
        };
        is_a_brush.then_some(self.radii[self.tool as usize])
    }

    pub fn set_radius(&mut self, radius: f64) {
        self.radii[self.tool as usize] = radius.clamp(self.radius_range[0], self.radius_range[1]);
    }

    pub fn amount_for(&self, field: &FieldRules) -> f64 {
        let start = field.raster.as_ref().map_or(field.start, |raster| raster.range[1]);
        let top = if field.max.is_finite() { field.max } else { start.max(field.min + USUAL_AMOUNT) };
        (field.min + self.strength * (top - field.min)).min(top)
    }

    /// A tool that does not use drags pans `view` instead.
    pub fn apply(&mut self, gesture: Gesture, frame: &Frame, view: &mut View) -> Option<UiAction> {
        let scene = &frame.scene;
        let neat = |point: Point| point.rounded_for(scene.body_size);
        match (self.tool, gesture) {
            (_, Gesture::Click(at)) if let Some(release) = &self.release => {
                Some(CreatureAction::Release(Some(release.area(at))).into())
            }
            (_, Gesture::Drop { .. }) if self.release.is_some() => None,
            (Tool::Select, Gesture::Click(at)) => Some(match actor_at(frame, view, at) {
                None if !scene.fields.is_empty() && scene.terrain.bounds().admits(at) => UiAction::SelectCell(at),
                actor => UiAction::Select(actor.map(|actor| actor.id)),
            }),
            (tool, Gesture::Drag { from, to })
                if matches!(tool, Tool::Select | Tool::Lab) || self.release.is_some() =>
            {
                view.pan(to - from);
                None
            }

            (Tool::Place, Gesture::Click(at)) => {
                let name = &frame.scenario.species.get(self.species)?.name;
                Some(UiAction::change(format!("Added {name}"), vec![Edit::place(name, neat(at))]))
            }
            (Tool::Remove, Gesture::Click(at)) => {
                Some(UiAction::change("Removed an organism", vec![Edit::remove(actor_at(frame, view, at)?.id)]))
            }
            (_, Gesture::Click(at)) if self.radius().is_some() => self.stroke(vec![at], frame),
            (_, Gesture::Drop { path, .. }) if self.radius().is_some() => self.stroke(path, frame),

            (Tool::Wall, Gesture::Drop { from, to, .. }) => build(thickened(Rect::between(from, to), scene), scene),
            (Tool::Wall, Gesture::Click(at)) => build(Rect::around(at, 4.0 * scene.body_size), scene),
            (Tool::Erase, Gesture::Click(at)) => {
                Some(UiAction::change("Erased a wall", vec![Edit::remove_obstacle(wall_at(scene, at)?)]))
            }
            (Tool::Erase, Gesture::Drop { from, to, .. }) => {
                let area = thickened(Rect::between(neat(from), neat(to)), scene);
                let has_walls = !scene.terrain.obstacles_in(area).is_empty();
                has_walls.then(|| UiAction::change("Erased walls", vec![Edit::remove_wall(area)]))
            }

            (Tool::Goal, Gesture::Drag { from, .. }) => {
                self.goal_animal = self.goal_animal.or_else(|| Some(animal_at(frame, view, from)?.id));
                None
            }
            (Tool::Goal, Gesture::Drop { from, to, .. }) => {
                let goal_animal =
                    self.goal_animal.take().and_then(|id| scene.actor(id)).or_else(|| animal_at(frame, view, from));
                Some(goal_animal.map_or(UiAction::Refuse("Begin the drag on an animal.".into()), |goal_animal| {
                    give_goal(goal_animal, to, frame)
                }))
            }
            _ => None,
        }
    }

    fn stroke(&self, path: Vec<Point>, frame: &Frame) -> Option<UiAction> {
        let (scenario, radius) = (&frame.scenario, self.radius()?);
        let species = || scenario.species.get(self.species).map(|species| species.name.clone());
        let (label, paint) = match self.tool {
            Tool::Ground => {
                let name = &scenario.ground_types.get(self.ground)?.name;
                (format!("Painted {name}"), Paint::Ground(name.clone()))
            }
            Tool::Field => {
                let field = scenario.fields.get(self.field)?;
                (format!("Painted {}", field.name), Paint::Field(field.name.clone(), self.amount_for(field)))
            }
            Tool::Wall => ("Built a wall".to_owned(), Paint::Wall),
            Tool::Erase => ("Erased walls".to_owned(), Paint::NoWall),
            Tool::Place => (format!("Scattered {}", species()?), Paint::Scatter(species()?)),
            _ => ("Cleared organisms".to_owned(), Paint::Clear(species().filter(|_| self.clears_one))),
        };
        // A field's strokes are written into the scenario, so they are kept short.
        let mut path = Vec::from_iter(path.into_iter().map(|point| point.rounded_for(radius)));
        let last = path.pop();
        path.dedup_by(|next, kept| next.distance(*kept) < radius / 2.0);
        path.extend(last);
        let radius = Point::new(radius, 0.0).rounded_for(radius).x;
        Some(UiAction::change(label, vec![Edit::brush(Swath { path, radius }, paint)]))
    }
}

fn build(wall: Rect, scene: &Scene) -> Option<UiAction> {
    let (bounds, [min, max]) = (scene.terrain.bounds(), [wall.min, wall.max].map(|at| at.rounded_for(scene.body_size)));
    let wall = Rect { min, max };
    wall.overlaps(bounds).then(|| UiAction::change("Built a wall", vec![Edit::add_wall(wall.clipped_to(bounds))]))
}

fn give_goal(animal: &Actor, to: Point, frame: &Frame) -> UiAction {
    let name = &frame.scenario.species[animal.species].name;
    let to = frame.scene.terrain.bounds().clamp(to).rounded_for(animal.radius);
    UiAction::change(format!("Gave {name} {} a goal", animal.id), vec![Edit::goal(animal.id, to)])
}
