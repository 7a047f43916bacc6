//! Joins egui to macroquad's window.
//!
//! The ready-made bridge takes the modifier keys from the last key event. X11 reports those one
//! event late, so Ctrl+O would also type an O and lose the next letter; and on Windows AltGr
//! counts as Ctrl, so characters typed with it would be lost too.

use std::collections::HashSet;

use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{is_mouse_button_down, is_mouse_button_released};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::window::{InternalGlContext, get_internal_gl};

use super::keys::{known_as, modifiers_after};

/// What each system reports for one notch of the wheel.
const NOTCH: f32 = cfg_select! {
    target_os = "windows" => 120.0,
    target_os = "macos" => 30.0,
    _ => 1.0,
};

pub(super) struct EguiBridge {
    egui: EguiMq,
    subscriber: usize,
    has_input: bool,
    /// Events that `egui_miniquad` cannot send.
    own_events: Vec<egui::Event>,
    keys_down: HashSet<KeyCode>,
    buttons_down: Vec<MouseButton>,
    /// Whether a button has gone down since the last frame.
    is_newly_pressed: bool,
    /// Sliders miss a press and release within one frame, as in a touchpad tap, so the release is delayed.
    late_release: Option<(MouseButton, f32, f32)>,
    /// The character typed by the next key event.
    letter: Option<char>,
}

#[expect(unsafe_code, reason = "macroquad offers no other way to its graphics context")]
fn with_graphics<Output>(work: impl FnOnce(InternalGlContext) -> Output) -> Output {
    // SAFETY: this is the window's thread, and no caller uses macroquad's context while `work` has it.
    work(unsafe { get_internal_gl() })
}

impl EguiBridge {
    pub fn new() -> Self {
        let egui = with_graphics(|graphics| EguiMq::new(graphics.quad_context));
        Self {
            egui,
            subscriber: register_input_subscriber(),
            has_input: false,
            own_events: Vec::new(),
            keys_down: HashSet::new(),
            buttons_down: Vec::new(),
            is_newly_pressed: false,
            late_release: None,
            letter: None,
        }
    }

    fn listener(&mut self) -> &mut EguiMq {
        self.release_late();
        self.has_input = true;
        &mut self.egui
    }

    fn release_late(&mut self) {
        if let Some((button, x, y)) = self.late_release.take() {
            self.listener().mouse_button_up_event(button, x, y);
        }
    }

    /// Cancels a drag whose button was released outside the window.
    fn cancel_drag(&mut self, x: f32, y: f32) {
        for button in std::mem::take(&mut self.buttons_down) {
            self.own_events.push(egui::Event::PointerGone);
            self.listener().mouse_button_up_event(button, x, y);
        }
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// Takes the input since the last call, and returns whether there was any.
    pub fn take_input(&mut self) -> bool {
        self.release_late();
        self.is_newly_pressed = false;
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.has_input)
    }

    /// Lets `show` lay out the panels.
    pub fn run(&mut self, mut show: impl FnMut(&egui::Context)) {
        with_graphics(|graphics| {
            self.egui.run(graphics.quad_context, |_, context| {
                context.input_mut(|input| _ = input.events.splice(..0, self.own_events.drain(..)));
                show(context);
            });
        });
    }

    pub fn draw(&mut self) {
        with_graphics(|mut graphics| {
            graphics.flush();
            self.egui.draw(graphics.quad_context);
        });
    }
}

impl EventHandler for EguiBridge {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.listener().mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.listener().mouse_wheel_event(x / NOTCH, y / NOTCH);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.buttons_down.push(button);
        self.is_newly_pressed = true;
        self.listener().mouse_button_down_event(button, x, y);
    }

    /// Macroquad also calls this when the pointer enters the window, with the button that is still held, if any.
    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Unknown {
            self.cancel_drag(x, y);
        } else if is_mouse_button_released(button) || !is_mouse_button_down(button) {
            self.buttons_down.retain(|&held| held != button);
            self.release_late();
            self.late_release = Some((button, x, y));
            if !self.is_newly_pressed {
                self.release_late();
            }
        }
    }

    fn char_event(&mut self, character: char, held: KeyMods, _repeat: bool) {
        // A dummy release updates egui's modifiers.
        self.key_up_event(KeyCode::Unknown, held);
        self.letter = Some(character);
        self.listener().char_event(character);
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        let key = known_as(key, self.letter.take());
        if key == KeyCode::F11 && !repeat {
            let (key, modifiers) = (egui::Key::F11, egui::Modifiers::NONE);
            self.own_events.push(egui::Event::Key { key, physical_key: None, pressed: true, repeat, modifiers });
        }
        self.keys_down.insert(key);
        self.listener().key_down_event(key, modifiers_after(key, true, held));
        // The release event will lack the character that identifies the key.
        if held.ctrl && !matches!(key, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down) {
            self.egui.key_up_event(key, modifiers_after(key, true, held));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, held: KeyMods) {
        let key = known_as(key, None);
        self.keys_down.remove(&key);
        self.listener().key_up_event(key, modifiers_after(key, false, held));
    }

    /// Also called when focus is lost, after which releases never arrive.
    fn window_minimized_event(&mut self) {
        std::mem::take(&mut self.keys_down).into_iter().for_each(|key| self.key_up_event(key, KeyMods::default()));
    }
}
