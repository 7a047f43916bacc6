//! What each command does.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::app::{App, SPEEDS};
use super::chooser::Chooser;
use super::commands::{Command, Tool};
use super::dialogs::{Deed, Dialog, FileUse};
use super::hud::Toast;
use super::panels::Tab;
use super::session::Request;
use crate::Error;
use crate::files::{create_numbered, file_error};
use crate::organism::Id;
use crate::picture::Image;
use crate::scenario::Setting;
use crate::simulation::{Edit, Origin};

const REWIND_TICKS: i64 = 150;
const ZOOM_STEP: f64 = 1.5;
const TEXT_STEP: f32 = 0.25;

impl App {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::PlayPause => self.play(!self.playing),
            Command::Step => self.travel(Request::Skip(1)),
            Command::StepBack => self.travel(Request::Skip(-1)),
            Command::Rewind => self.travel(Request::Skip(-REWIND_TICKS)),
            Command::Slower => self.set_speed(self.speed.saturating_sub(1)),
            Command::Faster => self.set_speed((self.speed + 1).min(SPEEDS.len() - 1)),
            Command::Restart => self.restart(Vec::new()),

            Command::ZoomIn => self.view.zoom(ZOOM_STEP, self.view.camera.centre),
            Command::ZoomOut => self.view.zoom(1.0 / ZOOM_STEP, self.view.camera.centre),
            Command::Fit => (self.view.fitted, self.view.following) = (true, false),
            Command::Regions => self.show_regions = !self.show_regions,
            Command::Panel => self.show_panel = !self.show_panel,
            Command::TextSize if self.text_scale + TEXT_STEP <= self.largest_text_scale => self.text_scale += TEXT_STEP,
            Command::TextSize => self.text_scale = 1.0,
            Command::FullScreen => self.full_screen = !self.full_screen,
            Command::Help => self.dialog = Some(Dialog::Help),

            Command::NextAnimal => self.select_next_animal(),
            Command::Follow => self.follow(!self.view.following),
            Command::NextReason => self.read_reason(1),
            Command::PreviousReason => self.read_reason(-1),
            Command::RemoveSelected => self.remove_selected(),
            Command::Deselect if self.toast.is_some() => self.toast = None,
            Command::Deselect => {
                self.lab.deselect();
                self.select(None);
            }

            Command::Use(Tool::Lab) => self.show_tab(Tab::Lab),
            Command::Use(tool) => self.tool = tool,
            Command::Undo => self.session.ask(Request::Undo),
            Command::Redo => self.session.ask(Request::Redo),

            Command::Gallery => self.dialog = Some(Dialog::Gallery),
            Command::Open => self.choose_file(FileUse::Open, String::new()),
            Command::Save if let Some(path) = self.save_path.clone() => self.session.ask(Request::Save(path)),
            Command::Save | Command::SaveAs => self.choose_file(FileUse::Save, format!("{}.save", self.file_stem())),
            Command::SaveScenario => {
                self.choose_file(FileUse::SaveScenario, format!("{}-edited.json", self.file_stem()))
            }
            Command::Screenshot => self.wants_screenshot = true,
            Command::Quit => self.unless_unsaved("Quit", Deed::Quit),
        }
    }

    fn set_speed(&mut self, speed: usize) {
        self.speed = speed;
        self.play(self.playing);
    }

    pub(super) fn select(&mut self, id: Option<Id>) {
        self.session.ask(Request::Select(id));
        self.reason = None;
        match id {
            Some(_) => self.show_tab(Tab::Inspect),
            None => self.view.following = false,
        }
    }

    fn select_next_animal(&mut self) {
        let frame = &self.session.frame;
        let (animals, current) = (&frame.scene.animals, frame.subject.as_ref().map(|subject| subject.vitals.id));
        if let Some(next) = animals.iter().find(|animal| Some(animal.id) > current).or(animals.first()) {
            self.select(Some(next.id));
            self.follow(true);
        }
    }

    /// Following comes close enough to see what the animal does.
    fn follow(&mut self, following: bool) {
        let close = 12.0 / self.session.frame.scene.body_size;
        if following && self.view.camera.zoom < close {
            self.view.zoom(close / self.view.camera.zoom, self.view.camera.centre);
        }
        self.view.following = following;
    }

    fn read_reason(&mut self, step: isize) {
        self.play(false);
        if let Some(reasoning) = self.reasoning(&self.session.frame) {
            let count = reasoning.steps.len() as isize + 1;
            self.reason = Some(self.reason.map_or(step.min(0), |read| read as isize + step).rem_euclid(count) as usize);
        }
    }

    fn remove_selected(&mut self) {
        let frame = &self.session.frame;
        if self.tab == Tab::Lab {
            self.lab.remove_picked();
        } else if let Some(subject) = frame.subject.as_ref().filter(|subject| subject.is_alive) {
            let (name, id) = (&frame.scenario.species[usize::from(subject.vitals.species)].name, subject.vitals.id);
            self.change(format!("Removed {name} {id}"), vec![Edit::remove(id)]);
        }
    }

    /// Makes one undoable change, asking first if it would replace later ones.
    pub(super) fn change(&mut self, label: impl Into<String>, edits: Vec<Edit>) {
        let (frame, request) = (&self.session.frame, Request::Change(label.into(), edits));
        let tick = frame.seeking.unwrap_or(frame.scene.tick);
        if frame.changes.iter().any(|change| change.tick > tick && change.serial.is_some()) {
            let question =
                format!("An edit here starts a new future, without the edits that you made after tick {tick}.");
            self.confirm(question, "Edit anyway", Deed::Ask(request));
        } else {
            self.session.ask(request);
        }
    }

    pub(super) fn restart(&mut self, settings: Vec<Setting>) {
        let request = Request::Restart(settings);
        if self.session.frame.changes.iter().any(|change| change.is_drawn()) {
            self.unless_unsaved("Restart", Deed::Ask(request));
        } else {
            self.session.ask(request);
        }
    }

    pub(super) fn open(&mut self, name: PathBuf) {
        self.unless_unsaved("Open", Deed::Ask(Request::Open(Origin { name, settings: Vec::new() })));
    }

    fn unless_unsaved(&mut self, verb: &'static str, deed: Deed) {
        if self.session.frame.unsaved {
            self.confirm(
                "This world has edits that you have not saved.".into(),
                &format!("{verb} without saving"),
                deed,
            );
        } else {
            self.carry_out(deed);
        }
    }

    fn file_stem(&self) -> String {
        self.session.frame.origin.name.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn choose_file(&mut self, file_use: FileUse, name: String) {
        let beside = self.save_path.as_ref().unwrap_or(&self.session.frame.origin.name);
        self.dialog = Some(Dialog::File(file_use, Chooser::new(beside.parent().unwrap_or(Path::new("")), name)));
    }

    /// Writes it to the working folder, under a name that is free.
    pub(super) fn keep_screenshot(&mut self, image: &Image) {
        let name = PathBuf::from(format!("{}-{}.png", self.file_stem(), self.session.frame.scene.tick));
        self.toast = Some(match write_under_free_name(image, &name) {
            Ok(path) => Toast::done(format!("Saved {}", std::path::absolute(&path).unwrap_or(path).display())),
            Err(error) => Toast::refused(error.to_string()),
        });
    }
}

fn write_under_free_name(image: &Image, name: &Path) -> Result<PathBuf, Error> {
    let (path, file) = create_numbered(name, |path| File::create_new(path))?;
    let mut file = BufWriter::new(file);
    image.write_png(&mut file).and_then(|()| file.flush()).map_err(|cause| file_error(&path, cause))?;
    Ok(path)
}
