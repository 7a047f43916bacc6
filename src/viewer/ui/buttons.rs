use egui::{Button, Ui};

use crate::viewer::input::{Command, UiAction};

pub(super) fn add(ui: &mut Ui, actions: &mut Vec<UiAction>, command: Command, button: Button) {
    add_enabled(ui, actions, true, command, button);
}

pub(super) fn add_enabled(
    ui: &mut Ui,
    actions: &mut Vec<UiAction>,
    is_enabled: bool,
    command: Command,
    button: Button,
) {
    let tip = format!("{}  ({})", command.name(), command.keys());
    if ui.add_enabled(is_enabled, button.corner_radius(5)).on_hover_text(tip).clicked() {
        actions.push(command.into());
    }
}

pub(super) fn plain(ui: &mut Ui, actions: &mut Vec<UiAction>, command: Command, label: &str) {
    add(ui, actions, command, Button::new(label));
}

pub(super) fn toggle(ui: &mut Ui, actions: &mut Vec<UiAction>, command: Command, label: &str, on: bool) {
    add(ui, actions, command, Button::new(label).selected(on));
}

pub(super) fn menu(ui: &mut Ui, actions: &mut Vec<UiAction>, title: &str, commands: &[Command]) {
    ui.menu_button(title, |ui| {
        ui.set_min_width(220.0);
        for &command in commands {
            if ui.add(Button::new(command.name()).shortcut_text(command.keys())).clicked() {
                actions.push(command.into());
                ui.close_menu();
            }
        }
    });
}
