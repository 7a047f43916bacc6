//! Slider values that the world does not have yet.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::Edit;
use crate::tooling::ScenarioChange;
use crate::viewer::input::UiAction;
use crate::viewer::theme;

#[derive(Default)]
pub(crate) struct PendingValues {
    /// By dotted path: values still being dragged or typed, and those on their way to the world.
    held: BTreeMap<String, Value>,
    sent: BTreeMap<String, Value>,
    /// The change for each path that needs a restart.
    changes: BTreeMap<String, ScenarioChange>,
}

impl PendingValues {
    /// The value to show for `path`, where the world has `actual`.
    pub(super) fn shown<'a>(&'a self, path: &str, actual: &'a Value) -> &'a Value {
        self.held.get(path).or(self.sent.get(path)).unwrap_or(actual)
    }

    pub(super) fn set(&mut self, path: String, value: Value) {
        self.held.insert(path, value);
    }

    pub(super) fn set_with_restart(&mut self, path: String, value: Value, change: ScenarioChange) {
        self.changes.insert(path.clone(), change);
        self.set(path, value);
    }

    /// A value goes to the world once it is let go, so that one drag is one step to undo.
    pub fn send(&mut self, context: &egui::Context, has_caught_up: bool, actions: &mut Vec<UiAction>) {
        if has_caught_up {
            self.sent.clear();
        }
        if context.input(|input| input.pointer.any_down() || !input.keys_down.is_empty()) || theme::is_typing(context) {
            return;
        }
        for (path, value) in std::mem::take(&mut self.held) {
            let shown = value.as_f64().map_or_else(|| value.to_string(), theme::number);
            actions.push(match self.changes.remove(&path) {
                Some(change) => UiAction::ChangeScenario(change),
                None => UiAction::change(format!("Set {path} to {shown}"), vec![Edit::set(&path, &value)]),
            });
            self.sent.insert(path, value);
        }
    }
}
