//! What takes over the window for a moment: help, the gallery, file choosers and questions.

use std::path::PathBuf;

use egui::{RichText, Ui};

use super::app::App;
use super::chooser::Chooser;
use super::commands::{Command, GROUPS};
use super::session::{Frame, Request};
use super::theme::{self, GOLD};

pub(super) enum Dialog {
    Help,
    Gallery,
    File(FileUse, Chooser),
    Confirm { question: String, verb: String, deed: Deed },
}

#[derive(Clone, Copy)]
pub(super) enum FileUse {
    Open,
    Save,
    SaveScenario,
}

/// What waits on the user's yes.
#[derive(Clone)]
pub(super) enum Deed {
    Ask(Request),
    Quit,
}

impl App {
    pub(super) fn confirm(&mut self, question: String, verb: &str, deed: Deed) {
        self.dialog = Some(Dialog::Confirm { question, verb: verb.to_owned(), deed });
    }

    pub(super) fn carry_out(&mut self, deed: Deed) {
        match deed {
            Deed::Ask(request) => self.session.ask(request),
            Deed::Quit => self.is_quitting = true,
        }
    }

    pub(super) fn dialogs(&mut self, context: &egui::Context, frame: &Frame) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let (title, width) = match dialog {
            Dialog::Help => ("Keys and pointer", 860.0),
            Dialog::Gallery => ("Built-in scenarios", 900.0),
            Dialog::File(FileUse::Open, _) => ("Open a scenario or a save", 520.0),
            Dialog::File(FileUse::Save, _) => ("Save the world, to go on exactly from here", 520.0),
            Dialog::File(FileUse::SaveScenario, _) => ("Save as a scenario, to edit and start afresh", 520.0),
            Dialog::Confirm { .. } => ("Are you sure?", 420.0),
        };
        let room = context.screen_rect().size() - egui::vec2(70.0, 110.0);
        let border = egui::Frame::window(&context.style()).inner_margin(16);
        let modal = egui::Modal::new(egui::Id::new(title)).frame(border).show(context, |ui| {
            ui.set_width(room.x.clamp(200.0, width));
            let closed = egui::Sides::new()
                .show(ui, |ui| ui.heading(title), |ui| ui.button("Close").on_hover_text("Escape").clicked())
                .1;
            ui.add_space(4.0);
            let scroll = egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            scroll.show(ui, |ui| self.dialog_body(ui, &mut dialog, frame)).inner || closed
        });
        if !(modal.inner || modal.should_close()) {
            self.dialog = Some(dialog);
        }
    }

    /// Says whether the dialog has done its work.
    fn dialog_body(&mut self, ui: &mut Ui, dialog: &mut Dialog, frame: &Frame) -> bool {
        match dialog {
            Dialog::Help => {
                help(ui);
                false
            }
            Dialog::Gallery => self.gallery.show(ui).map(|name| self.open(name.into())).is_some(),
            Dialog::File(file_use @ FileUse::Open, chooser) => {
                chooser.show(ui, "Open").map(|path| self.use_file(*file_use, path)).is_some()
            }
            Dialog::File(file_use, chooser) => {
                chooser.show(ui, "Save").map(|path| self.use_file(*file_use, path)).is_some()
            }
            Dialog::Confirm { question, verb, deed } => {
                ui.label(question.as_str());
                ui.add_space(8.0);
                let is_about_saving = frame.unsaved
                    && !matches!(deed, Deed::Ask(Request::Change(..) | Request::Save(_) | Request::SaveScenario(_)));
                let answered = ui.horizontal(|ui| {
                    let agreed = ui.button(RichText::new(verb.as_str()).color(theme::RED)).clicked();
                    let saves = is_about_saving && ui.button("Save first").clicked();
                    if agreed {
                        self.carry_out(deed.clone());
                    } else if saves {
                        self.buttons.pressed.push(Command::Save);
                    }
                    ui.button("Cancel").clicked() || agreed || saves
                });
                answered.inner
            }
        }
    }

    fn use_file(&mut self, file_use: FileUse, path: PathBuf) {
        let with_extension = |usual| if path.extension().is_some() { path.clone() } else { path.with_extension(usual) };
        let (path, request): (_, fn(PathBuf) -> Request) = match file_use {
            FileUse::Open => return self.open(path),
            FileUse::Save => (with_extension("save"), Request::Save),
            FileUse::SaveScenario => (with_extension("json"), Request::SaveScenario),
        };
        if path.exists() {
            self.confirm(format!("{} already exists.", path.display()), "Replace it", Deed::Ask(request(path)));
        } else {
            self.session.ask(request(path));
        }
    }
}

fn help(ui: &mut Ui) {
    const COLUMN_WIDTH: f32 = 280.0;
    ui.label(
        "Click an organism to inspect it. Turn the wheel to zoom. To pan, drag with the right button or press the \
         arrow keys. Drag along the timeline to rewind.",
    );
    // The column of each group of keys.
    let places = if ui.available_width() < 3.0 * COLUMN_WIDTH { [0, 0, 1, 1, 0] } else { [0, 0, 1, 2, 2] };
    ui.columns(places[3] + 1, |columns| {
        for (column, (title, bindings)) in places.into_iter().zip(GROUPS) {
            let ui = &mut columns[column];
            theme::section(ui, title);
            theme::facts(ui, title, |ui| {
                for binding in bindings {
                    ui.colored_label(GOLD, binding.keys());
                    ui.label(binding.name);
                    ui.end_row();
                }
            });
        }
        theme::section(&mut columns[1], "The corner rule's colours");
        super::reasoning::key(&mut columns[1]);
    });
}
