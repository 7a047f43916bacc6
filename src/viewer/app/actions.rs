//! What each action and each command does.

use std::path::Path;

use super::App;
use crate::organism::Id;
use crate::picture::Image;
use crate::scenario::Setting;
use crate::simulation::{Edit, Origin};
use crate::viewer::input::{Action, Command, Tool};
use crate::viewer::platform::files;
use crate::viewer::session::Request;
use crate::viewer::ui::WorldView;
use crate::viewer::ui::cards::messages::Toast;
use crate::viewer::ui::dialogs::{Dialog, FileChooser, FileUse};
use crate::viewer::ui::panels::Tab;
use crate::words::clipped;

const REWIND_TICKS: i64 = 150;
const ZOOM_STEP: f64 = 1.5;

impl App {
    pub(super) fn carry_out(&mut self, action: Action) {
        match action {
            Action::Command(command) => self.run_command(command),
            Action::Seek(tick) => self.travel(Request::Seek(tick)),
            Action::Select(id) => self.select(id),
            Action::Refuse(why) => self.toast = Some(Toast::refused(why)),
            Action::SaveChart(chart, ending) => {
                let title = chart.title.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "-");
                let name = format!("{}-{}.{ending}", self.file_stem(), clipped(&title, 60));
                self.choose_file(FileUse::SaveChart(chart, self.session.frame.now.tick, ending), name)
            }
            Action::Change(label, edits) => self.change(label, edits),
            Action::Restart(settings) => self.restart(settings),
            Action::Open(name) => {
                self.unless_unsaved("Open", Action::Send(Request::Open(Origin { name, settings: Vec::new() })))
            }
            Action::Send(request) => self.session.ask(request),
            Action::Close => self.wishes.close = true,
        }
    }

    fn run_command(&mut self, command: Command) {
        let view = &mut self.world_view.view;
        match command {
            Command::PlayPause => self.play(!self.playback.is_playing),
            Command::Step => self.travel(Request::Skip(1)),
            Command::StepBack => self.travel(Request::Skip(-1)),
            Command::Rewind => self.travel(Request::Skip(-REWIND_TICKS)),
            Command::Slower => self.shift_speed(-1),
            Command::Faster => self.shift_speed(1),
            Command::Restart => self.restart(Vec::new()),

            Command::ZoomIn => view.zoom(ZOOM_STEP, view.camera.centre),
            Command::ZoomOut => view.zoom(1.0 / ZOOM_STEP, view.camera.centre),
            Command::Fit => (view.fitted, view.following) = (true, false),
            Command::Regions => self.world_view.shows_regions ^= true,
            Command::Panel => self.side_panel.is_shown ^= true,
            Command::TextSize => self.looks.text_size.cycle(),
            Command::FullScreen => self.wishes.full_screen ^= true,
            Command::Help => self.dialogs.current = Some(Dialog::Help),

            Command::NextAnimal => self.select_next_animal(),
            Command::Follow if view.following => view.following = false,
            Command::Follow => view.start_following(self.session.frame.scene.body_size),
            Command::NextReason => self.turn_rule_step(1),
            Command::PreviousReason => self.turn_rule_step(-1),
            Command::RemoveSelected => self.remove_selected(),
            Command::Deselect if self.toast.is_some() => self.toast = None,
            Command::Deselect => {
                self.tabs.lab.deselect();
                self.select(None);
            }

            Command::Use(Tool::Lab) => self.side_panel.turn_to(Tab::Lab, &mut self.toolbox.tool),
            Command::Use(tool) => self.toolbox.tool = tool,
            Command::Undo => self.session.ask(Request::Undo),
            Command::Redo => self.session.ask(Request::Redo),

            Command::Gallery => self.dialogs.current = Some(Dialog::Gallery),
            Command::Open => self.choose_file(FileUse::Open, String::new()),
            Command::Save if let Some(path) = self.save_path.clone() => self.session.ask(Request::Save(path)),
            Command::Save | Command::SaveAs => self.choose_file(FileUse::Save, format!("{}.save", self.file_stem())),
            Command::SaveScenario => {
                self.choose_file(FileUse::SaveScenario, format!("{}-edited.json", self.file_stem()))
            }
            Command::Screenshot => self.wishes.screenshot = true,
            Command::Quit => self.unless_unsaved("Quit", Action::Close),
        }
    }

    pub(super) fn play(&mut self, is_playing: bool) {
        (self.playback.is_playing, self.playback.was_halted) = (is_playing, false);
        self.session.ask(Request::Pace(self.playback.pace()));
    }

    fn shift_speed(&mut self, steps: isize) {
        self.playback.shift(steps);
        self.session.ask(Request::Pace(self.playback.pace()));
    }

    /// Pauses, then asks for another tick.
    fn travel(&mut self, request: Request) {
        self.play(false);
        self.session.ask(request);
    }

    fn select(&mut self, id: Option<Id>) {
        self.session.ask(Request::Select(id));
        self.world_view.rule_step = None;
        match id {
            Some(_) => self.side_panel.turn_to(Tab::Inspect, &mut self.toolbox.tool),
            None => self.world_view.view.following = false,
        }
    }

    fn select_next_animal(&mut self) {
        let frame = &self.session.frame;
        let (animals, current) = (&frame.scene.animals, frame.selected.as_ref().map(|selected| selected.vitals.id));
        if let Some(next) = animals.iter().find(|animal| Some(animal.id) > current).or(animals.first()) {
            self.world_view.view.start_following(frame.scene.body_size);
            self.select(Some(next.id));
        }
    }

    fn turn_rule_step(&mut self, by: isize) {
        self.play(false);
        if let Some(reasoning) = WorldView::reasoning(&self.session.frame, self.open_lab()) {
            self.world_view.turn_rule_step(&reasoning, by);
        }
    }

    fn remove_selected(&mut self) {
        let frame = &self.session.frame;
        if self.side_panel.tab == Tab::Lab {
            self.tabs.lab.remove_picked();
        } else if let Some(selected) = frame.selected.as_ref().filter(|selected| selected.is_alive) {
            let (name, id) = (&frame.scenario.species[usize::from(selected.vitals.species)].name, selected.vitals.id);
            self.change(format!("Removed {name} {id}"), vec![Edit::remove(id)]);
        }
    }

    /// Makes one undoable change, asking first if it would replace later ones.
    fn change(&mut self, label: String, edits: Vec<Edit>) {
        let (frame, request) = (&self.session.frame, Request::Change(label, edits));
        let tick = frame.seeking.unwrap_or(frame.scene.tick);
        if frame.changes.iter().any(|change| change.tick > tick && change.serial.is_some()) {
            let question =
                format!("An edit here starts a new future, without the edits that you made after tick {tick}.");
            self.dialogs.confirm(question, "Edit anyway", Action::Send(request));
        } else {
            self.session.ask(request);
        }
    }

    fn restart(&mut self, settings: Vec<Setting>) {
        let request = Request::Restart(settings);
        if self.session.frame.changes.iter().any(|change| change.is_drawn()) {
            self.unless_unsaved("Restart", Action::Send(request));
        } else {
            self.session.ask(request);
        }
    }

    fn unless_unsaved(&mut self, verb: &str, action: Action) {
        if self.session.frame.unsaved {
            self.dialogs.confirm(
                "This world has edits that you have not saved.",
                format!("{verb} without saving"),
                action,
            );
        } else {
            self.carry_out(action);
        }
    }

    fn file_stem(&self) -> String {
        self.session.frame.origin.name.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn choose_file(&mut self, file_use: FileUse, name: String) {
        let beside = self.save_path.as_ref().unwrap_or(&self.session.frame.origin.name);
        let chooser = FileChooser::new(beside.parent().unwrap_or(Path::new("")), name);
        self.dialogs.current = Some(Dialog::File(file_use, chooser));
    }

    pub fn keep_screenshot(&mut self, image: &Image) {
        let name = format!("{}-{}.png", self.file_stem(), self.session.frame.scene.tick);
        self.toast = Some(match files::save_screenshot(image, &name) {
            Ok(path) => Toast::done(format!("Saved {}", path.display())),
            Err(error) => Toast::refused(error.to_string()),
        });
    }
}
