use egui::{RichText, Ui};

use crate::Id;
use crate::sort::sort_by_key;
use crate::viewer::input::{Command, UiAction};
use crate::viewer::session::{FaultGroup, Frame, Request};
use crate::viewer::theme::{self, RED, faint};
use crate::viewer::ui::buttons;
use crate::words::clipped;

const ROW_HEIGHT: f32 = 16.0;

#[derive(Clone, Default, PartialEq)]
enum ConsoleFilter {
    #[default]
    Everyone,
    Selected,
    /// The empty name is the world's script.
    Species(String),
}

impl ConsoleFilter {
    fn title(&self) -> &str {
        match self {
            Self::Everyone => "Everyone",
            Self::Selected => "The selected animal",
            Self::Species(name) if name.is_empty() => "The world",
            Self::Species(name) => name,
        }
    }
}

#[derive(Default)]
pub(crate) struct ConsolePanel {
    pub is_shown: bool,
    filter: ConsoleFilter,
    pauses_at_fault: bool,
}

/// A click goes back to its first occurrence.
pub(crate) fn fault_row(ui: &mut Ui, fault: &FaultGroup, actions: &mut Vec<UiAction>) {
    let text = RichText::new(format!("{} × {}", theme::count(fault.count), fault.text)).monospace().color(RED);
    let row = ui.add(egui::Label::new(text).wrap().sense(egui::Sense::click()));
    if row.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text("Go back to where it first happened").clicked()
    {
        actions.push(UiAction::ShowFault(fault.clone()));
    }
}

impl ConsolePanel {
    pub fn show(&mut self, context: &egui::Context, frame: &Frame, actions: &mut Vec<UiAction>) {
        let tallest = context.screen_rect().height() / 3.0;
        let panel = egui::TopBottomPanel::bottom("console").frame(theme::panel()).resizable(true);
        panel.default_height(170.0).height_range(90.0..=tallest.max(90.0)).show_animated(
            context,
            self.is_shown,
            |ui| {
                ui.horizontal(|ui| self.choices(ui, frame, actions));
                egui::ScrollArea::vertical().id_salt("faults").max_height(48.0).min_scrolled_height(0.0).show(
                    ui,
                    |ui| {
                        frame.log.console.faults.iter().for_each(|fault| fault_row(ui, fault, actions));
                    },
                );
                self.lines(ui, frame, actions);
            },
        );
    }

    fn choices(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<UiAction>) {
        ui.label("Printed by");
        ui.menu_button(clipped(self.filter.title(), 24).into_owned(), |ui| {
            let species = frame.log.console.lines.keys().cloned().map(ConsoleFilter::Species);
            for filter in [ConsoleFilter::Everyone, ConsoleFilter::Selected].into_iter().chain(species) {
                if ui.selectable_label(filter == self.filter, filter.title()).clicked() {
                    self.filter = filter;
                    ui.close_menu();
                }
            }
        });
        if ui.checkbox(&mut self.pauses_at_fault, "Pause at a new fault").changed() {
            actions.push(UiAction::Send(Request::PauseAtFault(self.pauses_at_fault)));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            buttons::plain(ui, actions, Command::Console, "Close");
        });
    }

    fn lines(&self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<UiAction>) {
        let mut rows: Vec<(u64, &str, Option<Id>, &str)> = Vec::new();
        for (species, lines) in &frame.log.console.lines {
            let is_wanted = self.filter == ConsoleFilter::Everyone
                || matches!(&self.filter, ConsoleFilter::Species(it) if it == species);
            let lines = lines.iter().filter(|line| is_wanted && line.tick <= frame.scene.tick);
            rows.extend(lines.map(|line| (line.tick, species.as_str(), line.by, line.text.as_str())));
        }
        if let Some(selected) = frame.selected.as_ref().filter(|_| self.filter == ConsoleFilter::Selected) {
            let (id, species) = (selected.inspection.id, &frame.scenario.species[selected.inspection.species].name);
            let printed = selected.inspection.animal.iter().flat_map(|inspection| &inspection.printed);
            // An animal's own log has the tick that it sensed, which is one before the console's.
            rows.extend(printed.map(|(tick, text)| (tick + 1, species.as_str(), Some(id), text.as_str())));
        }
        sort_by_key(&mut rows, |&(tick, ..)| tick);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let scroll = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).min_scrolled_height(0.0);
        scroll.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            if rows.is_empty() {
                ui.label(faint("What a script passes to print() is listed here."));
            }
            for &(tick, species, by, text) in &rows[shown] {
                ui.horizontal(|ui| {
                    ui.label(faint(format!("{tick:>6}")).monospace());
                    if by.is_some_and(|id| {
                        ui.link(RichText::new(format!("{} {id}", clipped(species, 16))).monospace()).clicked()
                    }) {
                        actions.push(UiAction::Send(Request::Select(by)));
                    }
                    ui.add(egui::Label::new(RichText::new(text).monospace()).truncate());
                });
            }
        });
    }
}
