//! What right of passage asks of the world, and what it answers.

use crate::geometry::Point;
use crate::navigation::{Journey, Stance, Surroundings, Walker};

/// The solid walkers, by the slots that their [`Occupant`](crate::navigation::Occupant)s carry.
pub(crate) trait Crowd<'a> {
    fn member(&mut self, slot: u32) -> Member<'a>;
    fn journey(&mut self, slot: u32) -> &mut Journey;
}

/// A walker, with the step that it means to take.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub id: u64,
    /// At its top speed on the ground under it.
    pub walker: Walker,
    pub surroundings: Surroundings<'a>,
    pub to: Point,
    pub waypoint: Point,
    pub stance: Stance,
    /// Whether its goal is a body.
    pub pursues: bool,
}

/// A step in place of the one that was meant.
pub(crate) struct Ruling {
    pub slot: u32,
    pub to: Point,
    pub waypoint: Point,
    pub verdict: Verdict,
}

#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    /// For the walker of this slot.
    Waits(u32),
    /// At less than the step that it meant, but for no one.
    Goes,
    StepsAside,
    Stuck,
}
