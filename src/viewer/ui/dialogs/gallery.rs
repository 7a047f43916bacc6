use egui::{RichText, Sense, TextureHandle, Ui, UiBuilder, vec2};

use crate::picture::{Image, SceneBuilder, ViewOptions};
use crate::viewer::platform::{Job, upload};
use crate::viewer::theme;
use crate::{Behaviours, Point, Rect, Scenario, Simulation};

const PICTURE: Point = Point::new(200.0, 116.0);
/// A picture shows at most this many usual radii across, so that bodies can be made out.
const WIDEST_VIEW: f64 = 170.0;
/// About how many organism-ticks are run first, so that things are under way.
const WARM_UP: usize = 40_000;

/// Every built-in scenario, under its heading.
const GROUPS: [(&str, &str); 5] = [
    ("Ecosystems", "meadow island savanna drought wolves-and-sheep steppe"),
    ("Evolution", "origins evolution moths hawks-and-doves"),
    ("Behaviour", "pack alarm ambush cautious ducks flock ants termites butterflies"),
    ("Finding the way", "crossing gate ford maze thicket migration race"),
    ("Classic models", "segregation vicsek sugarscape forest-fire epidemic"),
];

struct GalleryItem {
    heading: &'static str,
    name: &'static str,
    scenario: Scenario,
    picture: Option<TextureHandle>,
}

#[derive(Default)]
pub(super) struct Gallery {
    items: Vec<GalleryItem>,
    /// How many pictures have been tried.
    painted: usize,
    job: Job<Option<Image>>,
}

fn picture(scenario: &Scenario, width: usize) -> Option<Image> {
    let mut world = Simulation::new(scenario, &Behaviours::new()).ok()?;
    let mut scenes = SceneBuilder::new(ViewOptions::of(scenario));
    for _ in 0..(WARM_UP / world.organisms().count().max(1)).min(90) {
        world.step();
        scenes.observe(&world);
    }
    let scene = scenes.scene(&world);
    let bounds = scene.terrain.bounds();
    let half = PICTURE
        * (bounds.width().min(WIDEST_VIEW * scene.body_size) / PICTURE.x).min(bounds.height() / PICTURE.y)
        / 2.0;
    let middle = scene.animals.get(scene.animals.len() / 2).map_or(bounds.centre(), |animal| animal.position);
    let middle = scenario.spec.view.map_or(middle, |view| Rect::from(view).centre());
    let centre = Rect { min: half, max: bounds.max - half }.clamp(middle);
    Some(scene.image(Rect { min: centre - half, max: centre + half }, width))
}

impl Gallery {
    /// Returns the name of the scenario that was clicked.
    pub fn show(&mut self, ui: &mut Ui, mut is_new: bool) -> Option<&'static str> {
        if self.items.is_empty() {
            let item = |(heading, name)| {
                Some(GalleryItem { heading, name, scenario: Scenario::built_in(name).ok()?, picture: None })
            };
            self.items = GROUPS
                .into_iter()
                .flat_map(|(heading, names)| names.split(' ').map(move |name| (heading, name)))
                .filter_map(item)
                .collect();
        }
        self.paint_next(ui.ctx());
        let across = (ui.available_width() / (PICTURE.x as f32 + 20.0)).max(1.0) as usize;
        // A single column, as on a phone, fills the width.
        let width = if across == 1 { ui.available_width() - 24.0 } else { PICTURE.x as f32 };
        let mut chosen = None;
        for group in self.items.chunk_by(|a, b| a.heading == b.heading) {
            ui.add_space(4.0);
            ui.heading(group[0].heading);
            for row in group.chunks(across) {
                ui.horizontal_top(|ui| {
                    row.iter()
                        .filter(|item| item.show(ui, width, std::mem::take(&mut is_new)))
                        .for_each(|item| chosen = Some(item.name))
                });
            }
        }
        chosen
    }

    pub fn is_working(&self) -> bool {
        self.job.is_running()
    }

    fn paint_next(&mut self, context: &egui::Context) {
        if let Some(image) = self.job.finished() {
            self.items[self.painted - 1].picture = image.map(|image| upload(context, &image));
        }
        if let Some(item) = self.items.get(self.painted).filter(|_| self.job.is_free()) {
            let (scenario, width) = (item.scenario.clone(), 2.0 * PICTURE.x * f64::from(context.pixels_per_point()));
            self.job.start(move || picture(&scenario, width as usize));
            self.painted += 1;
        }
    }
}

impl GalleryItem {
    fn show(&self, ui: &mut Ui, width: f32, takes_focus: bool) -> bool {
        let size = vec2(width, width * (PICTURE.y / PICTURE.x) as f32);
        let card = ui.scope_builder(
            UiBuilder::new().id_salt(self.name).sense(Sense::click()).layout(egui::Layout::default()),
            |ui| {
                let fill = if ui.response().hovered() { theme::RAISED } else { theme::WELL };
                egui::Frame::new().fill(fill).corner_radius(8).inner_margin(7).show(ui, |ui| {
                    ui.set_width(size.x);
                    ui.set_min_height(size.y + 78.0);
                    match &self.picture {
                        Some(picture) => drop(ui.add(egui::Image::new((picture.id(), size)).corner_radius(5))),
                        None => drop(ui.allocate_space(size)),
                    }
                    ui.label(RichText::new(self.scenario.name()).size(16.0));
                    ui.label(theme::faint(self.scenario.spec.description.as_deref().unwrap_or_default()).small());
                });
            },
        );
        if takes_focus {
            card.response.request_focus();
        }
        card.response.on_hover_text(format!("terrarium {}", self.name)).clicked()
    }
}

#[cfg(all(test, feature = "luau"))]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_scenario_is_under_one_heading() {
        let [mut grouped, mut all] =
            [Vec::from_iter(GROUPS.iter().flat_map(|group| group.1.split(' '))), Scenario::built_in_names().collect()];
        grouped.sort_unstable();
        all.sort_unstable();
        assert_eq!(grouped, all);
    }
}
