//! The bar above the world: menus, tools and the world's name.

use egui::{Align, Button, Layout, RichText, TopBottomPanel, Ui};

use super::buttons;
use crate::viewer::input::{Action, Command, Tool};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, GOLD};

const LEAST_TITLE_WIDTH: f32 = 50.0;
const TOOLS: [(Tool, &str); 6] = [
    (Tool::Select, "Select"),
    (Tool::Wall, "Wall"),
    (Tool::Erase, "Erase wall"),
    (Tool::Place, "Add"),
    (Tool::Remove, "Remove"),
    (Tool::Lab, "Route lab"),
];

pub(crate) fn show(
    context: &egui::Context,
    frame: &Frame,
    in_hand: Tool,
    shows_regions: bool,
    actions: &mut Vec<Action>,
) {
    use Command::*;
    TopBottomPanel::top("tools").frame(theme::panel()).show(context, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            buttons::menu(ui, actions, "File", &[Open, Save, SaveAs, SaveScenario, Screenshot, Quit]);
            buttons::menu(ui, actions, "View", &[ZoomIn, ZoomOut, Fit, Regions, Panel, TextSize, FullScreen]);
            buttons::plain(ui, actions, Gallery, "Gallery");
            ui.separator();
            for (tool, label) in TOOLS {
                buttons::toggle(ui, actions, Use(tool), label, tool == in_hand);
            }
            ui.separator();
            let can_undo = frame.changes.iter().any(|change| change.serial.is_some());
            for (command, is_possible) in [(Undo, can_undo), (Redo, frame.can_redo)] {
                buttons::add_enabled(ui, actions, is_possible, command, Button::new(command.name()));
            }
            ui.separator();
            buttons::toggle(ui, actions, Regions, "Regions", shows_regions);
            buttons::plain(ui, actions, Help, "Help");
            ui.with_layout(Layout::right_to_left(Align::Center).with_main_wrap(false), |ui| title(ui, frame));
        });
    });
}

fn title(ui: &mut Ui, frame: &Frame) {
    if frame.unsaved {
        ui.colored_label(GOLD, "edited");
    }
    if ui.available_width() < LEAST_TITLE_WIDTH {
        return;
    }
    let name = ui.add(egui::Label::new(RichText::new(frame.scenario.name()).size(17.0)).truncate());
    name.on_hover_text(format!("{}, seed {}", frame.origin.name.display(), frame.scenario.seed()));
}
