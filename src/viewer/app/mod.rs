//! The window's state, and the order in which a frame is put together.

mod actions;
mod creatures;
mod leaving;
mod notices;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Ui};

use super::autosave::{Autosave, Drafts};
use super::collection::Collection;
use super::editor::Editor;
use super::input::{Command, Playback, Tool, Toolbox, UiAction};
use super::lab::Lab;
use super::platform::{CreatureStore, Instant, KeptItem, Recording};
use super::session::{Frame, Request, Session};
use super::theme;
use super::ui::cards::messages::{self, Toast};
use super::ui::cards::{CardLayout, caption, counts, ending, hint, legend, minimap, offer, recording, release};
use super::ui::dialogs::{Dialogs, Sources};
use super::ui::panels::console::ConsolePanel;
use super::ui::panels::species::SpeciesPanel;
use super::ui::panels::{
    Charts, Controls, Debugger, SidePanel, Tab, TreePanel, Tuning, feed, inspector, scoreboard, shares, tools,
};
use super::ui::{FallbackFonts, TextSize, Textures, WorldView, time_bar, tool_bar};
use crate::picture::Picture;
use crate::{Error, ErrorKind};

pub(super) struct App {
    session: Session,
    autosave: Autosave,
    collection: Collection,
    /// What the world lacks for the creature that is about to be released.
    release_lacks: Option<String>,
    /// The name that it will have, once the user has said where it goes.
    release_name: Option<String>,
    /// Whether unsaved work from earlier is still on offer.
    is_offering: bool,
    /// Takes effect once the next world has opened.
    switch: PendingSwitch,
    playback: Playback,
    toolbox: Toolbox,
    world_view: WorldView,
    side_panel: SidePanel,
    tabs: Tabs,
    editor: Editor,
    debugger: Debugger,
    console: ConsolePanel,
    tree: TreePanel,
    recording: Option<Recording>,
    /// Whether a menu or widget had focus after the last frame, and so gets Escape.
    had_focus: bool,
    dialogs: Dialogs,
    toast: Option<Toast>,
    resources: Resources,
    /// Where Save writes, once the user has said.
    save_path: Option<PathBuf>,
    last_activity: Instant,
    pub actions: Vec<UiAction>,
    pub window: WindowRequests,
}

#[derive(Default)]
pub(super) struct Options {
    pub drafts: Drafts,
    /// Run to this tick and pause, instead of playing.
    pub until: Option<u64>,
    /// Whether there is only the world, its controls and its charts.
    pub is_embedded: bool,
}

#[derive(Default)]
struct PendingSwitch {
    drops_edits: bool,
    is_to_a_new_world: bool,
    kept: Option<KeptItem>,
}

struct Tabs {
    charts: Charts,
    controls: Controls,
    tuning: Tuning,
    lab: Lab,
}

#[derive(Default)]
struct Resources {
    text_size: TextSize,
    fonts: FallbackFonts,
    textures: Textures,
}

#[derive(Default)]
pub(super) struct WindowRequests {
    pub full_screen: bool,
    pub screenshot: bool,
    close: bool,
}

impl Tabs {
    fn new(frame: &Frame) -> Self {
        Self {
            charts: Charts::default(),
            controls: Controls::default(),
            tuning: Tuning::default(),
            lab: Lab::new(frame),
        }
    }
}

impl App {
    pub fn new(
        session: Session,
        autosave: Autosave,
        creatures: CreatureStore,
        Options { drafts, until, is_embedded }: Options,
    ) -> Self {
        let mut app = Self {
            playback: Playback::for_scenario(&session.frame.scenario),
            toolbox: Toolbox::new(Tool::default(), &session.frame),
            world_view: WorldView::new(&session.frame.scenario),
            side_panel: SidePanel::new(is_embedded),
            tabs: Tabs::new(&session.frame),
            editor: Editor::default(),
            debugger: Debugger::default(),
            collection: Collection::new(creatures),
            release_lacks: None,
            release_name: None,
            console: ConsolePanel::default(),
            tree: TreePanel::default(),
            recording: None,
            had_focus: false,
            dialogs: Dialogs::default(),
            toast: None,
            resources: Resources::default(),
            save_path: None,
            last_activity: Instant::now(),
            actions: Vec::new(),
            window: WindowRequests::default(),
            is_offering: !is_embedded,
            switch: PendingSwitch::default(),
            session,
            autosave,
        };
        match until {
            Some(tick) => app.execute(UiAction::Seek(tick)),
            None => app.play(true),
        }
        if app.is_offering {
            app.autosave.store.refresh();
        }
        app.restore_drafts(drafts);
        app
    }

    /// Quitting waits for any save or recording that is being written.
    pub fn has_quit(&self) -> Result<bool, Error> {
        if self.session.has_crashed() {
            return Err(Error::new(ErrorKind::System, "the simulation stopped on an internal error"));
        }
        Ok(self.window.close && !self.session.is_answering() && self.recording.is_none())
    }

    /// Call before each frame, drawn or not.
    pub fn listen(&mut self, has_input: bool) {
        if has_input || self.session.has_update() || !self.actions.is_empty() {
            self.last_activity = Instant::now();
        }
    }

    fn has_work_to_lose(&self) -> bool {
        self.session.frame.unsaved || self.editor.has_drafts()
    }

    pub fn is_seeking(&self) -> bool {
        self.session.is_busy()
    }

    pub fn idle_time(&self) -> Duration {
        self.last_activity.elapsed()
    }

    /// Handles input, lays out the panels, and returns the picture of the world.
    pub fn show(&mut self, context: &Context, display_scale: f32) -> Picture {
        self.resources.text_size.apply(context, display_scale);
        let has_update = self.poll_session();
        let (earlier, has_text) = (self.actions.len(), context.input(|input| input.events.iter().any(is_text)));
        self.take_keys(context);
        // In a slow frame, a command must wait until the editor has the text that was typed before it.
        let waiting = if has_text && theme::is_typing(context) { self.actions.split_off(earlier) } else { Vec::new() };
        let has_actions = !self.actions.is_empty();
        std::mem::replace(&mut self.actions, waiting).into_iter().for_each(|action| self.execute(action));

        let frame = Arc::clone(&self.session.frame);
        self.editor.follow(&frame);
        if !self.side_panel.is_embedded {
            tool_bar::show(context, &frame, self.has_work_to_lose(), &mut self.actions);
        }
        time_bar::show(context, &frame, &self.playback, &mut self.actions);
        self.show_side_panel(context, &frame);
        self.console.show(context, &frame, &mut self.actions);
        self.tree.show(context, &frame, self.world_view.options.marked_line, &mut self.actions);
        let middle = egui::CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| {
            let picture = self.show_world(ui, &frame);
            self.show_cards(ui, &frame);
            picture
        });
        let (kept, textures) = (&self.autosave.store.items(), &mut self.resources.textures);
        let sources = Sources { kept, collection: &mut self.collection, behaviours: &frame.behaviours, textures };
        self.dialogs.show(context, sources, &mut self.actions);
        self.keep_work(&frame);
        theme::mark_focus(context);
        self.had_focus = context.wants_keyboard_input() || context.memory(|memory| memory.any_popup_open());
        self.resources.fonts.cover_painted_text(context);

        let has_input = context.input(|input| !input.events.is_empty() || !input.keys_down.is_empty());
        let is_working = self.session.is_busy()
            || self.tabs.lab.is_working()
            || self.dialogs.is_working()
            || self.editor.is_working()
            || self.autosave.is_pending()
            || self.recording.is_some()
            || self.toast.as_ref().is_some_and(Toast::is_passing)
            || self.world_view.painter.is_working();
        if has_update || has_actions || has_input || is_working || self.playback.is_playing || frame.progress() < 1.0 {
            self.last_activity = Instant::now();
        }
        middle.inner
    }

    fn take_keys(&mut self, context: &Context) {
        if self.dialogs.is_shown() {
            return;
        }
        let (is_typing, has_focus) = (theme::is_typing(context), context.wants_keyboard_input());
        let is_in_a_draft = is_typing && self.side_panel.tab == Tab::Script && self.editor.has_drafts();
        let command = |event: &egui::Event| {
            Command::for_event(event).filter(|&command| match command {
                _ if self.side_panel.is_embedded && !command.is_for_watching() => false,
                _ if is_typing => command.works_while_typing(),
                Command::PlayPause => !has_focus,
                Command::Deselect => !self.had_focus,
                _ => true,
            })
        };
        context.input_mut(|input| {
            // In an editor, to save is to save the script.
            let meant = |command| if command == Command::Save && is_in_a_draft { Command::Apply } else { command };
            self.actions.extend(input.events.iter().filter_map(command).map(meant).map(UiAction::from));
            // The key that opens a dialog must not also be typed into it, but Escape must still close a menu.
            input.events.retain(|event| command(event).is_none_or(|command| command == Command::Deselect));
        });
    }

    fn show_side_panel(&mut self, context: &Context, frame: &Frame) {
        let (toolbox, Tabs { charts, controls, tuning, lab }) = (&mut self.toolbox, &mut self.tabs);
        let (textures, actions, mut tool) = (&mut self.resources.textures, &mut self.actions, toolbox.tool);
        let is_embedded = self.side_panel.is_embedded;
        self.side_panel.show(context, &mut tool, |ui, tab| match tab {
            Tab::Charts => {
                scoreboard::show(ui, frame, textures);
                controls.show(ui, frame, &mut tuning.pending, actions);
                if !is_embedded {
                    shares::show(ui, frame, actions);
                }
                charts.show(ui, frame, &mut toolbox.species, textures, actions);
            }
            Tab::Feed => feed::show(ui, frame, actions),
            Tab::Inspect => inspector::show(ui, frame, self.world_view.view.following, textures, actions),
            Tab::Make => {
                tools::show(ui, frame, toolbox, actions);
                SpeciesPanel { frame, toolbox, pending: &mut tuning.pending, textures, actions }.show(ui);
            }
            Tab::Tune => tuning.show(ui, frame, &mut toolbox.species, textures, actions),
            Tab::Script => {
                self.debugger.show(ui, frame, actions);
                self.editor.panel(ui, frame, &mut toolbox.species, actions);
            }
            Tab::Lab => lab.panel(ui, frame),
        });
        toolbox.tool = tool;
        tuning.pending.send(context, !self.session.is_busy(), actions);
    }

    fn show_world(&mut self, ui: &Ui, frame: &Frame) -> Picture {
        let (in_lab, lab) = (self.side_panel.tab == Tab::Lab, &mut self.tabs.lab);
        self.world_view.take_input(ui, frame, &mut self.toolbox, in_lab.then_some(lab), &mut self.actions);
        if !ui.input(|input| input.pointer.any_down()) {
            let has_caught_up = self.actions.is_empty() && !self.dialogs.is_shown() && !self.session.is_busy();
            self.actions.extend(lab.release(frame, has_caught_up));
        }
        lab.search(frame, in_lab);
        self.world_view.draw(ui, frame, &self.toolbox, in_lab.then_some(lab))
    }

    fn show_cards(&mut self, ui: &Ui, frame: &Frame) {
        let (mut cards, tool) = (CardLayout::of(ui), self.toolbox.tool);
        minimap::show(&mut cards, frame, &mut self.world_view.view, &mut self.resources.textures);
        counts::show(&mut cards, frame, &mut self.toolbox, &mut self.resources.textures);
        let (options, pointer) = (self.world_view.options.clone(), self.world_view.pointed_at(ui, frame));
        self.world_view.view.footer =
            legend::show(&mut cards, &frame.scene, &mut self.world_view.options, pointer).into();
        if self.world_view.options != options {
            self.actions.push(UiAction::Send(Request::View(self.world_view.options.clone())));
        }
        let (lacks, textures) = (self.release_lacks.as_deref(), &mut self.resources.textures);
        self.toolbox.release.take_if(|it| !release::show(&mut cards, it, lacks, textures, &mut self.actions));
        if self.is_offering {
            self.is_offering = offer::show(&mut cards, &self.autosave.store.items(), &mut self.actions);
        }
        ending::show(&mut cards, frame, &mut self.actions);
        self.recording.iter().for_each(|recording| recording::show(&mut cards, recording));
        let faults = if self.console.is_shown { &[] } else { &frame.log.console.faults[..] };
        messages::show(&mut cards, frame, faults, &mut self.toast, &mut self.actions);
        if let Some(step) = self.tabs.lab.caption().filter(|_| self.side_panel.tab == Tab::Lab) {
            caption::show(&cards, Some(step), &mut self.actions);
        } else if !self.playback.is_playing
            && matches!(tool, Tool::Select | Tool::Lab)
            && let Some(reasoning) = WorldView::reasoning(frame, self.open_lab())
        {
            let all = reasoning.captions();
            let step = self.world_view.rule_step.and_then(|read| Some((all.get(read)?.clone(), [read, all.len()])));
            caption::show(&cards, step, &mut self.actions);
        } else {
            hint::show(&cards, frame, &self.toolbox, &self.world_view.view, theme::is_touched(ui.ctx()));
        }
    }

    fn open_lab(&self) -> Option<&Lab> {
        (self.side_panel.tab == Tab::Lab).then_some(&self.tabs.lab)
    }
}

fn is_text(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Text(_) | egui::Event::Paste(_))
}
