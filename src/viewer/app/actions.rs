use std::path::Path;

use super::App;
use crate::picture::{Actor, Image};
use crate::tooling::{Origin, ScenarioChange};
use crate::viewer::input::{Command, Destination, Tool, UiAction};
use crate::viewer::platform::files;
use crate::viewer::session::{Contents, FaultGroup, Request};
use crate::viewer::ui::WorldView;
use crate::viewer::ui::cards::messages::Toast;
use crate::viewer::ui::dialogs::{Answer, Dialog, FileChooser, FileUse, Question};
use crate::viewer::ui::panels::Tab;
use crate::words::{file_stem, quoted};
use crate::{Edit, Id};

const REWIND_TICKS: i64 = 150;
const ZOOM_STEP: f64 = 1.5;
const BRUSH_STEP: f64 = 1.3;

impl App {
    pub(super) fn execute(&mut self, action: UiAction) {
        match action {
            UiAction::Command(command) => self.run_command(command),
            UiAction::Seek(tick) => self.travel(Request::Seek(tick)),
            UiAction::Select(id) => self.select(id),
            UiAction::SelectCell(at) => {
                self.select(None);
                self.inspect_cell(Some(at));
                self.side_panel.open_tab(Tab::Inspect, &mut self.toolbox.tool);
            }
            UiAction::Visit(tick, id) => {
                self.select(Some(id));
                self.travel(Request::Visit(tick, id));
                self.world_view.view.start_following(self.session.frame.scene.body_size);
            }
            UiAction::ShowLine(line) => {
                line.into_iter().for_each(|(species, _)| self.tree.open_at(species));
                self.world_view.options.marked_line = line;
                self.session.ask(Request::View(self.world_view.options.clone()));
            }
            UiAction::FindMember => self.select_next_animal(|animal| animal.is_marked),
            UiAction::Refuse(why) => self.toast = Some(Toast::refused(why)),
            UiAction::SaveChart(chart, ending) => {
                let title = file_stem(&chart.title);
                let name = format!("{}-{title}.{ending}", self.file_stem());
                self.choose_file(FileUse::SaveChart(chart, self.session.frame.now.tick, ending), name)
            }
            UiAction::Change(label, edits) => self.change(label, edits),
            UiAction::ShowFault(fault) => self.show_fault(&fault),
            UiAction::SaveKept(item) => {
                self.choose_file(FileUse::SaveKept(item.bytes.clone()), format!("{}.json", file_stem(item.title())))
            }
            UiAction::Creature(action) => self
                .act_on_creature(action)
                .unwrap_or_else(|error| self.toast = Some(Toast::refused(error.to_string()))),
            UiAction::Open(name) if files::may_be_a_creature(&name) => self.session.ask(Request::Receive(name)),
            UiAction::Open(name) | UiAction::OpenAsWorld(name) => {
                self.ask_to_leave("Open", Destination::World(Request::Open(Origin { name, settings: Vec::new() })))
            }
            UiAction::Begin(scenario, name) => {
                self.ask_to_leave("Begin", Destination::World(Request::Begin(scenario, name)))
            }
            UiAction::OpenKept(item) => self.ask_to_leave("Open", Destination::Kept(item)),
            UiAction::ChangeScenario(change) => self.change_scenario(change),
            UiAction::Send(request) => self.send(request),
            UiAction::Leave { to, keeps_edits } => self.leave(to, keeps_edits),
            UiAction::ThrowAway(id) => {
                self.autosave.store.throw_away(&id);
                self.dialogs.raise(Dialog::KeptWork);
            }
        }
    }

    fn send(&mut self, request: Request) {
        match &request {
            // A save includes the editor's unapplied text.
            Request::Save(_) | Request::SaveScenario(..) => self.apply_scripts(),
            Request::Record(recording) => {
                self.play(false);
                self.recording = Some(recording.clone());
            }
            _ => {}
        }
        self.session.ask(request);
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
            Command::Restart => self.restart(),

            Command::ZoomIn => view.zoom(ZOOM_STEP, view.camera.centre),
            Command::ZoomOut => view.zoom(1.0 / ZOOM_STEP, view.camera.centre),
            Command::Fit => (view.fitted, view.following) = (true, false),
            Command::Regions => self.world_view.shows_regions ^= true,
            Command::Panel => self.side_panel.is_shown ^= true,
            Command::Tree => {
                self.tree.is_shown ^= true;
                self.execute(UiAction::ShowLine(None));
            }
            Command::TextSize => self.resources.text_size.cycle(),
            Command::FullScreen => self.window.full_screen ^= true,
            Command::Help => self.dialogs.raise(Dialog::Help),

            Command::NextAnimal => self.select_next_animal(|_| true),
            Command::Follow if view.following => view.following = false,
            Command::Follow => view.start_following(self.session.frame.scene.body_size),
            Command::NextReason => self.turn_rule_step(1),
            Command::PreviousReason => self.turn_rule_step(-1),
            Command::RemoveSelected => self.remove_selected(),
            Command::Deselect if self.toolbox.release.is_some() => self.toolbox.release = None,
            Command::Deselect if self.toast.is_some() => self.toast = None,
            Command::Deselect => {
                self.tabs.lab.deselect();
                self.select(None);
            }

            Command::Make => self.side_panel.open_tab(Tab::Make, &mut self.toolbox.tool),
            Command::Use(tool) => self.select_tool(tool),
            Command::SmallerBrush => self.scale_brush(1.0 / BRUSH_STEP),
            Command::LargerBrush => self.scale_brush(BRUSH_STEP),
            Command::Undo => self.session.ask(Request::Undo),
            Command::Redo => self.session.ask(Request::Redo),

            Command::Script => {
                self.open_editor();
                self.editor.take_keyboard();
            }
            Command::Find => {
                self.open_editor();
                self.editor.search();
            }
            Command::Apply => self.apply_scripts(),
            Command::Console => self.console.is_shown ^= true,

            Command::Gallery => self.dialogs.raise(Dialog::Gallery),
            Command::Creatures | Command::League => {
                self.collection.refresh();
                self.dialogs.raise(if command == Command::League { Dialog::League } else { Dialog::Creatures(0) });
            }
            Command::NewWorld => self.dialogs.raise(Dialog::NewWorld),
            Command::Open => cfg_select! {
                target_family = "wasm" => crate::viewer::platform::choose_files(),
                _ => self.choose_file(FileUse::Open, String::new()),
            },
            Command::KeptWork => {
                self.autosave.store.refresh();
                self.is_offering = false;
                self.dialogs.raise(Dialog::KeptWork);
            }
            Command::Save if let Some(path) = self.save_path.clone() => self.send(Request::Save(path)),
            Command::Save | Command::SaveAs => self.choose_file(FileUse::Save, format!("{}.save", self.file_stem())),
            Command::SaveScenario => {
                let own =
                    self.session.frame.home.as_deref().and_then(Path::file_name).map(|name| name.display().to_string());
                let name = own.unwrap_or(format!("{}.json", self.file_stem()));
                self.choose_file(FileUse::SaveScenario(Contents::Document), name)
            }
            Command::Screenshot => self.window.screenshot = true,
            Command::Record => self.choose_recording(),
            #[cfg(target_family = "wasm")]
            Command::Share => {
                self.apply_scripts();
                self.session.ask(Request::Share);
            }
            Command::Quit => self.ask_to_leave("Quit", Destination::Quit),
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

    fn travel(&mut self, request: Request) {
        self.play(false);
        self.session.ask(request);
    }

    fn select(&mut self, id: Option<Id>) {
        self.session.ask(Request::Select(id));
        self.inspect_cell(None);
        self.world_view.rule_step = None;
        let frame = &self.session.frame;
        let species = id.and_then(|id| frame.scene.actor(id)).map(|actor| actor.species);
        let is_at_the_code = self.side_panel.is_shown && self.side_panel.tab == Tab::Script;
        match id {
            // Stay in the editor, whose debugger shows the animal.
            _ if let Some(species) =
                species.filter(|&at| is_at_the_code && frame.scenario.species[at].is_scripted()) =>
            {
                self.toolbox.species = species;
            }
            Some(_) => self.side_panel.open_tab(Tab::Inspect, &mut self.toolbox.tool),
            None => self.world_view.view.following = false,
        }
    }

    fn inspect_cell(&mut self, at: Option<crate::Point>) {
        if std::mem::replace(&mut self.world_view.options.inspected, at) != at {
            self.session.ask(Request::View(self.world_view.options.clone()));
        }
    }

    fn select_next_animal(&mut self, is_wanted: fn(&&Actor) -> bool) {
        let frame = &self.session.frame;
        let (animals, current) = (
            frame.scene.animals.iter().filter(is_wanted),
            frame.selected.as_ref().map(|selected| selected.inspection.id),
        );
        if let Some(next) = animals.clone().find(|animal| Some(animal.id) > current).or(animals.clone().next()) {
            self.world_view.view.start_following(frame.scene.body_size);
            self.select(Some(next.id));
        }
    }

    fn turn_rule_step(&mut self, by: isize) {
        self.play(false);
        if let Some(reasoning) = WorldView::reasoning(&self.session.frame, self.open_lab()) {
            self.world_view.turn_rule_step(&reasoning, by);
        } else if self.side_panel.tab == Tab::Lab {
            self.tabs.lab.turn_step(by);
        }
    }

    fn remove_selected(&mut self) {
        let frame = &self.session.frame;
        if self.side_panel.tab == Tab::Lab {
            self.tabs.lab.remove_picked();
        } else if let Some(selected) = frame.selected.as_ref().filter(|selected| selected.is_alive) {
            let (name, id) = (&frame.scenario.species[selected.inspection.species].name, selected.inspection.id);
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
            self.dialogs.confirm(question, "Edit anyway", UiAction::Send(request));
        } else {
            self.session.ask(request);
        }
    }

    /// Scripts refer to species and fields by name, so the user is shown each mention first.
    fn change_scenario(&mut self, change: ScenarioChange) {
        let restart = |change| UiAction::Send(Request::Restart(change));
        let (name, title, consequence, answers) = match &change {
            ScenarioChange::RenameSpecies { from, to, .. } => {
                let everywhere =
                    ScenarioChange::RenameSpecies { from: from.clone(), to: to.clone(), in_mentions: true };
                let only_it = Answer::losing("Leave them", restart(change.clone()));
                let answers = vec![Answer::safe("Replace them", restart(everywhere)), only_it];
                (from, "Rename it here too?", format!("They will miss it unless they say {}.", quoted(to)), answers)
            }
            ScenarioChange::Remove(name) => {
                let answers = vec![Answer::losing("Remove it", restart(change.clone()))];
                (name, "Are you sure?", "They may fail without it.".to_owned(), answers)
            }
            _ => return self.session.ask(Request::Restart(change)),
        };
        let excerpts = self.session.frame.document.mentions_of(name);
        if excerpts.is_empty() {
            return self.session.ask(Request::Restart(change));
        }
        let text = format!("These places name {}. {consequence}", quoted(name));
        self.dialogs.raise(Dialog::Question(Question { title, text, excerpts, answers }));
    }

    fn restart(&mut self) {
        match self.session.frame.is_outdated {
            true => self.offer_to_reload(Some(Answer::safe("Restart mine", UiAction::Send(Request::restart())))),
            false => self.session.ask(Request::restart()),
        }
    }

    pub(super) fn offer_to_reload(&mut self, otherwise: Option<Answer>) {
        let reload = Answer::losing("Reload", UiAction::Send(Request::Reload));
        let text = "The scenario has changed on disk. Reloading it loses the edits that you have not saved.";
        self.dialogs.ask("Reload?", text, [reload].into_iter().chain(otherwise).collect());
    }

    fn apply_scripts(&mut self) {
        self.editor.apply().into_iter().for_each(|request| self.session.ask(request));
    }

    /// Opens the selected animal's script.
    fn open_editor(&mut self) {
        if let Some(selected) = self.session.frame.selected.as_ref().filter(|_| self.side_panel.tab == Tab::Inspect) {
            self.toolbox.species = selected.inspection.species;
        }
        self.side_panel.open_tab(Tab::Script, &mut self.toolbox.tool);
    }

    fn show_fault(&mut self, fault: &FaultGroup) {
        self.execute(UiAction::Visit(fault.first_tick.saturating_sub(1), fault.animal));
        if let Some((file, line)) =
            fault.place().filter(|(file, _)| self.session.frame.document.files.texts.contains_key(*file))
        {
            self.open_script(file, line);
        }
    }

    /// The wall tools keep the lab's tab open.
    fn select_tool(&mut self, tool: Tool) {
        match (tool, self.side_panel.tab) {
            (Tool::Lab, _) => self.side_panel.open_tab(Tab::Lab, &mut self.toolbox.tool),
            (Tool::Select, _) | (Tool::Wall | Tool::Erase, Tab::Lab) => {}
            _ => self.side_panel.open_tab(Tab::Make, &mut self.toolbox.tool),
        }
        (self.toolbox.tool, self.toolbox.release) = (tool, None);
    }
    fn scale_brush(&mut self, factor: f64) {
        self.toolbox.radius().into_iter().for_each(|radius| self.toolbox.set_radius(radius * factor));
    }

    fn choose_recording(&mut self) {
        let (view, world) = (self.world_view.view.camera.view(), self.session.frame.scene.terrain.bounds());
        if self.recording.is_none() {
            let file_use = FileUse::Record { area: view.clipped_to(world), seconds: 8, size: 640 };
            self.choose_file(file_use, format!("{}.gif", self.file_stem()));
        }
    }

    pub(super) fn file_stem(&self) -> String {
        self.session.frame.origin.name.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn choose_file(&mut self, file_use: FileUse, name: String) {
        #[cfg(target_family = "wasm")]
        let chooser = FileChooser::new(name);
        #[cfg(not(target_family = "wasm"))]
        let chooser = {
            let beside = self.save_path.as_ref().unwrap_or(&self.session.frame.origin.name);
            FileChooser::new(beside.parent().unwrap_or(Path::new("")), name)
        };
        self.dialogs.raise(Dialog::File(file_use, chooser));
    }

    pub fn keep_screenshot(&mut self, image: &Image) {
        let name = format!("{}-{}.png", self.file_stem(), self.session.frame.scene.tick);
        self.toast = Some(match files::save_screenshot(image, &name) {
            Ok(path) => Toast::done(files::saved_as(&path)),
            Err(error) => Toast::refused(error.to_string()),
        });
    }
}
