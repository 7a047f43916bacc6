use egui::{RichText, Ui};

use crate::viewer::input::UiAction;
use crate::viewer::theme;
use crate::words::clipped;

const MAX_EXCERPTS: usize = 8;

pub(crate) struct Question {
    pub title: &'static str,
    pub text: String,
    /// Lines of scripts, shown under the text.
    pub excerpts: Vec<String>,
    /// Cancel comes after them.
    pub answers: Vec<Answer>,
}

pub(crate) struct Answer {
    pub label: String,
    pub action: UiAction,
    pub loses_work: bool,
}

impl Answer {
    pub fn safe(label: impl Into<String>, action: impl Into<UiAction>) -> Self {
        Self { label: label.into(), action: action.into(), loses_work: false }
    }

    pub fn losing(label: impl Into<String>, action: UiAction) -> Self {
        Self { loses_work: true, ..Self::safe(label, action) }
    }
}

impl Question {
    /// Returns whether it was answered. Focus starts on the first safe button.
    pub(super) fn show(&self, ui: &mut Ui, is_new: bool, actions: &mut Vec<UiAction>) -> bool {
        ui.label(&self.text);
        for excerpt in self.excerpts.iter().take(MAX_EXCERPTS) {
            ui.add(egui::Label::new(RichText::new(clipped(excerpt, 200)).monospace()).truncate());
        }
        if self.excerpts.len() > MAX_EXCERPTS {
            ui.label(theme::faint(format!("and {} more", self.excerpts.len() - MAX_EXCERPTS)));
        }
        ui.add_space(8.0);
        let (mut wants_focus, count) = (is_new, actions.len());
        let is_cancelled = ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let mut is_clicked = |label: &str, loses_work: bool| {
                let button = ui.button(RichText::new(label).color(if loses_work { theme::RED } else { theme::TEXT }));
                if !loses_work && std::mem::take(&mut wants_focus) {
                    button.request_focus();
                }
                button.clicked()
            };
            actions.extend(
                self.answers.iter().filter(|it| is_clicked(&it.label, it.loses_work)).map(|it| it.action.clone()),
            );
            is_clicked("Cancel", false)
        });
        is_cancelled.inner || actions.len() > count
    }
}
