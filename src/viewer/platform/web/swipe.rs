//! Touch scrolling. It is sent as wheel events, so that widgets do not take it for a drag.

use egui::{Event, Modifiers, MouseWheelUnit, Pos2, vec2};

/// Egui spreads a larger turn of the wheel over time, and would lag behind the finger.
const LARGEST_TURN: f32 = 7.0;
/// The share of speed kept per frame after the finger lifts.
const COASTING: f32 = 0.9;

pub(super) struct Swipe {
    last: Pos2,
    /// In points, as the finger last moved.
    speed: f32,
    pub is_lifted: bool,
}

impl Swipe {
    pub fn new(start: Pos2) -> Self {
        Self { last: start, speed: 0.0, is_lifted: false }
    }

    pub fn follow(&mut self, finger: Pos2, events: &mut Vec<Event>) {
        self.speed = finger.y - std::mem::replace(&mut self.last, finger).y;
        self.scroll(events);
    }

    /// Call on each frame. Returns whether it has come to rest.
    pub fn coast(&mut self, events: &mut Vec<Event>) -> bool {
        if self.is_lifted {
            self.speed *= COASTING;
            self.scroll(events);
        }
        self.is_lifted && self.speed.abs() < 1.0
    }

    fn scroll(&self, events: &mut Vec<Event>) {
        let turns = (self.speed.abs() / LARGEST_TURN).ceil();
        let (unit, delta) = (MouseWheelUnit::Point, vec2(0.0, self.speed / turns));
        events.extend((0..turns as usize).map(|_| Event::MouseWheel { unit, delta, modifiers: Modifiers::NONE }));
    }
}
