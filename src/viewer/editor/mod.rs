//! The script editor.

mod code_view;
mod completion;
mod draft;
mod highlight;
mod indenting;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use egui::{Button, Ui};

use super::autosave::Drafts;
use super::input::{Command, UiAction};
use super::platform::{Instant, Job, files};
use super::session::{Applied, Frame, Request};
use super::theme::{self, GOLD, RED};
use crate::sort::CollectTree;
use crate::tooling::{Species, is_script_name, starter_scripts};
use crate::words::{clipped, same_key};
use crate::{Error, Scenario};
use code_view::{CodeView, ScriptBuffer};
use completion::Names;
use draft::Draft;

/// In bytes. Each keystroke lays the whole text out again.
const MAX_SCRIPT_LENGTH: usize = 64 << 10;
/// Debounces checks while the user types.
const CHECK_AFTER: Duration = Duration::from_millis(700);
const STATUS_HEIGHT: f32 = 56.0;

#[derive(Default)]
pub(super) struct Editor {
    /// By file.
    drafts: BTreeMap<String, Draft>,
    /// A file shown instead of the chosen species' script, for as long as that species stays chosen.
    open: Option<(String, Option<usize>)>,
    view: CodeView,
    /// A file that has changed since it was checked, and when.
    unchecked: Option<(String, Instant)>,
    /// A file, the text that was checked, and what is wrong with that.
    check: Job<(String, String, Option<Error>)>,
    /// A cache of who runs a file, which is slow to find.
    users: Option<(Scenario, String, Vec<String>)>,
}

impl Editor {
    pub fn has_drafts(&self) -> bool {
        self.changed().next().is_some()
    }

    pub fn drafts(&self) -> Drafts {
        self.changed().map(|(name, draft)| (name.clone(), draft.text.clone())).collect_tree()
    }

    fn changed(&self) -> impl Iterator<Item = (&String, &Draft)> {
        self.drafts.iter().filter(|(_, draft)| draft.is_changed())
    }

    /// A warning that a save or link lacks an unapplied draft.
    pub fn left_out(&self) -> Option<String> {
        let (name, draft) = self.changed().next()?;
        let why = if draft.error.is_some() { "have a mistake" } else { "have not been applied" };
        Some(format!("Your changes to {name} {why}, so they are left out, and kept in the editor"))
    }

    pub fn is_working(&self) -> bool {
        self.unchecked.is_some() || !self.check.is_free()
    }

    /// Puts the cursor on a line of a file, counted from 1.
    pub fn go_to(&mut self, name: &str, line: usize) {
        (self.open, self.view.wanted_line) = (Some((name.to_owned(), None)), Some(line));
    }

    pub fn take_keyboard(&mut self) {
        self.view.wanted_line = Some(0);
    }

    pub fn search(&mut self) {
        self.view.search();
    }

    pub fn restore(&mut self, name: &str, text: String, frame: &Frame) {
        let held = frame.document.files.texts.get(name).cloned().unwrap_or_default();
        self.drafts.entry(name.to_owned()).or_insert_with(|| Draft::of(&held)).text = text;
        self.unchecked = Some((name.to_owned(), Instant::now()));
    }

    pub fn handle(&mut self, name: &str, applied: Applied) {
        if let Some(draft) = self.drafts.get_mut(name) {
            draft.handle(applied);
        }
    }

    pub fn apply(&self) -> Vec<Request> {
        self.changed()
            .map(|(name, it)| Request::Apply { name: name.clone(), text: it.text.as_str().into(), base: it.base() })
            .collect()
    }

    /// Call on every frame.
    pub fn follow(&mut self, frame: &Frame) {
        // If undo removes a script, its draft is kept for as long as it has changes.
        self.drafts.retain(|name, draft| {
            frame.document.files.texts.get(name).map(|world| draft.follow(world)).is_some() || draft.is_changed()
        });
        if let Some((name, text, error)) = self.check.finished()
            && let Some(draft) = self.drafts.get_mut(&name).filter(|draft| draft.text == text)
        {
            draft.error = error;
        }
        let due = self.unchecked.take_if(|(_, since)| since.elapsed() > CHECK_AFTER && self.check.is_free());
        if let Some((name, draft)) = due.and_then(|(name, _)| self.drafts.get_key_value(&name)) {
            let (name, text, behaviours) = (name.clone(), draft.text.clone(), frame.behaviours.clone());
            let scenario = frame.document.clone();
            self.check.start(move || {
                let error = files::check_script(scenario, &name, &text, &behaviours).err();
                (name, text, error)
            });
        }
    }

    pub fn panel(&mut self, ui: &mut Ui, frame: &Frame, chosen: &mut usize, actions: &mut Vec<UiAction>) {
        if !cfg!(feature = "luau") {
            return drop(ui.label("This build has no Luau."));
        }
        let all = &frame.scenario.species;
        if all.get(*chosen).is_some_and(Species::is_plant) {
            *chosen = all.iter().position(|species| !species.is_plant()).unwrap_or(*chosen);
        }
        self.open.take_if(|(_, under)| *under.get_or_insert(*chosen) != *chosen);
        let species = all.get(*chosen).filter(|species| !species.is_plant());
        let own = species.filter(|species| species.is_scripted()).map(|species| species.behaviour.clone());
        let text_of =
            |name: &String| frame.document.files.texts.get(name).cloned().or(self.drafts.get(name).map(Draft::base));
        let name = self.open.as_ref().map(|(name, _)| name.clone()).filter(|name| text_of(name).is_some()).or(own);
        let text = name.as_ref().and_then(text_of);
        ui.horizontal(|ui| {
            self.choose_script(ui, frame, name.as_deref(), chosen, actions);
            let Some(name) = &name else { return };
            let is_changed = self.drafts.get(name).is_some_and(Draft::is_changed);
            for (command, label, is_enabled) in [
                (Command::Apply, "Apply", is_changed),
                (Command::Find, "Find", true),
                (Command::Console, "Console", true),
            ] {
                let button = Button::new(label).selected(command == Command::Apply && is_changed);
                if ui.add_enabled(is_enabled, button).on_hover_text(command.keys()).clicked() {
                    actions.push(command.into());
                }
            }
        });
        match (name.zip(text), species) {
            (Some((name, text)), _) if text.len() > MAX_SCRIPT_LENGTH => {
                ui.label(format!(
                    "{name} is over {} KB. Change it in another editor, and it is reloaded.",
                    MAX_SCRIPT_LENGTH >> 10
                ));
            }
            (Some((name, text)), _) => self.script(ui, frame, &name, &text, actions),
            (None, Some(species)) => {
                offer_a_script(ui, frame, species, self.view.wanted_line.take().is_some(), actions)
            }
            (None, None) => drop(ui.label("Only animals have minds. Add one under Make.")),
        }
    }

    fn choose_script(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        open: Option<&str>,
        chosen: &mut usize,
        actions: &mut Vec<UiAction>,
    ) {
        let scenario = &frame.scenario;
        let title = |species: &Species| format!("{}: {}", species.name, species.behaviour);
        let own =
            scenario.species.get(*chosen).filter(|it| !it.is_plant() && open.is_none_or(|open| open == it.behaviour));
        let of_world = scenario.spec.world_script();
        let file_title =
            |name: &str| if of_world == Some(name) { format!("the world: {name}") } else { name.to_owned() };
        let shown = own.map(title).or(open.map(file_title)).unwrap_or("Choose a script".to_owned());
        let list = egui::ComboBox::from_id_salt("scripts").width((ui.available_width() - 200.0).max(90.0)).truncate();
        list.selected_text(shown).show_ui(ui, |ui| {
            let mut is_chosen = |text: String| {
                let is_clicked = ui.selectable_label(false, text).clicked();
                is_clicked.then(|| ui.memory_mut(|memory| memory.close_popup())).is_some()
            };
            for (index, species) in theme::in_food_order(scenario).filter(|(_, species)| !species.is_plant()) {
                if is_chosen(title(species)) {
                    (*chosen, self.open) = (index, None);
                }
            }
            let is_unlisted =
                |name: &&String| is_script_name(name) && scenario.species.iter().all(|it| it.behaviour != **name);
            for name in
                BTreeSet::from_iter(frame.document.files.texts.keys().chain(self.drafts.keys()).filter(is_unlisted))
            {
                if is_chosen(file_title(name)) {
                    self.open = Some((name.clone(), None));
                }
            }
            if of_world.is_none() && is_chosen("Give the world a script".to_owned()) {
                actions.push(UiAction::Send(Request::NewScript(None, starter_scripts::world_template().into())));
            }
        });
    }

    fn script(&mut self, ui: &mut Ui, frame: &Frame, name: &str, text: &Arc<str>, actions: &mut Vec<UiAction>) {
        let (scenario, draft) =
            (&frame.scenario, self.drafts.entry(name.to_owned()).or_insert_with(|| Draft::of(text)));
        self.users.take_if(|(document, file, _)| file != name || !document.is_clone_of(&frame.document));
        let (.., users) =
            self.users.get_or_insert_with(|| (frame.document.clone(), name.to_owned(), frame.document.users_of(name)));
        let runners = clipped(&users.join(", "), 120).into_owned();
        if users.len() > 1 {
            ui.colored_label(GOLD, format!("A change here reaches all who run it: {runners}."));
        }
        resolve_conflicts(ui, name, draft, actions);
        let is_here = |error: &&Error| error.location().file.as_deref() == Some(name.as_ref());
        let faults = frame.log.console.faults.iter().filter(|_| !draft.is_changed());
        let faults =
            Vec::from_iter(faults.filter_map(|it| Some((it.place().filter(|at| at.0 == name)?.1, it.cause()))));
        let error_line = draft.error.as_ref().filter(is_here).and_then(|error| error.location().line);
        let script = ScriptBuffer {
            name,
            marked: faults.iter().map(|&(line, _)| line).chain(error_line).collect(),
            is_for_a_world: scenario.spec.world_script() == Some(name),
            names: Names {
                species: scenario.species.iter().map(|species| species.name.as_str()).collect(),
                fields: scenario.fields.iter().map(|field| field.name.as_str()).collect(),
            },
            text: &mut draft.text,
        };
        if self.view.show(ui, script, ui.available_height() - STATUS_HEIGHT) {
            (draft.error, self.unchecked) = (None, Some((name.to_owned(), Instant::now())));
        }
        match (&draft.error, faults.first()) {
            (Some(error), _) => {
                let told = error.to_string();
                let first = told.lines().next().unwrap_or_default();
                let cause =
                    error_line.zip(first.split_once(": ")).map(|(line, (_, cause))| format!("Line {line}: {cause}"));
                ui.colored_label(RED, clipped(cause.as_deref().unwrap_or(first), 200))
            }
            (None, Some((line, cause))) => ui.colored_label(RED, format!("Line {line}: {}", clipped(cause, 200))),
            _ if draft.is_changed() => {
                ui.colored_label(GOLD, format!("{} gives it to the living animals.", Command::Apply.keys()))
            }
            _ if users.is_empty() => ui.label(theme::faint("No one runs this now. Escape leaves the editor.")),
            _ => ui.label(theme::faint(format!("This is run by {runners}. Escape leaves the editor."))),
        };
    }
}

/// Highlights a script for read-only display. A long one is truncated.
pub(super) fn coloured(text: &str) -> egui::text::LayoutJob {
    let shown = &text[..text.floor_char_boundary(MAX_SCRIPT_LENGTH)];
    highlight::coloured(&if shown.len() < text.len() { format!("{shown}\n-- …") } else { shown.to_owned() }, &[], None)
}

/// Asks the user to resolve conflicts with an external editor.
fn resolve_conflicts(ui: &mut Ui, name: &str, draft: &mut Draft, actions: &mut Vec<UiAction>) {
    if draft.theirs.is_none() && draft.replaced.is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if draft.theirs.is_some() {
            ui.colored_label(GOLD, format!("{name} has changed outside the editor too."));
            if ui.button("Replace it with mine").clicked() {
                draft.resolve(false);
                actions.push(Command::Apply.into());
            } else if ui.button("Take the other").clicked() {
                draft.resolve(true);
            }
        } else {
            ui.colored_label(GOLD, "What you applied has been replaced.");
            if ui.button("Bring mine back").clicked() {
                draft.text = draft.replaced.take().unwrap_or_default();
            } else if ui.button("That is fine").clicked() {
                draft.replaced = None;
            }
        }
    });
}

fn offer_a_script(ui: &mut Ui, frame: &Frame, species: &Species, takes_keyboard: bool, actions: &mut Vec<UiAction>) {
    let Species { name, behaviour, .. } = species;
    ui.add_space(8.0);
    ui.heading(format!("The mind of {name}"));
    let description = frame.behaviours.list().find(|(known, _)| same_key(known, behaviour)).unwrap_or_default().1;
    ui.label(format!(
        "It has the ready-made behaviour {behaviour}. {description}{}",
        if description.is_empty() { "" } else { "." }
    ));
    let copy = starter_scripts::copy_of(behaviour).filter(|_| frame.behaviours.is_built_in(behaviour));
    let ways = [
        (
            "Start a new script",
            "A short one that works, to change as you like.",
            Some(starter_scripts::template(species.kind)),
        ),
        ("Edit a copy", "The ready-made one in Luau, decision for decision.", copy),
    ];
    for (at, (label, note, text)) in ways.into_iter().enumerate() {
        let Some(text) = text else { continue };
        ui.horizontal(|ui| {
            let button = ui.add_sized([140.0, 28.0], Button::new(label));
            ui.add(egui::Label::new(theme::faint(note)).wrap());
            if takes_keyboard && at == 0 {
                button.request_focus();
            } else if button.clicked() {
                actions.push(UiAction::Send(Request::NewScript(Some(name.clone()), text.into())));
            }
        });
    }
}
