use crate::geometry::Point;
use crate::navigation::{Journey, Stance, Surroundings, Walker};

/// The solid walkers, by the slots that their [`Occupant`](crate::navigation::Occupant)s carry.
pub(crate) trait CrowdAccess<'a> {
    fn agent(&mut self, slot: u32) -> CrowdAgent<'a>;
    fn journey(&mut self, slot: u32) -> &mut Journey;
    /// The slot of the walker with this id, if it is still one of them.
    fn find(&self, id: u64) -> Option<u32>;
}

/// A walker, with the step that it means to take.
#[derive(Clone, Copy)]
pub(crate) struct CrowdAgent<'a> {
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

/// A step that replaces the planned one.
pub(crate) struct StepOverride {
    pub slot: u32,
    pub to: Point,
    pub waypoint: Point,
    pub decision: Decision,
}

#[derive(Clone, Copy)]
pub(crate) enum Decision {
    /// It waits for the walker in this slot.
    Waits(u32),
    /// Its step is shortened, but it is not blocked.
    Goes,
    StepsAside,
    Stuck,
}
