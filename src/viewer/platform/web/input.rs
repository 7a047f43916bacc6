//! Translates the page's input into egui's events.
//!
//! Input during a slow tick arrives all at once, so it is replayed over several frames.

use std::collections::VecDeque;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, pos2, vec2};
use serde::Deserialize;

use super::swipe::Swipe;

/// After a press, one frame carries out its action, and another lays out any dialog that opens.
const SETTLING_FRAMES: u8 = 2;
const WHEEL_POINTS_PER_LINE: f32 = 12.0;

/// Places are in the screen's own pixels, and buttons are numbered as in a `PointerEvent`.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Input {
    Move { x: f32, y: f32 },
    Button { x: f32, y: f32, button: usize, is_down: bool },
    // The start of a vertical touch drag.
    Swipe { x: f32, y: f32 },
    Cancel { x: f32, y: f32 },
    Leave,
    Wheel { x: f32, y: f32 },
    Zoom { factor: f32 },
    Key { code: String, is_down: bool, repeat: bool, shift: bool, command: bool, alt: bool },
    Text { text: String },
    Paste { text: String },
    Blur,
}

#[derive(Default)]
pub(super) struct InputQueue {
    waiting: VecDeque<Input>,
    settling: u8,
    pub modifiers: Modifiers,
    is_repeating: bool,
    keys_down: Vec<Key>,
    buttons_down: Vec<PointerButton>,
    swipe: Option<Swipe>,
}

impl InputQueue {
    pub fn push(&mut self, input: Input) {
        let Input::Text { text } = input else { return self.waiting.push_back(input) };
        let letters = text.chars().filter(|letter| !letter.is_control());
        self.waiting.extend(letters.map(|letter| Input::Text { text: letter.into() }));
    }

    /// Whether more frames are needed before all the input has had its effect.
    pub fn is_pending(&self) -> bool {
        self.settling > 0 || !self.waiting.is_empty()
    }

    /// The events for one frame.
    pub fn take(&mut self, is_typing: bool, pixels_per_point: f32, is_on_a_panel: impl Fn(Pos2) -> bool) -> Vec<Event> {
        let mut events = Vec::new();
        if self.swipe.take_if(|swipe| swipe.coast(&mut events)).is_some() {
            events.push(Event::PointerGone);
        }
        if self.settling > 0 {
            self.settling -= 1;
            return events;
        }
        while let Some(next) = self.waiting.front() {
            let needs_own_frame = self.needs_own_frame(next, is_typing);
            let Some(input) = self.waiting.pop_front_if(|_| !needs_own_frame || events.is_empty()) else { break };
            self.translate(input, pixels_per_point, &is_on_a_panel, &mut events);
            if needs_own_frame {
                self.settling = SETTLING_FRAMES;
                break;
            }
        }
        events
    }

    /// Egui moves the focus only between frames, and a slider misses a press that ends in the frame that it began in.
    fn needs_own_frame(&self, input: &Input, is_typing: bool) -> bool {
        match input {
            Input::Button { .. } | Input::Swipe { .. } => true,
            Input::Key { code, is_down: true, repeat: false, command, .. } => {
                *command || matches!(&code[..], "Enter" | "Escape" | "Tab")
            }
            Input::Text { .. } => !is_typing && !self.is_repeating,
            _ => false,
        }
    }

    fn translate(
        &mut self,
        input: Input,
        pixels_per_point: f32,
        is_on_a_panel: impl Fn(Pos2) -> bool,
        events: &mut Vec<Event>,
    ) {
        let place = |x, y| pos2(x, y) / pixels_per_point;
        if let Some(swipe) = &mut self.swipe {
            match input {
                Input::Move { x, y } if !swipe.is_lifted => return swipe.follow(place(x, y), events),
                Input::Button { is_down: false, .. } | Input::Leave => return swipe.is_lifted = true,
                _ => self.swipe = None,
            }
        }
        match input {
            Input::Swipe { x, y } if is_on_a_panel(place(x, y)) => self.swipe = Some(Swipe::new(place(x, y))),
            Input::Swipe { x, y } => events.push(self.button(place(x, y), PointerButton::Primary, true)),
            Input::Move { x, y } => events.push(Event::PointerMoved(place(x, y))),
            Input::Button { x, y, button, is_down } => {
                let buttons = [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary];
                events.extend(buttons.get(button).map(|&button| self.button(place(x, y), button, is_down)));
            }
            Input::Cancel { x, y } => {
                for button in self.buttons_down.clone() {
                    events.extend([Event::PointerGone, self.button(place(x, y), button, false)]);
                }
            }
            Input::Leave => events.push(Event::PointerGone),
            Input::Wheel { x, y } => {
                let delta = -vec2(x, y) / WHEEL_POINTS_PER_LINE;
                events.push(Event::MouseWheel { unit: MouseWheelUnit::Line, delta, modifiers: self.modifiers });
            }
            Input::Zoom { factor } => events.push(Event::Zoom(factor)),
            Input::Key { code, is_down, repeat, shift, command, alt } => {
                self.modifiers = Modifiers { alt, shift, command, ctrl: command, mac_cmd: false };
                self.is_repeating = repeat;
                match Key::from_name(code.strip_prefix("Key").unwrap_or(&code)) {
                    Some(Key::C) if command && is_down => events.push(Event::Copy),
                    Some(Key::X) if command && is_down => events.push(Event::Cut),
                    // A Mac reports no release for a key that is pressed with Cmd.
                    Some(key) if command && is_down => events.extend([self.key(key, true), self.key(key, false)]),
                    key => events.extend(key.map(|key| self.key(key, is_down))),
                }
            }
            Input::Text { text } => events.push(Event::Text(text)),
            Input::Paste { text } => events.push(Event::Paste(text.replace("\r\n", "\n"))),
            Input::Blur => {
                (self.modifiers, self.is_repeating) = (Modifiers::NONE, false);
                events.extend(self.keys_down.clone().into_iter().map(|key| self.key(key, false)));
            }
        }
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> Event {
        self.buttons_down.retain(|&held| held != button);
        self.buttons_down.extend(pressed.then_some(button));
        Event::PointerButton { pos, button, pressed, modifiers: self.modifiers }
    }

    fn key(&mut self, key: Key, pressed: bool) -> Event {
        self.keys_down.retain(|&held| held != key);
        self.keys_down.extend(pressed.then_some(key));
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: self.modifiers }
    }
}
