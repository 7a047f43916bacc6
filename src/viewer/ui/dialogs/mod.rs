//! What takes over the window for a moment: help, the gallery, file choosers and questions.

mod file_chooser;
mod gallery;
mod help;
mod question;

use std::path::PathBuf;

use egui::Ui;

pub(crate) use file_chooser::FileChooser;

use crate::experiment::plot::Chart;
use crate::viewer::input::Action;
use crate::viewer::platform::files;
use crate::viewer::session::Request;
use gallery::Gallery;
use question::Question;

pub(crate) enum Dialog {
    Help,
    Gallery,
    File(FileUse, FileChooser),
    Question(Question),
}

#[derive(Clone)]
pub(crate) enum FileUse {
    Open,
    Save,
    SaveScenario,
    /// As it stood at this tick, and with the usual ending for its name.
    SaveChart(Box<Chart>, u64, &'static str),
}

#[derive(Default)]
pub(crate) struct Dialogs {
    pub current: Option<Dialog>,
    /// Kept while it is closed, since its pictures take time to make.
    gallery: Gallery,
}

impl Dialogs {
    pub fn confirm(&mut self, text: impl Into<String>, verb: impl Into<String>, if_agreed: Action) {
        self.current = Some(Dialog::Question(Question { text: text.into(), verb: verb.into(), if_agreed }));
    }

    pub fn is_working(&self) -> bool {
        self.gallery.is_working()
    }

    pub fn show(&mut self, context: &egui::Context, is_unsaved: bool, actions: &mut Vec<Action>) {
        let Some(mut dialog) = self.current.take() else { return };
        let (title, width) = match dialog {
            Dialog::Help => ("Keys and pointer", 860.0),
            Dialog::Gallery => ("Built-in scenarios", 900.0),
            Dialog::File(FileUse::Open, _) => ("Open a scenario or a save", 520.0),
            Dialog::File(FileUse::Save, _) => ("Save the world, to go on exactly from here", 520.0),
            Dialog::File(FileUse::SaveScenario, _) => ("Save as a scenario, to edit and start afresh", 520.0),
            Dialog::File(FileUse::SaveChart(..), _) => ("Save the chart, as .csv or .svg", 520.0),
            Dialog::Question(_) => ("Are you sure?", 420.0),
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
            scroll.show(ui, |ui| self.body(ui, &mut dialog, is_unsaved, actions)).inner || closed
        });
        if !(modal.inner || modal.should_close()) {
            self.current = Some(dialog);
        }
    }

    /// Says whether the dialog has done its work.
    fn body(&mut self, ui: &mut Ui, dialog: &mut Dialog, is_unsaved: bool, actions: &mut Vec<Action>) -> bool {
        match dialog {
            Dialog::Help => {
                help::show(ui);
                false
            }
            Dialog::Gallery => self.gallery.show(ui).map(|name| actions.push(Action::Open(name.into()))).is_some(),
            Dialog::File(file_use, chooser) => {
                let verb = if matches!(file_use, FileUse::Open) { "Open" } else { "Save" };
                chooser.show(ui, verb).map(|path| self.use_file(file_use.clone(), path, actions)).is_some()
            }
            Dialog::Question(question) => question.show(ui, is_unsaved, actions),
        }
    }

    fn use_file(&mut self, file_use: FileUse, path: PathBuf, actions: &mut Vec<Action>) {
        let saving = |usual, request: &dyn Fn(PathBuf) -> Request| {
            let path = if path.extension().is_some() { path.clone() } else { path.with_extension(usual) };
            (Action::Send(request(path.clone())), path)
        };
        let (action, path) = match file_use {
            FileUse::Open => return actions.push(Action::Open(path)),
            FileUse::Save => saving("save", &Request::Save),
            FileUse::SaveScenario => saving("json", &Request::SaveScenario),
            FileUse::SaveChart(chart, tick, ending) => {
                saving(ending, &|path| Request::SaveChart(chart.clone(), tick, path))
            }
        };
        if files::exists(&path) {
            self.confirm(format!("{} already exists.", path.display()), "Replace it", action);
        } else {
            actions.push(action);
        }
    }
}
