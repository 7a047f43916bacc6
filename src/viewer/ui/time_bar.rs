use egui::{Button, Pos2, RichText, Sense, Stroke, TopBottomPanel, Ui, pos2, vec2};

use super::buttons;
use crate::viewer::input::{Command, Playback, UiAction};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, GOLD, TEXT};

const TICK_WIDTH: f32 = 112.0;

pub(crate) fn show(context: &egui::Context, frame: &Frame, playback: &Playback, actions: &mut Vec<UiAction>) {
    if theme::has_keyboard(context) {
        return;
    }
    TopBottomPanel::bottom("time").frame(theme::panel()).show(context, |ui| {
        let is_narrow = theme::is_narrow(context);
        if is_narrow {
            ui.horizontal(|ui| timeline_and_tick(ui, frame, playback, actions));
        }
        ui.horizontal(|ui| {
            ui.set_height(32.0);
            let mut button = |ui: &mut Ui, command, sign, width| {
                let button = Button::new(RichText::new(sign).size(16.0)).min_size(vec2(width, 32.0));
                buttons::add(ui, actions, command, button.selected(command == Command::PlayPause));
            };
            button(ui, Command::Restart, "⟲", 32.0);
            button(ui, Command::Rewind, "⏪", 32.0);
            button(ui, Command::StepBack, "⏮", 32.0);
            button(ui, Command::PlayPause, if playback.is_playing { "⏸" } else { "▶" }, 52.0);
            button(ui, Command::Step, "⏭", 32.0);
            ui.add_space(6.0);
            button(ui, Command::Slower, "−", 26.0);
            ui.add_sized([38.0, 32.0], egui::Label::new(playback.speed_name()))
                .on_hover_text("Speed: 1× is 30 ticks a second");
            button(ui, Command::Faster, "+", 26.0);
            if !is_narrow {
                ui.add_space(6.0);
                timeline_and_tick(ui, frame, playback, actions);
            }
        });
    });
}

fn timeline_and_tick(ui: &mut Ui, frame: &Frame, playback: &Playback, actions: &mut Vec<UiAction>) {
    timeline(ui, frame, ui.available_width() - TICK_WIDTH, playback, actions);
    let verb = if frame.seeking.is_some() { "to" } else { "tick" };
    ui.label(RichText::new(format!("{verb} {}", theme::count(frame.seeking.unwrap_or(frame.scene.tick)))).size(16.0));
}

/// Each population within its own range, with the edits and the present marked. Dragging seeks.
fn timeline(ui: &mut Ui, frame: &Frame, width: f32, playback: &Playback, actions: &mut Vec<UiAction>) {
    let (response, painter) = ui.allocate_painter(vec2(width.max(40.0), 32.0), Sense::click_and_drag());
    painter.rect_filled(response.rect, 5.0, theme::WELL);
    let (track, [first, last]) = (response.rect.shrink2(vec2(5.0, 3.0)), frame.span);
    let length = (last - first).max(1) as f64;
    let x = |tick: u64| track.left() + track.width() * (tick.saturating_sub(first) as f64 / length) as f32;
    let samples = frame.log.recorder.samples();
    for species in frame.scenario.species.iter().take(8) {
        let counts = samples
            .iter()
            .step_by(samples.len().div_ceil(300))
            .filter_map(|sample| Some((sample.tick, sample.census(&species.name)?.population() as f32)));
        let (min, max) =
            counts.clone().fold((f32::MAX, 0.0), |(min, max), (_, count)| (count.min(min), count.max(max)));
        let y = |count: f32| track.bottom() - track.height() * (count - min) / (max - min).max(10.0);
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
        if playback.is_playing || tick != frame.seeking.unwrap_or(frame.scene.tick) {
            actions.push(UiAction::Seek(tick));
        }
    } else if let Some(tick) = response.hover_pos().map(tick_at) {
        response.on_hover_text_at_pointer(format!("Go to tick {}", theme::count(tick)));
    }
}
