//! A new world: its land, its size and who starts on it, with a picture of what that gives.

use egui::{Align, Button, DragValue, Layout, TextureHandle, Ui, vec2};
use serde_json::{Value, json};

use crate::picture::{Image, Stage};
use crate::viewer::input::Action;
use crate::viewer::platform::Job;
use crate::viewer::theme::{self, RED, faint};
use crate::viewer::ui::textures;
use crate::words::file_stem;
use crate::{Behaviours, Error, Scenario, Simulation};

const PICTURE: egui::Vec2 = vec2(350.0, 250.0);
const SIZES: [(&str, [u32; 2]); 3] = [("Small", [900, 600]), ("Medium", [1400, 900]), ("Large", [2800, 1800])];
const SIDES: std::ops::RangeInclusive<u32> = 300..=10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Land {
    Blank,
    Island,
    River,
    Highlands,
}

#[derive(Clone, PartialEq)]
struct Plan {
    name: String,
    land: Land,
    size: [u32; 2],
    seed: u32,
    has_plants: bool,
    has_animals: bool,
}

impl Plan {
    fn scenario(&self) -> Result<Scenario, Error> {
        let ([width, height], seed) = (self.size, self.seed);
        let (land, fertile) = match self.land {
            Land::Blank => (Value::Null, 1.0),
            Land::Island => (json!({ "seed": seed, "sea": 0.5, "lakes": 0.03, "rivers": 0 }), 0.45),
            Land::River => (json!({ "seed": seed }), 0.8),
            Land::Highlands => (json!({ "seed": seed, "rivers": 0, "woods": 0.3, "rock": 0.16, "snow": 0.1 }), 0.6),
        };
        let count = |room: f64| (fertile * f64::from(width) * f64::from(height) / room).ceil() as u32;
        let mut json =
            json!({ "name": self.name.trim(), "world": { "width": width, "height": height }, "species": {} });
        if !land.is_null() {
            json["ground"] = json!({ "generate": land });
        }
        if self.has_plants {
            json["species"]["clover"] = json!({ "kind": "plant", "count": count(3200.0) });
        }
        if self.has_animals {
            json["species"]["rabbit"] = json!({ "kind": "herbivore", "count": count(20_000.0) });
            json["species"]["fox"] = json!({ "kind": "carnivore", "count": count(200_000.0) });
        }
        Scenario::generated(self.name.trim(), &json)
    }

    fn picture(&self, size: usize) -> Result<Image, Error> {
        let scene = Stage::default().scene(&Simulation::new(&self.scenario()?, &Behaviours::new())?);
        Ok(scene.image(scene.terrain.bounds(), size))
    }
}

pub(super) struct NewWorld {
    plan: Plan,
    /// What the picture is of, or is about to be.
    drawn: Option<Plan>,
    picture: Option<Result<TextureHandle, Error>>,
    job: Job<Result<Image, Error>>,
    /// The scenario, on its way. Large land takes a moment to generate.
    making: Job<Result<Scenario, Error>>,
}

impl Default for NewWorld {
    fn default() -> Self {
        let name = "My world".to_owned();
        let plan = Plan { name, land: Land::Island, size: SIZES[1].1, seed: 1, has_plants: true, has_animals: false };
        Self { plan, drawn: None, picture: None, job: Job::default(), making: Job::default() }
    }
}

impl NewWorld {
    pub fn is_working(&self) -> bool {
        self.job.is_running() || self.making.is_running()
    }

    /// Gives the action that makes it, once that has been asked for.
    pub fn show(&mut self, ui: &mut Ui, is_new: bool) -> Option<Action> {
        if is_new {
            self.making = Job::default();
        }
        self.draw(ui.ctx());
        let (room, is_beside) =
            (PICTURE * (ui.available_width() / PICTURE.x).min(1.0), ui.available_width() > 2.0 * PICTURE.x);
        let layout = if is_beside { Layout::left_to_right(Align::Min) } else { Layout::top_down(Align::Min) };
        ui.with_layout(layout, |ui| {
            ui.allocate_ui_with_layout(room, Layout::centered_and_justified(egui::Direction::TopDown), |ui| {
                match &self.picture {
                    Some(Ok(picture)) => ui.add(egui::Image::new(picture).max_size(room).corner_radius(6)),
                    Some(Err(error)) => ui.colored_label(RED, error.to_string()),
                    None => ui.label(""),
                };
            });
            ui.add_space(8.0);
            ui.vertical(|ui| {
                theme::facts(ui, "plan", |ui| self.choices(ui));
                ui.add_space(8.0);
                let make = ui.add_sized([150.0, 30.0], Button::new("Make this world").selected(true));
                if is_new {
                    make.request_focus();
                } else if make.clicked() && self.making.is_free() {
                    let plan = self.plan.clone();
                    self.making.start(move || plan.scenario());
                }
            });
        });
        Some(match self.making.finished()? {
            Ok(scenario) => Action::Begin(Box::new(scenario), file_stem(&self.plan.name).into()),
            Err(error) => Action::Refuse(error.to_string()),
        })
    }

    fn draw(&mut self, context: &egui::Context) {
        if let Some(image) = self.job.finished() {
            self.picture = Some(image.map(|image| textures::upload(context, &image)));
        }
        let unnamed = Plan { name: String::new(), ..self.plan.clone() };
        if self.job.is_free() && self.drawn.as_ref() != Some(&unnamed) {
            let (plan, size) = (self.drawn.insert(unnamed).clone(), 2.0 * PICTURE.x * context.pixels_per_point());
            self.job.start(move || plan.picture(size as usize));
        }
    }

    fn choices(&mut self, ui: &mut Ui) {
        let (plan, has_labels) = (&mut self.plan, ui.ctx().screen_rect().width() > theme::NARROW);
        let mut row = |label: &str, contents: &mut dyn FnMut(&mut Ui)| {
            if has_labels {
                ui.label(faint(label));
            }
            ui.horizontal(contents);
            ui.end_row();
        };
        row("name", &mut |ui| {
            _ = ui.add(egui::TextEdit::singleline(&mut plan.name).char_limit(60).desired_width(200.0))
        });
        row("land", &mut |ui| {
            for land in [Land::Blank, Land::Island, Land::River, Land::Highlands] {
                ui.selectable_value(&mut plan.land, land, format!("{land:?}"));
            }
        });
        row("", &mut |ui| {
            ui.add_enabled_ui(plan.land != Land::Blank, |ui| {
                plan.seed = plan.seed.wrapping_add(ui.button("Try another").clicked().into());
                ui.add(DragValue::new(&mut plan.seed).speed(0.05).prefix("seed "));
            });
        });
        row("size", &mut |ui| {
            SIZES.into_iter().for_each(|(name, size)| _ = ui.selectable_value(&mut plan.size, size, name))
        });
        row("", &mut |ui| {
            for (side, word) in plan.size.iter_mut().zip([" wide", " high"]) {
                ui.add(DragValue::new(side).range(SIDES).speed(10).suffix(word).update_while_editing(false));
            }
        });
        row("life", &mut |ui| {
            ui.checkbox(&mut plan.has_plants, "Clover");
            ui.checkbox(&mut plan.has_animals, "Rabbits and foxes");
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_land_has_room_for_its_life_at_the_smallest_size_and_the_usual_one() {
        for land in [Land::Blank, Land::Island, Land::River, Land::Highlands] {
            for (seed, size) in (1..).zip([[*SIDES.start(); 2], SIZES[0].1, SIZES[1].1].repeat(3)) {
                let plan = Plan { land, size, seed, has_animals: true, ..NewWorld::default().plan };
                let world = Simulation::new(&plan.scenario().unwrap(), &Behaviours::new()).unwrap();
                assert!(world.censuses().all(|(_, census)| census.population() > 0), "{land:?}, seed {seed}");
            }
        }
    }
}
