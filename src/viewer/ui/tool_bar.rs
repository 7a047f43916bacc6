use egui::{Align, Button, Layout, RichText, TopBottomPanel, Ui};

use super::buttons;
use crate::viewer::input::{Command, UiAction};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, GOLD};

const MIN_TITLE_WIDTH: f32 = 50.0;

pub(crate) fn show(context: &egui::Context, frame: &Frame, is_unsaved: bool, actions: &mut Vec<UiAction>) {
    use Command::*;
    TopBottomPanel::top("tools").frame(theme::panel()).show(context, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let last = cfg_select! {
                target_family = "wasm" => Share,
                _ => Quit,
            };
            buttons::menu(
                ui,
                actions,
                "File",
                &[NewWorld, Open, KeptWork, Creatures, League, Save, SaveAs, SaveScenario, Screenshot, Record, last],
            );
            buttons::menu(
                ui,
                actions,
                "View",
                &[ZoomIn, ZoomOut, Fit, Regions, Panel, Tree, Console, TextSize, FullScreen],
            );
            buttons::plain(ui, actions, Gallery, "Gallery");
            if !theme::is_narrow(context) {
                buttons::plain(ui, actions, NewWorld, "New world");
                buttons::plain(ui, actions, Creatures, "Creatures");
            }
            #[cfg(target_family = "wasm")]
            buttons::plain(ui, actions, Share, "Share");
            buttons::plain(ui, actions, Help, "Help");
            if frame.can_undo || frame.can_redo {
                ui.separator();
                for (command, is_possible) in [(Undo, frame.can_undo), (Redo, frame.can_redo)] {
                    buttons::add_enabled(ui, actions, is_possible, command, Button::new(command.name()));
                }
            }
            let from_the_right = Layout::right_to_left(Align::Center).with_main_wrap(false);
            ui.with_layout(from_the_right, |ui| title(ui, frame, is_unsaved));
        });
    });
}

fn title(ui: &mut Ui, frame: &Frame, is_unsaved: bool) {
    if is_unsaved {
        ui.colored_label(GOLD, "edited");
    }
    if ui.available_width() < MIN_TITLE_WIDTH {
        return;
    }
    let name = ui.add(egui::Label::new(RichText::new(frame.scenario.name()).size(17.0)).truncate());
    name.on_hover_text(format!("{}, seed {}", frame.origin.name.display(), frame.scenario.seed()));
}
