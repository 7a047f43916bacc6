//! The window's state, and the order in which a frame is put together.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::commands::{Buttons, Command, Tool};
use super::dialogs::{Deed, Dialog};
use super::fonts::Fonts;
use super::gallery::Gallery;
use super::hud::Toast;
use super::lab::Lab;
use super::panels::{Charts, Tab, Tuning};
use super::session::{Frame, Notice, Request, Session};
use super::textures::Textures;
use super::view::View;
use crate::picture::Quad;

/// The points that the bars and the side panel need, with some world left between them.
const LEAST_ROOM: egui::Vec2 = egui::vec2(800.0, 500.0);
const LARGEST_TEXT: f32 = 2.0;
/// Ticks a second at a speed of 1.
const USUAL_PACE: f64 = 30.0;
/// Multiples of that. The last is as fast as the machine goes.
pub(super) const SPEEDS: [(f64, &str); 9] = [
    (0.1, "0.1×"),
    (0.25, "0.25×"),
    (0.5, "0.5×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (10.0, "10×"),
    (30.0, "30×"),
    (f64::INFINITY, "max"),
];

pub(super) struct App {
    pub session: Session,
    pub playing: bool,
    /// A position in [`SPEEDS`].
    pub speed: usize,

    pub view: View,
    pub tool: Tool,
    /// The species that is added, tuned and charted.
    pub species: usize,
    pub show_regions: bool,
    /// Which of the corner rule's captions is being read, while paused.
    pub reason: Option<usize>,

    pub tab: Tab,
    pub show_panel: bool,
    pub charts: Charts,
    pub tuning: Tuning,
    pub lab: Lab,
    pub gallery: Gallery,
    pub dialog: Option<Dialog>,
    pub toast: Option<Toast>,
    /// Where Save writes, once the user has said.
    pub save_path: Option<PathBuf>,

    pub buttons: Buttons,
    pub textures: Textures,
    pub text_scale: f32,
    /// The most that the window has room for.
    pub largest_text_scale: f32,
    pub full_screen: bool,
    fonts: Fonts,
    opening: u64,

    // What the frame loop reads.
    pub quads: Vec<Quad>,
    pub wants_screenshot: bool,
    pub is_quitting: bool,
    /// When anything last moved.
    pub last_stir: Instant,
}

impl App {
    pub fn new(session: Session) -> Self {
        let mut app = Self {
            playing: true,
            speed: 3,
            view: View::new(),
            tool: Tool::default(),
            species: first_animal(&session.frame),
            show_regions: false,
            reason: None,
            tab: Tab::Charts,
            show_panel: true,
            charts: Charts::default(),
            tuning: Tuning::default(),
            lab: Lab::new(&session.frame),
            gallery: Gallery::default(),
            dialog: None,
            toast: None,
            save_path: None,
            buttons: Buttons::default(),
            textures: Textures::default(),
            text_scale: 1.0,
            largest_text_scale: 1.0,
            full_screen: false,
            fonts: Fonts::default(),
            opening: session.frame.opening,
            quads: Vec::new(),
            wants_screenshot: false,
            is_quitting: false,
            last_stir: Instant::now(),
            session,
        };
        app.play(true);
        app
    }

    /// Takes this frame's input, lays out the panels, and fills `quads` with the world.
    pub fn show(&mut self, context: &egui::Context, display_scale: f32) {
        let room = context.screen_rect().size() * context.pixels_per_point() / display_scale / LEAST_ROOM;
        self.largest_text_scale = room.min_elem().clamp(1.0, LARGEST_TEXT);
        context.set_pixels_per_point(display_scale * self.text_scale.min(self.largest_text_scale));
        let has_news = self.hear_from_session();
        if self.dialog.is_none() && !context.wants_keyboard_input() {
            context.input(|input| self.buttons.pressed.extend(input.events.iter().filter_map(Command::for_event)));
            // The key that opens a dialog must not also be typed into it.
            context.input_mut(|input| input.events.retain(|event| Command::for_event(event).is_none()));
        }
        let has_commands = !self.buttons.pressed.is_empty();
        std::mem::take(&mut self.buttons.pressed).into_iter().for_each(|command| self.obey(command));

        let frame = Arc::clone(&self.session.frame);
        self.tool_bar(context, &frame);
        self.time_bar(context, &frame);
        self.side_panel(context, &frame);
        self.send_drafts(context);
        egui::CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| self.world(ui, &frame));
        self.dialogs(context, &frame);
        self.fonts.cover_painted_text(context);

        let has_input = context.input(|input| !input.events.is_empty() || !input.keys_down.is_empty());
        let is_working = self.session.is_busy() || self.lab.is_working() || self.gallery.is_working();
        if has_news || has_commands || has_input || is_working || self.playing || frame.progress() < 1.0 {
            self.last_stir = Instant::now();
        }
    }

    fn hear_from_session(&mut self) -> bool {
        let shown = Arc::clone(&self.session.frame);
        let has_news = self.session.refresh();
        let frame = Arc::clone(&self.session.frame);
        if frame.scene.tick != shown.scene.tick {
            self.reason = None;
        }
        // An earlier message would seem to be about the new mistake.
        if frame.problems.len() > shown.problems.len() {
            self.toast = None;
        }
        if std::mem::replace(&mut self.opening, frame.opening) != frame.opening {
            (self.view, self.lab, self.species) = (View::new(), Lab::new(&frame), first_animal(&frame));
            self.tuning = Tuning::default();
            self.play(true);
        }
        self.species = self.species.min(frame.scenario.species.len().saturating_sub(1));
        while let Ok(notice) = self.session.notices.try_recv() {
            match notice {
                Notice::Done(text) => self.toast = Some(Toast::done(text)),
                Notice::Refused(text) => self.toast = Some(Toast::refused(text)),
                Notice::Saved(path) => self.save_path = Some(path),
                Notice::Begun => self.save_path = None,
                Notice::Outdated => self.confirm(
                    "The scenario has changed on disk. Reloading it loses the edits that you have not saved.".into(),
                    "Reload",
                    Deed::Ask(Request::Open(frame.origin.clone())),
                ),
            }
        }
        has_news
    }

    /// Quitting waits for any save that is being written.
    pub fn has_quit(&self) -> bool {
        (self.is_quitting && !self.session.is_answering()) || self.session.has_crashed()
    }

    pub fn play(&mut self, playing: bool) {
        self.playing = playing;
        self.session.ask(Request::Pace(playing.then_some(USUAL_PACE * SPEEDS[self.speed].0)));
    }

    /// Pauses, then asks for another tick.
    pub fn travel(&mut self, request: Request) {
        self.play(false);
        self.session.ask(request);
    }

    pub fn show_tab(&mut self, tab: Tab) {
        (self.tab, self.show_panel) = (tab, true);
        self.tool = match (tab, self.tool) {
            (Tab::Lab, _) => Tool::Lab,
            (_, Tool::Lab) => Tool::Select,
            (_, tool) => tool,
        };
    }
}

fn first_animal(frame: &Frame) -> usize {
    frame.scenario.species.iter().position(|species| species.kind == crate::Kind::Herbivore).unwrap_or(0)
}
