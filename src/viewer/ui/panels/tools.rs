use egui::{Button, Slider, Ui, vec2};
use serde_json::json;

use super::species::is_free;
use crate::tooling::ScenarioChange;
use crate::viewer::input::{Command, Tool, Toolbox, UiAction};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, number};
use crate::viewer::ui::buttons;
use crate::words::{clipped, numbered};

const TOOLS: [(Tool, &str); 8] = [
    (Tool::Select, "Select"),
    (Tool::Ground, "Ground"),
    (Tool::Wall, "Wall"),
    (Tool::Erase, "Erase"),
    (Tool::Place, "Add"),
    (Tool::Remove, "Remove"),
    (Tool::Field, "Field"),
    (Tool::Goal, "Goal"),
];

pub(crate) fn show(ui: &mut Ui, frame: &Frame, toolbox: &mut Toolbox, actions: &mut Vec<UiAction>) {
    for row in TOOLS.chunks(4) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &(tool, label) in row {
                let button = Button::new(label).selected(tool == toolbox.tool).min_size(vec2(69.0, 26.0));
                buttons::add(ui, actions, Command::Use(tool), button);
            }
        });
    }
    match toolbox.tool {
        Tool::Ground => choose_ground(ui, frame, &mut toolbox.ground),
        Tool::Field => choose_field(ui, frame, toolbox, actions),
        Tool::Wall | Tool::Erase => {
            ui.horizontal(|ui| {
                ui.radio_value(&mut toolbox.brushes_walls, false, "Box");
                ui.radio_value(&mut toolbox.brushes_walls, true, "Brush");
            });
        }
        Tool::Remove if let Some(species) = frame.scenario.species.get(toolbox.species) => {
            ui.checkbox(&mut toolbox.clears_one, format!("Only {}", clipped(&species.name, 24)));
        }
        _ => {}
    }
    if let Some(mut radius) = toolbox.radius() {
        let [min, max] = toolbox.radius_range;
        let slider = Slider::new(&mut radius, min..=max).logarithmic(true).max_decimals(usize::from(min < 2.0));
        if ui.add(slider.text("size")).on_hover_text("The brush's radius  ([ and ])").changed() {
            toolbox.set_radius(radius);
        }
    }
}

fn choose_ground(ui: &mut Ui, frame: &Frame, chosen: &mut usize) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 4.0;
        for (at, kind) in frame.scenario.ground_types.iter().enumerate() {
            let [red, green, blue] = kind.colour.map(u32::from);
            let ink = if 3 * red + 6 * green + blue > 1450 { theme::WELL } else { egui::Color32::WHITE };
            let rim = egui::Stroke::new(2.0, if at == *chosen { theme::GOLD } else { egui::Color32::TRANSPARENT });
            let button =
                Button::new(egui::RichText::new(clipped(&kind.name, 9)).color(ink)).fill(theme::rgb(kind.colour));
            let tip = format!("A pace of {}, and a fertility of {}", number(kind.pace), number(kind.fertility));
            if ui.add(button.stroke(rim).min_size(vec2(69.0, 24.0))).on_hover_text(tip).clicked() {
                *chosen = at;
            }
        }
    });
}

fn choose_field(ui: &mut Ui, frame: &Frame, toolbox: &mut Toolbox, actions: &mut Vec<UiAction>) {
    let fields = &frame.scenario.fields;
    ui.horizontal_wrapped(|ui| {
        for (at, field) in fields.iter().enumerate() {
            ui.selectable_value(&mut toolbox.field, at, clipped(&field.name, 16));
        }
        ui.menu_button("New field", |ui| {
            let cell = (frame.scene.terrain.bounds().max.max_norm() / 300.0).max(2.0 * frame.scene.body_size);
            let kinds = [
                ("food", "Food, which stays where it is put", json!({ "cell": cell, "max": 10, "colour": "yellow" })),
                (
                    "scent",
                    "Scent, which spreads and fades",
                    json!({ "cell": cell, "diffuse": 0.1, "decay": 0.003, "colour": "pink" }),
                ),
            ];
            for (usual, label, field) in kinds {
                if ui.button(label).clicked() {
                    let name = numbered(usual, ' ').find(|name| is_free(&frame.scenario, name)).unwrap_or_default();
                    actions.push(UiAction::restart_with(vec![(format!("fields.{name}"), field.to_string())]));
                    ui.close_menu();
                }
            }
        });
        if let Some(field) = fields.get(toolbox.field)
            && ui.button("Remove").clicked()
        {
            actions.push(UiAction::ChangeScenario(ScenarioChange::Remove(field.name.clone())));
        }
    });
    if let Some(field) = fields.get(toolbox.field) {
        let text = format!("amount: {}", number(toolbox.amount_for(field)));
        ui.add(Slider::new(&mut toolbox.strength, 0.0..=1.0).step_by(0.05).show_value(false).text(text));
    }
}
