use std::sync::Arc;

use egui::{Slider, SliderClamping, Ui};
use serde_json::{Value, json};

use super::pending::PendingValues;
use crate::tooling::{ControlSpec, PathLookup, ScenarioChange, Spec, ValueType, can_be_set_live};
use crate::viewer::input::{Command, UiAction};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, words};
use crate::viewer::ui::buttons;

const LABEL_WIDTH: f32 = 118.0;

#[derive(Default)]
pub(crate) struct Controls {
    /// What `states` were read from, since reading is slow.
    source: Option<[Arc<Spec>; 2]>,
    states: Vec<ControlState>,
}

struct ControlState {
    value: Value,
    is_whole: bool,
    needs_restart: bool,
}

impl Controls {
    pub fn show(&mut self, ui: &mut Ui, frame: &Frame, pending: &mut PendingValues, actions: &mut Vec<UiAction>) {
        let scenario = &frame.document;
        if scenario.spec.controls.is_empty() {
            return;
        }
        self.follow(frame);
        egui::CollapsingHeader::new("Controls").default_open(true).show_unindented(ui, |ui| {
            // The description usually explains the controls.
            scenario.spec.description.iter().for_each(|description| _ = ui.label(theme::faint(description).small()));
            ui.spacing_mut().slider_width = 108.0;
            ui.spacing_mut().button_padding.x = 4.0;
            let grid =
                egui::Grid::new("controls").min_col_width(LABEL_WIDTH).max_col_width(LABEL_WIDTH).spacing([4.0, 4.0]);
            grid.num_columns(2).show(ui, |ui| {
                scenario
                    .spec
                    .controls
                    .iter()
                    .zip(&self.states)
                    .for_each(|(control, state)| row(ui, control, state, pending));
            });
            ui.horizontal(|ui| {
                buttons::plain(ui, actions, Command::Restart, " Restart ");
                ui.label(theme::faint("to try these from the start").small());
            });
        });
    }

    /// A control that restarts the world shows what it starts with, and any other what it has now.
    fn follow(&mut self, Frame { document, scenario, .. }: &Frame) {
        let source = [document, scenario].map(|it| Arc::clone(&it.spec));
        let before = self.source.replace(source.clone());
        if before.as_ref().is_some_and(|before| before.iter().zip(&source).all(|(old, new)| Arc::ptr_eq(old, new))) {
            return;
        }
        let is_known = before.is_some_and(|[before, _]| before.controls == document.spec.controls);
        let [mut at_start, mut now] = [document, scenario].map(PathLookup::of);
        let state = |(index, ControlSpec { path, min, max, .. }): (usize, &ControlSpec)| {
            let value = document.starting_count_at(path).map_or_else(|| at_start.value(path), Value::from);
            let other =
                value.as_bool().map_or(json!(if value.as_f64() == *min { max } else { min }), |flag| json!(!flag));
            let known = self.states.get(index).filter(|_| is_known).map(|state| state.needs_restart);
            let needs_restart = known.unwrap_or_else(|| !can_be_set_live(document, (path.clone(), other.to_string())));
            let is_running = !needs_restart && scenario.spec.controls.iter().any(|control| control.path == *path);
            let is_whole = matches!(at_start.find(path), Ok((_, ValueType::WholeNumber)));
            ControlState { value: if is_running { now.value(path) } else { value }, is_whole, needs_restart }
        };
        self.states = document.spec.controls.iter().enumerate().map(state).collect();
    }
}

fn row(ui: &mut Ui, control: &ControlSpec, state: &ControlState, pending: &mut PendingValues) {
    let path = &control.path;
    let label = control.label.clone().unwrap_or_else(|| words(path.rsplit('.').next().unwrap_or(path)));
    let (mark, note) = if state.needs_restart { ("\u{a0}⟲", ". Changing it restarts the world") } else { ("", "") };
    ui.add(egui::Label::new(label + mark).wrap()).on_hover_text(format!("{path}{note}"));
    let changed = match *pending.shown(path, &state.value) {
        Value::Bool(mut flag) => ui.checkbox(&mut flag, "").changed().then(|| json!(flag)),
        ref shown => {
            let (min, max) = (control.min.unwrap_or(0.0), control.max.unwrap_or(1.0));
            let mut value = shown.as_f64().unwrap_or(max);
            let slider = Slider::new(&mut value, min..=max)
                .clamping(SliderClamping::Edits)
                .custom_formatter(|value, _| theme::number(value));
            let step = control.step.unwrap_or(0.0).max(f64::from(state.is_whole));
            (ui.add(slider).changed() && value.is_finite()).then(|| json!(stepped(value, min, step).min(max)))
        }
    };
    match changed {
        Some(value) if state.needs_restart => {
            let setting = ScenarioChange::Set(vec![(path.clone(), value.to_string())]);
            pending.set_with_restart(path.clone(), value, setting);
        }
        Some(value) => pending.set(path.clone(), value),
        None => {}
    }
    ui.end_row();
}

/// The nearest value that is whole steps above `min`, as someone would type it: 0.3, not 0.30000000000000004.
fn stepped(value: f64, min: f64, step: f64) -> f64 {
    let exact = min + ((value - min) / step).round() * step;
    if exact.is_finite() { format!("{exact:.12e}").parse().unwrap_or(exact) } else { value }
}

#[cfg(test)]
mod tests {
    use super::stepped;

    #[test]
    fn a_slider_stops_at_round_values() {
        assert_eq!([stepped(0.31, 0.0, 0.1), stepped(7.0, 2.0, 4.0), stepped(0.31, 0.0, 0.0)], [0.3, 6.0, 0.31]);
    }
}
