//! The window's state, and the order in which a frame is put together.

mod actions;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Ui};

use super::input::{Action, Command, Playback, Tool, Toolbox};
use super::lab::Lab;
use super::platform::Instant;
use super::session::{Frame, Notice, Request, Session};
use super::ui::cards::messages::{self, Toast};
use super::ui::cards::{Corners, counts, ending, hint, legend, minimap, rule_caption};
use super::ui::dialogs::Dialogs;
use super::ui::panels::{Charts, Controls, SidePanel, Tab, Tuning, feed, inspector, scoreboard};
use super::ui::{FallbackFonts, TextSize, Textures, WorldView, time_bar, tool_bar};
use crate::picture::Picture;
use crate::{Error, ErrorKind};

pub(super) struct App {
    session: Session,
    playback: Playback,
    toolbox: Toolbox,
    world_view: WorldView,
    side_panel: SidePanel,
    tabs: Tabs,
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

impl App {
    pub fn new(session: Session) -> Self {
        let mut app = Self {
            playback: Playback::default(),
            toolbox: Toolbox::new(Tool::default(), &session.frame),
            world_view: WorldView::default(),
            side_panel: SidePanel::default(),
            tabs: Tabs {
                charts: Charts::default(),
                controls: Controls::default(),
                tuning: Tuning::default(),
                lab: Lab::new(&session.frame),
            },
            dialogs: Dialogs::default(),
            toast: None,
            looks: Looks::default(),
            save_path: None,
            last_stir: Instant::now(),
            actions: Vec::new(),
            wishes: WindowWishes::default(),
            session,
        };
        app.play(true);
        app
    }

    /// Quitting waits for any save that is being written.
    pub fn has_quit(&self) -> Result<bool, Error> {
        if self.session.has_crashed() {
            return Err(Error::new(ErrorKind::System, "the simulation stopped on an internal error"));
        }
        Ok(self.wishes.close && !self.session.is_answering())
    }

    /// How long nothing has moved.
    pub fn calm_for(&self) -> Duration {
        self.last_stir.elapsed()
    }

    /// Takes this frame's input, lays out the panels, and gives the world that goes under them.
    pub fn show(&mut self, context: &Context, display_scale: f32) -> Picture {
        self.looks.text_size.apply(context, display_scale);
        let has_news = self.hear_from_session();
        self.take_keys(context);
        let has_actions = !self.actions.is_empty();
        std::mem::take(&mut self.actions).into_iter().for_each(|action| self.carry_out(action));

        let frame = Arc::clone(&self.session.frame);
        tool_bar::show(context, &frame, self.toolbox.tool, self.world_view.shows_regions, &mut self.actions);
        time_bar::show(context, &frame, &self.playback, &mut self.actions);
        self.show_side_panel(context, &frame);
        let middle = egui::CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| {
            let picture = self.show_world(ui, &frame);
            self.show_cards(ui, &frame);
            picture
        });
        self.dialogs.show(context, frame.unsaved, &mut self.actions);
        self.looks.fonts.cover_painted_text(context);

        let has_input = context.input(|input| !input.events.is_empty() || !input.keys_down.is_empty());
        let is_working = self.session.is_busy()
            || self.tabs.lab.is_working()
            || self.dialogs.is_working()
            || self.world_view.painter.is_working();
        if has_news || has_actions || has_input || is_working || self.playback.is_playing || frame.progress() < 1.0 {
            self.last_stir = Instant::now();
        }
        middle.inner
    }

    fn hear_from_session(&mut self) -> bool {
        let shown = Arc::clone(&self.session.frame);
        let has_news = self.session.refresh();
        let frame = Arc::clone(&self.session.frame);
        if frame.scene.tick != shown.scene.tick {
            self.world_view.rule_step = None;
        }
        // An earlier message would seem to be about the new mistake.
        if frame.problems.len() > shown.problems.len() {
            self.toast = None;
        }
        if frame.opening != shown.opening {
            self.world_view.reset();
            self.toolbox = Toolbox::new(self.toolbox.tool, &frame);
            (self.tabs.controls, self.tabs.tuning, self.tabs.lab) =
                (Controls::default(), Tuning::default(), Lab::new(&frame));
            self.tabs.charts = Charts::default();
            self.play(true);
        }
        self.toolbox.species = self.toolbox.species.min(frame.scenario.species.len().saturating_sub(1));
        for notice in self.session.notices.try_iter() {
            match notice {
                Notice::Done(text) => self.toast = Some(Toast::done(text)),
                Notice::Refused(text) => self.toast = Some(Toast::refused(text)),
                Notice::Halted => self.playback.halt(),
                Notice::Saved(path) => self.save_path = Some(path),
                Notice::Begun => self.save_path = None,
                Notice::Outdated => self.dialogs.confirm(
                    "The scenario has changed on disk. Reloading it loses the edits that you have not saved.",
                    "Reload",
                    Action::Send(Request::Open(frame.origin.clone())),
                ),
            }
        }
        // Mending the script, restarting or going on takes up the play that was broken off.
        if self.playback.was_halted && is_halted(&shown) && !is_halted(&frame) {
            self.play(true);
        }
        has_news
    }

    fn take_keys(&mut self, context: &Context) {
        if self.dialogs.current.is_none() && !context.wants_keyboard_input() {
            // The key that opens a dialog must not also be typed into it.
            context.input_mut(|input| {
                self.actions.extend(input.events.iter().filter_map(Command::for_event).map(Action::from));
                input.events.retain(|event| Command::for_event(event).is_none());
            });
        }
    }

    fn show_side_panel(&mut self, context: &Context, frame: &Frame) {
        let (Toolbox { tool, species }, Tabs { charts, controls, tuning, lab }) = (&mut self.toolbox, &mut self.tabs);
        let (textures, actions) = (&mut self.looks.textures, &mut self.actions);
        self.side_panel.show(context, tool, |ui, tab| match tab {
            Tab::Charts => {
                scoreboard::show(ui, frame, textures);
                controls.show(ui, &frame.scenario, &mut tuning.drafts, actions);
                charts.show(ui, frame, species, textures, actions);
            }
            Tab::Feed => feed::show(ui, frame, actions),
            Tab::Inspect => inspector::show(ui, frame, self.world_view.view.following, textures, actions),
            Tab::Tune => tuning.show(ui, &frame.scenario, species, textures, actions),
            Tab::Lab => lab.panel(ui, frame),
        });
        tuning.drafts.send(context, !self.session.is_busy(), actions);
    }

    fn show_world(&mut self, ui: &Ui, frame: &Frame) -> Picture {
        let (in_lab, lab) = (self.side_panel.tab == Tab::Lab, &mut self.tabs.lab);
        self.world_view.take_input(ui, frame, &self.toolbox, in_lab.then_some(lab), &mut self.actions);
        if !ui.input(|input| input.pointer.any_down()) {
            let has_caught_up = self.actions.is_empty() && self.dialogs.current.is_none() && !self.session.is_busy();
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
        ending::show(&mut corners, frame, &mut self.actions);
        messages::show(&mut corners, frame, &mut self.toast, &mut self.actions);
        if !self.playback.is_playing
            && matches!(tool, Tool::Select | Tool::Lab)
            && let Some(reasoning) = WorldView::reasoning(frame, self.open_lab())
        {
            rule_caption::show(&corners, &reasoning, self.world_view.rule_step, &mut self.actions);
        } else {
            hint::show(&corners, frame, tool, &self.world_view.view);
        }
    }

    fn open_lab(&self) -> Option<&Lab> {
        (self.side_panel.tab == Tab::Lab).then_some(&self.tabs.lab)
    }
}

fn is_halted(frame: &Frame) -> bool {
    frame.has_stopped || frame.failure.is_some()
}
