use egui::{Align, Button, DragValue, Layout, TextureHandle, Ui, vec2};
use serde_json::{Value, json};

use crate::picture::{Image, SceneBuilder};
use crate::viewer::input::UiAction;
use crate::viewer::platform::{Job, upload};
use crate::viewer::theme::{self, RED, faint};
use crate::words::file_stem;
use crate::{Behaviours, Error, Scenario, Simulation};

const PICTURE: egui::Vec2 = vec2(350.0, 250.0);
const SIZES: [(&str, [u32; 2]); 3] = [("Small", [900, 600]), ("Medium", [1400, 900]), ("Large", [2800, 1800])];
const SIDES: std::ops::RangeInclusive<u32> = 300..=10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum LandPreset {
    Blank,
    Island,
    River,
    Highlands,
}

#[derive(Clone, PartialEq)]
struct WorldOptions {
    name: String,
    land: LandPreset,
    size: [u32; 2],
    seed: u32,
    has_plants: bool,
    has_animals: bool,
    has_days: bool,
    has_seasons: bool,
}

impl WorldOptions {
    fn scenario(&self) -> Result<Scenario, Error> {
        let ([width, height], seed) = (self.size, self.seed);
        let (land, fertile) = match self.land {
            LandPreset::Blank => (Value::Null, 1.0),
            LandPreset::Island => (json!({ "seed": seed, "sea": 0.5, "lakes": 0.03, "rivers": 0 }), 0.45),
            LandPreset::River => (json!({ "seed": seed }), 0.8),
            LandPreset::Highlands => {
                (json!({ "seed": seed, "rivers": 0, "woods": 0.3, "rock": 0.16, "snow": 0.1 }), 0.6)
            }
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
        for (key, ticks, is_wanted) in [("day", 900, self.has_days), ("year", 7200, self.has_seasons)] {
            if is_wanted {
                json["sky"][key] = ticks.into();
            }
        }
        Scenario::generated(self.name.trim(), &json)
    }

    fn picture(&self, size: usize) -> Result<Image, Error> {
        let scene = SceneBuilder::default().scene(&Simulation::new(&self.scenario()?, &Behaviours::new())?);
        Ok(scene.image(scene.terrain.bounds(), size))
    }
}

pub(super) struct NewWorld {
    options: WorldOptions,
    /// What the picture is of, or is about to be.
    drawn: Option<WorldOptions>,
    picture: Option<Result<TextureHandle, Error>>,
    job: Job<Result<Image, Error>>,
    /// Builds the scenario in the background, since large land is slow to generate.
    making: Job<Result<Scenario, Error>>,
}

impl Default for NewWorld {
    fn default() -> Self {
        let name = "My world".to_owned();
        let options = WorldOptions {
            name,
            land: LandPreset::Island,
            size: SIZES[1].1,
            seed: 1,
            has_plants: true,
            has_animals: false,
            has_days: false,
            has_seasons: false,
        };
        Self { options, drawn: None, picture: None, job: Job::default(), making: Job::default() }
    }
}

impl NewWorld {
    pub fn is_working(&self) -> bool {
        self.job.is_running() || self.making.is_running()
    }

    /// Returns the action that makes it, once that has been asked for.
    pub fn show(&mut self, ui: &mut Ui, is_new: bool) -> Option<UiAction> {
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
                    let options = self.options.clone();
                    self.making.start(move || options.scenario());
                }
            });
        });
        Some(match self.making.finished()? {
            Ok(scenario) => UiAction::Begin(Box::new(scenario), file_stem(&self.options.name).into()),
            Err(error) => UiAction::Refuse(error.to_string()),
        })
    }

    fn draw(&mut self, context: &egui::Context) {
        if let Some(image) = self.job.finished() {
            self.picture = Some(image.map(|image| upload(context, &image)));
        }
        let unnamed = WorldOptions { name: String::new(), ..self.options.clone() };
        if self.job.is_free() && self.drawn.as_ref() != Some(&unnamed) {
            let (options, size) = (self.drawn.insert(unnamed).clone(), 2.0 * PICTURE.x * context.pixels_per_point());
            self.job.start(move || options.picture(size as usize));
        }
    }

    fn choices(&mut self, ui: &mut Ui) {
        let (options, has_labels) = (&mut self.options, !theme::is_narrow(ui.ctx()));
        let mut row = |label: &str, contents: &mut dyn FnMut(&mut Ui)| {
            if has_labels {
                ui.label(faint(label));
            }
            ui.horizontal(contents);
            ui.end_row();
        };
        row("name", &mut |ui| {
            _ = ui.add(egui::TextEdit::singleline(&mut options.name).char_limit(60).desired_width(200.0))
        });
        row("land", &mut |ui| {
            for land in [LandPreset::Blank, LandPreset::Island, LandPreset::River, LandPreset::Highlands] {
                ui.selectable_value(&mut options.land, land, format!("{land:?}"));
            }
        });
        row("", &mut |ui| {
            ui.add_enabled_ui(options.land != LandPreset::Blank, |ui| {
                options.seed = options.seed.wrapping_add(ui.button("Try another").clicked().into());
                ui.add(DragValue::new(&mut options.seed).speed(0.05).prefix("seed "));
            });
        });
        row("size", &mut |ui| {
            SIZES.into_iter().for_each(|(name, size)| _ = ui.selectable_value(&mut options.size, size, name))
        });
        row("", &mut |ui| {
            for (side, word) in options.size.iter_mut().zip([" wide", " high"]) {
                ui.add(DragValue::new(side).range(SIDES).speed(10).suffix(word).update_while_editing(false));
            }
        });
        row("life", &mut |ui| {
            ui.checkbox(&mut options.has_plants, "Clover");
            ui.checkbox(&mut options.has_animals, "Rabbits and foxes");
        });
        row("sky", &mut |ui| {
            ui.checkbox(&mut options.has_days, "Day and night");
            ui.checkbox(&mut options.has_seasons, "Seasons");
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_land_has_room_for_its_life_at_the_smallest_size_and_the_usual_one() {
        for land in [LandPreset::Blank, LandPreset::Island, LandPreset::River, LandPreset::Highlands] {
            for (seed, size) in (1..).zip([[*SIDES.start(); 2], SIZES[0].1, SIZES[1].1].repeat(3)) {
                let options = WorldOptions { land, size, seed, has_animals: true, ..NewWorld::default().options };
                let world = Simulation::new(&options.scenario().unwrap(), &Behaviours::new()).unwrap();
                assert!(world.censuses().all(|(_, census)| census.population() > 0), "{land:?}, seed {seed}");
            }
        }
    }
}
