//! The tool bar above the world and the time bar below it.

use egui::{Align, Button, Layout, Pos2, RichText, Sense, Stroke, TopBottomPanel, Ui, pos2, vec2};

use super::app::{App, SPEEDS};
use super::commands::{Command, Tool};
use super::session::{Frame, Request};
use super::theme::{self, GOLD, TEXT};

const LEAST_TITLE_WIDTH: f32 = 50.0;
const TOOLS: [(Tool, &str); 6] = [
    (Tool::Select, "Select"),
    (Tool::Wall, "Wall"),
    (Tool::Erase, "Erase wall"),
    (Tool::Place, "Add"),
    (Tool::Remove, "Remove"),
    (Tool::Lab, "Route lab"),
];

impl App {
    pub(super) fn tool_bar(&mut self, context: &egui::Context, frame: &Frame) {
        use Command::*;
        TopBottomPanel::top("tools").frame(theme::panel()).show(context, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                self.buttons.menu(ui, "File", &[Open, Save, SaveAs, SaveScenario, Screenshot, Quit]);
                self.buttons.menu(ui, "View", &[ZoomIn, ZoomOut, Fit, Regions, Panel, TextSize, FullScreen]);
                self.buttons.plain(ui, Gallery, "Gallery");
                ui.separator();
                for (tool, label) in TOOLS {
                    self.buttons.toggle(ui, Use(tool), label, self.tool == tool);
                }
                ui.separator();
                let can_undo = frame.changes.iter().any(|change| change.serial.is_some());
                for (command, is_possible) in [(Undo, can_undo), (Redo, frame.can_redo)] {
                    self.buttons.add_enabled(ui, is_possible, command, Button::new(command.name()));
                }
                ui.separator();
                self.buttons.toggle(ui, Regions, "Regions", self.show_regions);
                self.buttons.plain(ui, Help, "Help");
                ui.with_layout(Layout::right_to_left(Align::Center).with_main_wrap(false), |ui| title(ui, frame));
            });
        });
    }

    pub(super) fn time_bar(&mut self, context: &egui::Context, frame: &Frame) {
        TopBottomPanel::bottom("time").frame(theme::panel()).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.set_height(32.0);
                let mut button = |ui: &mut Ui, command, sign, width| {
                    let button = Button::new(RichText::new(sign).size(16.0)).min_size(vec2(width, 32.0));
                    self.buttons.add(ui, command, button.selected(command == Command::PlayPause));
                };
                button(ui, Command::Restart, "⟲", 32.0);
                button(ui, Command::Rewind, "⏪", 32.0);
                button(ui, Command::StepBack, "⏮", 32.0);
                button(ui, Command::PlayPause, if self.playing { "⏸" } else { "▶" }, 52.0);
                button(ui, Command::Step, "⏭", 32.0);
                ui.add_space(6.0);
                button(ui, Command::Slower, "−", 26.0);
                ui.add_sized([38.0, 32.0], egui::Label::new(SPEEDS[self.speed].1))
                    .on_hover_text("Speed: 1× is 30 ticks a second");
                button(ui, Command::Faster, "+", 26.0);
                ui.add_space(6.0);
                self.timeline(ui, frame, ui.available_width() - 112.0);
                let verb = if frame.seeking.is_some() { "to" } else { "tick" };
                ui.label(
                    RichText::new(format!("{verb} {}", theme::count(frame.seeking.unwrap_or(frame.scene.tick))))
                        .size(16.0),
                );
            });
        });
    }

    /// Each population within its own range, with the edits and the present marked. Dragging seeks.
    fn timeline(&mut self, ui: &mut Ui, frame: &Frame, width: f32) {
        let (response, painter) = ui.allocate_painter(vec2(width.max(40.0), 32.0), Sense::click_and_drag());
        painter.rect_filled(response.rect, 5.0, theme::WELL);
        let (track, [first, last]) = (response.rect.shrink2(vec2(5.0, 3.0)), frame.span);
        let length = (last - first).max(1) as f64;
        let x = |tick: u64| track.left() + track.width() * (tick.saturating_sub(first) as f64 / length) as f32;
        let samples = frame.chronicle.recorder.samples();
        for (index, species) in frame.scenario.species.iter().enumerate().take(8) {
            let counts = samples
                .iter()
                .step_by(samples.len().div_ceil(300))
                .map(|sample| (sample.tick, sample.censuses[index].population() as f32));
            let (least, most) =
                counts.clone().fold((f32::MAX, 0.0), |(least, most), (_, count)| (count.min(least), count.max(most)));
            let y = |count: f32| track.bottom() - track.height() * (count - least) / (most - least).max(10.0);
            let points: Vec<Pos2> = counts.map(|(tick, count)| pos2(x(tick), y(count))).collect();
            painter.line(points, Stroke::new(1.0, theme::ink(species).gamma_multiply(0.7)));
        }
        for change in &frame.changes {
            painter.circle_filled(pos2(x(change.tick), track.bottom()), 2.5, GOLD);
        }
        let now = x(frame.scene.tick);
        painter.rect_filled(response.rect.with_min_x(now), 5.0, theme::WELL.gamma_multiply(0.6));
        painter.rect_filled(egui::Rect::from_x_y_ranges(now - 2.0..=now + 2.0, response.rect.y_range()), 2.0, TEXT);

        let tick_at = |pointer: Pos2| {
            first
                + ((f64::from((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0) * length).round() as u64)
                    .min(last - first)
        };
        if let Some(tick) = response.interact_pointer_pos().map(tick_at) {
            if self.playing || tick != frame.seeking.unwrap_or(frame.scene.tick) {
                self.travel(Request::Seek(tick));
            }
        } else if let Some(tick) = response.hover_pos().map(tick_at) {
            response.on_hover_text_at_pointer(format!("Go to tick {}", theme::count(tick)));
        }
    }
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
