//! Joins egui to macroquad's window.
//!
//! The ready-made bridge takes the modifier keys from the last key event. X11 reports those one
//! event late, so Ctrl+O also typed an O and the letter after it was lost; and on Windows AltGr
//! counts as Ctrl, so the characters behind it were lost too.

use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::window::{InternalGlContext, get_internal_gl};

/// What each system reports for one notch of the wheel.
const NOTCH: f32 = cfg_select! {
    target_os = "windows" => 120.0,
    target_os = "macos" => 30.0,
    _ => 1.0,
};

pub(super) struct EguiBridge {
    egui: EguiMq,
    subscriber: usize,
}

#[expect(unsafe_code, reason = "macroquad offers no other way to its graphics context")]
fn with_graphics<Answer>(work: impl FnOnce(InternalGlContext) -> Answer) -> Answer {
    // SAFETY: this is the window's thread, and no caller uses macroquad's context while `work` has it.
    work(unsafe { get_internal_gl() })
}

impl EguiBridge {
    pub fn new() -> Self {
        let egui = with_graphics(|graphics| EguiMq::new(graphics.quad_context));
        Self { egui, subscriber: register_input_subscriber() }
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// Takes the input since the last frame, and lets `show` lay out the panels.
    pub fn run(&mut self, mut show: impl FnMut(&egui::Context)) {
        repeat_all_miniquad_input(self, self.subscriber);
        with_graphics(|graphics| self.egui.run(graphics.quad_context, |_, context| show(context)));
    }

    /// Draws the panels over all that has been drawn so far.
    pub fn draw(&mut self) {
        with_graphics(|mut graphics| {
            graphics.flush();
            self.egui.draw(graphics.quad_context);
        });
    }
}

/// The modifiers as they are once `key` is down, or up.
fn after(key: KeyCode, is_down: bool, mut held: KeyMods) -> KeyMods {
    match key {
        KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = is_down,
        KeyCode::LeftShift | KeyCode::RightShift => held.shift = is_down,
        KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = is_down,
        KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = is_down,
        _ => {}
    }
    KeyMods { ctrl: held.ctrl && !held.alt, ..held }
}

impl EventHandler for EguiBridge {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_wheel_event(x / NOTCH, y / NOTCH);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_down_event(button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_up_event(button, x, y);
    }

    fn char_event(&mut self, character: char, held: KeyMods, _repeat: bool) {
        // Releasing no key only brings egui's modifiers up to date.
        self.key_up_event(KeyCode::Unknown, held);
        self.egui.char_event(character);
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, _repeat: bool) {
        self.egui.key_down_event(key, after(key, true, held));
    }

    fn key_up_event(&mut self, key: KeyCode, held: KeyMods) {
        self.egui.key_up_event(key, after(key, false, held));
    }
}
