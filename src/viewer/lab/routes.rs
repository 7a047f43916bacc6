//! One start, one goal, and the way that each navigation mode takes between them.

use std::sync::Arc;

use egui::{Color32, RichText, Ui};

use super::cost_map::{Cost, CostMap, show_costs};
use super::stepper::Stepper;
use crate::tooling::{LoneWalk, LoneWalkStatus, LoneWalker, Navigation, Species};
use crate::viewer::overlay::WorldPainter;
use crate::viewer::overlay::corner_rule::Reasoning;
use crate::viewer::platform::Job;
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, BLUE, GOLD, RED, VIOLET};
use crate::words::clipped;
use crate::{Point, Rect, Terrain};

/// A colour and a width for each of [`Navigation::ALL`]. Ways that coincide show as nested stripes.
const INKS: [(Color32, f32); 4] = [(GOLD, 5.5), (VIOLET, 3.0), (BLUE, 9.0), (RED, 1.5)];
const WIDEST_FIRST: [usize; 4] = [2, 0, 1, 3];

#[derive(Clone, Copy, PartialEq)]
struct RouteRequest {
    ends: [Point; 2],
    radius: f64,
    speed: f64,
    with_tree: bool,
    shows: RouteView,
}

#[derive(Clone, Copy, PartialEq)]
enum RouteView {
    Ways,
    CornerRule,
    Search,
}

#[derive(Default)]
struct RouteResult {
    walks: Vec<LoneWalk>,
    tree: Vec<[Point; 2]>,
    reasoning: Reasoning,
    costs: Vec<Cost>,
    stepper: Option<Stepper>,
}

pub(super) struct Routes {
    request: RouteRequest,
    asked: Option<(RouteRequest, CostMap)>,
    /// The name of the species that walks, if any does.
    species: Option<String>,
    job: Job<RouteResult>,
    result: RouteResult,
    shown: [bool; 4],
}

fn solve(
    RouteRequest { ends: [from, to], radius, speed, with_tree, shows }: RouteRequest,
    cost_map: &CostMap,
) -> RouteResult {
    let terrain = cost_map.terrain();
    let near = terrain.obstacles_in(Rect::between(from, to).padded(20.0 * radius));
    RouteResult {
        walks: Navigation::ALL.map(|mode| terrain.walk_alone(from, to, LoneWalker { radius, speed, mode })).into(),
        costs: cost_map.costs(),
        stepper: (shows == RouteView::Search)
            .then(|| terrain.search(from, to, radius))
            .flatten()
            .map(Stepper::on_corners),
        tree: if with_tree { terrain.tree_to(to, radius) } else { Vec::new() },
        reasoning: Reasoning {
            swerve: None,
            from: terrain.nearest_free(from, radius).unwrap_or(from),
            regions: near.into_iter().take(5000).map(|rect| rect.padded(radius)).collect(),
            steps: terrain.explain(from, to, radius),
            plan: Vec::new(),
        },
    }
}

impl Routes {
    /// It begins with a trip that the scenario has, or else with one across the world.
    pub fn new(frame: &Frame) -> Self {
        let (terrain, radius) = (&frame.scene.terrain, frame.scene.body_size);
        let size = terrain.bounds().max;
        let trip = frame.scenario.placed.iter().find_map(|placed| Some([placed.at, placed.goal?]));
        let ends = trip.unwrap_or([(0.1, 0.8), (0.9, 0.2)].map(|(x, y)| Point::new(size.x * x, size.y * y)));
        let request = RouteRequest {
            ends: ends.map(|end| terrain.nearest_free(end, radius).unwrap_or(end)),
            radius,
            speed: LoneWalker::USUAL.speed,
            with_tree: true,
            shows: RouteView::Ways,
        };
        Self {
            request,
            asked: None,
            species: None,
            job: Job::default(),
            result: RouteResult::default(),
            shown: [true; 4],
        }
    }

    pub fn ends(&mut self) -> &mut [Point; 2] {
        &mut self.request.ends
    }

    pub fn is_working(&self) -> bool {
        self.job.is_running()
    }

    pub fn reasoning(&self) -> Option<&Reasoning> {
        (self.request.shows == RouteView::CornerRule).then_some(&self.result.reasoning)
    }

    pub fn stepper(&mut self) -> Option<&mut Stepper> {
        self.result.stepper.as_mut()
    }

    pub fn show_search(&mut self) {
        self.request.shows = RouteView::Search;
    }

    /// Collects a finished result, and restarts the job if its inputs changed. `terrain` is `None` while the routes are
    /// hidden.
    pub fn update(&mut self, terrain: Option<&Arc<Terrain>>, frame: &Frame) {
        if let Some(result) = self.job.finished() {
            self.result = result;
        }
        let Some(terrain) = terrain else { return };
        let species = self.walking(frame);
        self.request.speed = species.map_or(LoneWalker::USUAL, Species::lone_walker).speed;
        let wanted = (self.request, CostMap::new(terrain, frame, species));
        if self.asked.as_ref() != Some(&wanted) && self.job.is_free() {
            let (request, cost_map) = self.asked.insert(wanted).clone();
            self.job.start(move || solve(request, &cost_map));
        }
    }

    fn walking<'a>(&self, frame: &'a Frame) -> Option<&'a Species> {
        let name = self.species.as_deref()?;
        frame.scenario.species.iter().find(|species| *species.name == *name && species.numbers.speed > 0.0)
    }

    fn choose_species(&mut self, ui: &mut Ui, frame: &Frame) {
        let chosen = self.walking(frame).map_or("No species", |species| &species.name);
        egui::ComboBox::from_id_salt("walker").selected_text(clipped(chosen, 30)).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.species, None, "No species");
            for species in frame.scenario.species.iter().filter(|it| it.numbers.speed > 0.0) {
                if ui.selectable_value(&mut self.species, Some(species.name.to_string()), &species.name).clicked() {
                    self.request.radius = species.numbers.radius;
                }
            }
        });
    }

    pub fn draw(&self, painter: &WorldPainter) {
        if self.request.shows == RouteView::Ways {
            let thread = Color32::WHITE.gamma_multiply(if self.result.tree.len() < 2000 { 0.45 } else { 0.2 });
            self.result.tree.iter().for_each(|&[corner, next]| painter.line(corner, next, 1.0, thread));
            for (mode, walk) in WIDEST_FIRST
                .into_iter()
                .filter(|&mode| self.shown[mode])
                .filter_map(|mode| Some((mode, self.result.walks.get(mode)?)))
            {
                let (colour, width) = INKS[mode];
                painter.path(&walk.path, width, colour);
                if let Some(&end) = walk.path.last().filter(|_| walk.status == LoneWalkStatus::Stuck) {
                    painter.dot(end, 5.0, colour);
                    painter.label(
                        end,
                        if Navigation::ALL[mode] == Navigation::Corners { 10.0 } else { -26.0 },
                        &format!("{} is stuck", Navigation::ALL[mode].name()),
                        colour,
                    );
                }
            }
        }
        let stepper = self.result.stepper.as_ref();
        let are_labelled = stepper.map_or([false; 2], |stepper| [stepper.has_reached()(stepper.start()), true]);
        for ((end, name), is_labelled) in self.request.ends.into_iter().zip(["start", "goal"]).zip(are_labelled) {
            painter.area(Rect::around(end, self.request.radius), 1.0, Color32::WHITE, 0.3);
            painter.dot(end, 8.0, Color32::WHITE);
            if !is_labelled {
                painter.label(end, 14.0, name, Color32::WHITE);
            }
        }
        if let Some(stepper) = stepper {
            stepper.draw(painter);
            stepper.label(painter);
        }
    }

    pub fn panel(&mut self, ui: &mut Ui, frame: &Frame) {
        let (body_size, has_ground) = (frame.scene.body_size, frame.scene.ground.is_some());
        ui.label(theme::faint("Drag the start, the goal or any rock. The Wall and Erase tools work here too."));
        theme::section(ui, if has_ground { "Mode and time" } else { "Mode and length" });
        let cost = |walk: &LoneWalk| if has_ground { walk.ticks as f64 } else { walk.length() };
        let shortest = self.result.walks.get(2).map_or(0.0, cost);
        egui::Grid::new("modes").show(ui, |ui| {
            for (mode, walk) in self.result.walks.iter().enumerate() {
                ui.checkbox(&mut self.shown[mode], RichText::new(Navigation::ALL[mode].name()).color(INKS[mode].0));
                if walk.status == LoneWalkStatus::Arrived {
                    ui.label(if has_ground {
                        format!("{} ticks", walk.ticks)
                    } else {
                        format!("{:.1}", walk.length())
                    });
                    ui.label(theme::faint(if shortest > 0.0 {
                        format!("{:.3} × shortest", cost(walk) / shortest)
                    } else {
                        String::new()
                    }));
                } else {
                    ui.label(walk.status.name());
                }
                ui.end_row();
            }
        });
        if self.result.walks.is_empty() {
            ui.label("Searching…");
        }
        if has_ground {
            show_costs(ui, &self.result.costs);
        }
        theme::section(ui, "Walker");
        self.choose_species(ui, frame);
        ui.add(
            egui::Slider::new(&mut self.request.radius, 0.2 * body_size..=10.0 * body_size)
                .logarithmic(true)
                .text("radius"),
        );
        let size = frame.scene.terrain.bounds().max;
        theme::facts(ui, "ends", |ui| {
            for (end, name) in self.request.ends.iter_mut().zip(["start", "goal"]) {
                ui.label(name);
                ui.horizontal(|ui| {
                    for (at, side) in [(&mut end.x, size.x), (&mut end.y, size.y)] {
                        ui.add(egui::DragValue::new(at).range(0.0..=side).speed(body_size).max_decimals(1));
                    }
                });
                ui.end_row();
            }
        });
        theme::section(ui, "Show");
        ui.radio_value(&mut self.request.shows, RouteView::Ways, "Each mode's way");
        ui.radio_value(&mut self.request.shows, RouteView::CornerRule, "The corner rule's first tick, step by step");
        ui.radio_value(&mut self.request.shows, RouteView::Search, "Dijkstra's search on corners, step by step")
            .on_hover_text("By length alone, round walls and ground that bars the walker");
        if self.request.shows != RouteView::Ways {
            return;
        }
        ui.checkbox(&mut self.request.with_tree, "Dijkstra's tree from the goal")
            .on_hover_text("Every corner, joined to the next on its shortest way. On uneven ground, the quickest way on from each place");
    }
}
