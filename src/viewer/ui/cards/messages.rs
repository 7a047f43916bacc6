use std::time::Duration;

use egui::{RichText, Ui};

use super::layout::CardLayout;
use crate::viewer::input::{Command, UiAction};
use crate::viewer::platform::Instant;
use crate::viewer::session::{FaultGroup, Frame};
use crate::viewer::theme::{self, RED};
use crate::viewer::ui::buttons;
use crate::viewer::ui::panels::console::fault_row;

const TOAST_TIME: Duration = Duration::from_secs(3);
const TIME_PER_LETTER: Duration = Duration::from_millis(60);

#[derive(Debug)]
pub(crate) struct Toast {
    text: String,
    is_refusal: bool,
    since: Instant,
}

impl Toast {
    pub fn done(text: String) -> Self {
        Self { text, is_refusal: false, since: Instant::now() }
    }

    pub fn refused(text: String) -> Self {
        Self { is_refusal: true, ..Self::done(text) }
    }

    /// An error with an excerpt stays until it is closed.
    pub fn is_passing(&self) -> bool {
        !self.text.contains('\n')
    }

    fn is_over(&self) -> bool {
        self.is_passing()
            && self.since.elapsed()
                > (TOAST_TIME + TIME_PER_LETTER * self.text.len().min(200) as u32) * (1 + u32::from(self.is_refusal))
    }
}

pub(crate) fn show(
    cards: &mut CardLayout,
    frame: &Frame,
    faults: &[FaultGroup],
    toast: &mut Option<Toast>,
    actions: &mut Vec<UiAction>,
) {
    toast.take_if(|toast| toast.is_over());
    let faults = &faults[faults.len().saturating_sub(if cards.is_narrow { 1 } else { 3 })..];
    if toast.is_some() || !frame.problems.is_empty() || !faults.is_empty() {
        cards.top_left("messages", |ui| messages(ui, frame, faults, toast.as_ref(), actions));
    }
}

fn messages(ui: &mut Ui, frame: &Frame, faults: &[FaultGroup], toast: Option<&Toast>, actions: &mut Vec<UiAction>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    if !frame.problems.is_empty() {
        ui.label("A file has a mistake, so its last good version runs on:");
        frame.problems.iter().take(2).for_each(|problem| located(ui, problem));
    } else if !faults.is_empty() {
        ui.label("A behaviour failed, and cost an animal its turn:");
        faults.iter().rev().for_each(|fault| fault_row(ui, fault, actions));
    }
    match toast {
        Some(toast) if toast.text.contains('\n') => {
            located(ui, &toast.text);
            buttons::plain(ui, actions, Command::Deselect, "Close");
        }
        Some(toast) => drop(ui.colored_label(if toast.is_refusal { RED } else { theme::TEXT }, &toast.text)),
        None => {}
    }
}

pub(super) fn located(ui: &mut Ui, text: &str) {
    for line in text.lines().take(14) {
        // Wrapping would misalign an excerpt and its underline.
        let (is_excerpt, line) = (line.starts_with(' '), RichText::new(line).monospace());
        ui.add(if is_excerpt { egui::Label::new(line).truncate() } else { egui::Label::new(line.color(RED)).wrap() });
    }
}
