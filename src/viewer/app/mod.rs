//! The window's state, and the order in which a frame is put together.

mod actions;
mod leaving;
mod news;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Ui};

use super::autosave::{Autosave, Drafts};
use super::editor::Editor;
use super::input::{Action, Command, Playback, Tool, Toolbox};
use super::lab::Lab;
use super::platform::{Instant, KeptItem, Shoot};
use super::session::{Frame, Request, Session};
use super::theme;
use super::ui::cards::messages::{self, Toast};
use super::ui::cards::{Corners, caption, counts, ending, filming, hint, legend, minimap, offer};
use super::ui::dialogs::Dialogs;
use super::ui::panels::console::ConsolePanel;
use super::ui::panels::species::SpeciesPanel;
use super::ui::panels::{Charts, Controls, SidePanel, Tab, Tuning, feed, inspector, scoreboard, tools};
use super::ui::{FallbackFonts, TextSize, Textures, WorldView, time_bar, tool_bar};
use crate::picture::Picture;
use crate::{Error, ErrorKind};

pub(super) struct App {
    session: Session,
    autosave: Autosave,
    /// Whether work that was left unsaved is still to be offered.
    is_offering: bool,
    /// What the user last asked to leave this world for. It takes effect once that has opened.
    departure: Departure,
    playback: Playback,
    toolbox: Toolbox,
    world_view: WorldView,
    side_panel: SidePanel,
    tabs: Tabs,
    editor: Editor,
    console: ConsolePanel,
    /// The recording that is under way.
    filming: Option<Shoot>,
    /// Whether a menu was open or a widget had the keyboard, as the last frame ended. Escape is then for that.
    had_focus: bool,
    dialogs: Dialogs,
    toast: Option<Toast>,
    looks: Looks,
    /// Where Save writes, once the user has said.
    save_path: Option<PathBuf>,
    /// When anything last moved.
    last_stir: Instant,
    /// What the next frame starts by carrying out.
    pub actions: Vec<Action>,
    pub wishes: WindowWishes,
}

#[derive(Default)]
pub(super) struct Options {
    /// For the editor to start with.
    pub drafts: Drafts,
    /// The tick to run to and pause at, in place of playing.
    pub until: Option<u64>,
    /// Whether there is only the world, its controls and its charts.
    pub is_embedded: bool,
}

#[derive(Default)]
struct Departure {
    drops_edits: bool,
    is_to_a_new_world: bool,
    kept: Option<KeptItem>,
}

/// What the side panel's tabs remember.
struct Tabs {
    charts: Charts,
    controls: Controls,
    tuning: Tuning,
    lab: Lab,
}

/// What the text and the pictures in every part are drawn with.
#[derive(Default)]
struct Looks {
    text_size: TextSize,
    fonts: FallbackFonts,
    textures: Textures,
}

/// What is wanted of the system's window.
#[derive(Default)]
pub(super) struct WindowWishes {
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
    pub fn new(session: Session, autosave: Autosave, Options { drafts, until, is_embedded }: Options) -> Self {
        let mut app = Self {
            playback: Playback::default(),
            toolbox: Toolbox::new(Tool::default(), &session.frame),
            world_view: WorldView::default(),
            side_panel: SidePanel::new(is_embedded),
            tabs: Tabs::new(&session.frame),
            editor: Editor::default(),
            console: ConsolePanel::default(),
            filming: None,
            had_focus: false,
            dialogs: Dialogs::default(),
            toast: None,
            looks: Looks::default(),
            save_path: None,
            last_stir: Instant::now(),
            actions: Vec::new(),
            wishes: WindowWishes::default(),
            is_offering: !is_embedded,
            departure: Departure::default(),
            session,
            autosave,
        };
        match until {
            Some(tick) => app.carry_out(Action::Seek(tick)),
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
        Ok(self.wishes.close && !self.session.is_answering() && self.filming.is_none())
    }

    /// Call before each frame, drawn or not.
    pub fn listen(&mut self, has_input: bool) {
        if has_input || self.session.has_news() || !self.actions.is_empty() {
            self.last_stir = Instant::now();
        }
    }

    fn has_work_to_lose(&self) -> bool {
        self.session.frame.unsaved || self.editor.has_drafts()
    }

    /// Whether it is on its way to a tick.
    pub fn is_hurrying(&self) -> bool {
        self.session.is_busy()
    }

    /// How long nothing has moved.
    pub fn calm_for(&self) -> Duration {
        self.last_stir.elapsed()
    }

    /// Takes this frame's input, lays out the panels, and gives the world that goes under them.
    pub fn show(&mut self, context: &Context, display_scale: f32) -> Picture {
        self.looks.text_size.apply(context, display_scale);
        let has_news = self.hear_from_session();
        let (earlier, has_text) = (self.actions.len(), context.input(|input| input.events.iter().any(is_text)));
        self.take_keys(context);
        // In a slow frame, a command must wait until the editor has the text that was typed before it.
        let waiting = if has_text && theme::is_typing(context) { self.actions.split_off(earlier) } else { Vec::new() };
        let has_actions = !self.actions.is_empty();
        std::mem::replace(&mut self.actions, waiting).into_iter().for_each(|action| self.carry_out(action));

        let frame = Arc::clone(&self.session.frame);
        self.editor.follow(&frame);
        if !self.side_panel.is_embedded {
            tool_bar::show(context, &frame, self.has_work_to_lose(), &mut self.actions);
        }
        time_bar::show(context, &frame, &self.playback, &mut self.actions);
        self.show_side_panel(context, &frame);
        self.console.show(context, &frame, &mut self.actions);
        let middle = egui::CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| {
            let picture = self.show_world(ui, &frame);
            self.show_cards(ui, &frame);
            picture
        });
        self.dialogs.show(context, &self.autosave.store.items(), &mut self.actions);
        self.keep_work(&frame);
        theme::mark_focus(context);
        self.had_focus = context.wants_keyboard_input() || context.memory(|memory| memory.any_popup_open());
        self.looks.fonts.cover_painted_text(context);

        let has_input = context.input(|input| !input.events.is_empty() || !input.keys_down.is_empty());
        let is_working = self.session.is_busy()
            || self.tabs.lab.is_working()
            || self.dialogs.is_working()
            || self.editor.is_working()
            || self.autosave.is_pending()
            || self.filming.is_some()
            || self.toast.as_ref().is_some_and(Toast::is_passing)
            || self.world_view.painter.is_working();
        if has_news || has_actions || has_input || is_working || self.playback.is_playing || frame.progress() < 1.0 {
            self.last_stir = Instant::now();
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
            self.actions.extend(input.events.iter().filter_map(command).map(meant).map(Action::from));
            // The key that opens a dialog must not also be typed into it, but Escape must still close a menu.
            input.events.retain(|event| command(event).is_none_or(|command| command == Command::Deselect));
        });
    }

    fn show_side_panel(&mut self, context: &Context, frame: &Frame) {
        let (toolbox, Tabs { charts, controls, tuning, lab }) = (&mut self.toolbox, &mut self.tabs);
        let (textures, actions, mut tool) = (&mut self.looks.textures, &mut self.actions, toolbox.tool);
        self.side_panel.show(context, &mut tool, |ui, tab| match tab {
            Tab::Charts => {
                scoreboard::show(ui, frame, textures);
                controls.show(ui, frame, &mut tuning.drafts, actions);
                charts.show(ui, frame, &mut toolbox.species, textures, actions);
            }
            Tab::Feed => feed::show(ui, frame, actions),
            Tab::Inspect => inspector::show(ui, frame, self.world_view.view.following, textures, actions),
            Tab::Make => {
                tools::show(ui, frame, toolbox, actions);
                SpeciesPanel { frame, toolbox, drafts: &mut tuning.drafts, textures, actions }.show(ui);
            }
            Tab::Tune => tuning.show(ui, frame, &mut toolbox.species, textures, actions),
            Tab::Script => self.editor.panel(ui, frame, &mut toolbox.species, actions),
            Tab::Lab => lab.panel(ui, frame),
        });
        toolbox.tool = tool;
        tuning.drafts.send(context, !self.session.is_busy(), actions);
    }

    fn show_world(&mut self, ui: &Ui, frame: &Frame) -> Picture {
        let (in_lab, lab) = (self.side_panel.tab == Tab::Lab, &mut self.tabs.lab);
        self.world_view.take_input(ui, frame, &mut self.toolbox, in_lab.then_some(lab), &mut self.actions);
        if !ui.input(|input| input.pointer.any_down()) {
            let has_caught_up = self.actions.is_empty() && !self.dialogs.is_shown() && !self.session.is_busy();
            self.actions.extend(lab.let_go(frame, has_caught_up));
        }
        lab.search(frame, in_lab);
        self.world_view.draw(ui, frame, &self.toolbox, in_lab.then_some(lab))
    }

    fn show_cards(&mut self, ui: &Ui, frame: &Frame) {
        let (mut corners, tool) = (Corners::of(ui), self.toolbox.tool);
        minimap::show(&mut corners, frame, &mut self.world_view.view, &mut self.looks.textures);
        counts::show(&mut corners, frame, &mut self.toolbox, &mut self.looks.textures);
        let (lens, pointer) = (self.world_view.lens.clone(), self.world_view.pointed_at(ui, frame));
        self.world_view.view.footer =
            legend::show(&mut corners, &frame.scene, &mut self.world_view.lens, pointer).into();
        if self.world_view.lens != lens {
            self.actions.push(Action::Send(Request::See(self.world_view.lens.clone())));
        }
        if self.is_offering {
            self.is_offering = offer::show(&mut corners, &self.autosave.store.items(), &mut self.actions);
        }
        ending::show(&mut corners, frame, &mut self.actions);
        self.filming.iter().for_each(|shoot| filming::show(&mut corners, shoot));
        let faults = if self.console.is_shown { &[] } else { &frame.chronicle.console.faults[..] };
        messages::show(&mut corners, frame, faults, &mut self.toast, &mut self.actions);
        if let Some(step) = self.tabs.lab.caption().filter(|_| self.side_panel.tab == Tab::Lab) {
            caption::show(&corners, Some(step), &mut self.actions);
        } else if !self.playback.is_playing
            && matches!(tool, Tool::Select | Tool::Lab)
            && let Some(reasoning) = WorldView::reasoning(frame, self.open_lab())
        {
            let all = reasoning.captions();
            let step = self.world_view.rule_step.and_then(|read| Some((all.get(read)?.clone(), [read, all.len()])));
            caption::show(&corners, step, &mut self.actions);
        } else {
            hint::show(&corners, frame, &self.toolbox, &self.world_view.view, theme::is_touched(ui.ctx()));
        }
    }

    fn open_lab(&self) -> Option<&Lab> {
        (self.side_panel.tab == Tab::Lab).then_some(&self.tabs.lab)
    }
}

fn is_text(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Text(_) | egui::Event::Paste(_))
}
