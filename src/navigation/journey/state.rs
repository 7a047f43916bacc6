use thin_vec::ThinVec;

use super::passage::Passage;
use super::plant_memory::PlantMemory;
use super::progress::Progress;
use crate::geometry::Point;
use crate::navigation::{Terrain, Trails};

/// At this hindrance, a walker asks for right of passage.
pub(super) const MAX_HINDRANCE: u8 = 10;
/// A walker in a queue may go this many windows without progress while the queue still moves.
const RECENT_WINDOWS: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum JourneyPhase {
    /// There is no goal.
    #[default]
    Unset,
    Moving,
    /// Another stands on the goal, and it is looking for a place nearby.
    Gathering,
    /// Others stand on and round the goal.
    Waiting,
    /// The terrain allows no path. This holds until the goal, the terrain or the body changes.
    WalledOff,
    /// The plants in sight allow no path, for now.
    Overgrown,
}

/// The state of the planned path on ground of uneven pace. On even ground it stays `Due`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum PlanState {
    #[default]
    Due,
    Done,
    /// The goal has moved a little since the path was planned.
    Drifted,
    /// Some of its bends lead round plants, and must stay where they are.
    AmongPlants,
}

/// One walker's move, from tick to tick. Its lists are mostly empty, and then take one word each.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Journey {
    pub(super) phase: JourneyPhase,
    /// The target as given, and the nearest point to it where the body fits.
    pub(super) asked: Point,
    pub(super) goal: Point,
    /// The planner's bends still to come, the next one last.
    pub(super) bends: ThinVec<Point>,
    /// How much further the corner rule alone may walk, and its last waypoint that was checked by a rehearsal.
    pub(super) allowance: f64,
    pub(super) rehearsed: Point,
    pub(super) plan: PlanState,
    pub(super) progress: Progress,
    pub(super) search_pause: u8,
    pub(super) has_arrived: bool,
    /// The trail node that is the destination, and the one being walked to.
    pub(super) trail: Option<[u32; 2]>,
    /// Rises while other walkers hinder it, and falls while they do not.
    pub(super) hindrance: u8,
    /// Its state in right of passage, while it is in a jam and for a while after.
    pub(in crate::navigation) turn: Option<Box<Passage>>,
    pub(super) known_plants: PlantMemory,
}

impl Journey {
    /// Whether right of passage must check its step.
    #[inline]
    pub fn is_held_up(&self) -> bool {
        self.hindrance >= MAX_HINDRANCE || self.claims_a_lane()
    }

    #[inline]
    pub(in crate::navigation) fn claims_a_lane(&self) -> bool {
        self.turn.as_deref().is_some_and(Passage::claims_a_lane)
    }

    /// Whether it has recently got nearer to its target, and is not itself jammed.
    pub(in crate::navigation) fn is_making_progress(&self) -> bool {
        self.stalls() < RECENT_WINDOWS && self.hindrance < MAX_HINDRANCE
    }

    /// Progress windows in a row without progress.
    pub(super) fn stalls(&self) -> u8 {
        if self.phase == JourneyPhase::Moving { self.progress.stalls() } else { 0 }
    }

    /// The id of the walker that it is stepping aside for.
    pub fn makes_way_for(&self) -> Option<u64> {
        Some(self.turn.as_ref()?.aside.as_ref()?.whom)
    }

    pub(in crate::navigation) fn goal(&self) -> Option<Point> {
        (self.phase != JourneyPhase::Unset).then_some(self.goal)
    }

    /// The goal, even if the journey has ended.
    pub(in crate::navigation) fn last_goal(&self) -> Point {
        self.goal
    }

    /// Call when it has been moved off its path.
    pub(in crate::navigation) fn forget_bends(&mut self) {
        (self.bends, self.plan) = (ThinVec::new(), PlanState::Due);
    }

    /// Drops the planned path. Call when the terrain or the body has changed.
    pub fn forget_way(&mut self) {
        self.phase = JourneyPhase::Unset;
        self.bends = ThinVec::new();
    }

    /// Drops all stored positions. Call when the body has jumped, as it does across the edge of a world that wraps.
    pub fn forget_places(&mut self) {
        *self = Self { trail: self.trail, ..Self::default() };
    }

    /// Drops its progress along the trails. Call when they have changed.
    pub fn forget_trail(&mut self) {
        self.trail = None;
    }

    /// Whether a saved journey makes sense in this world.
    pub fn is_sound(&self, terrain: &Terrain, trails: &Trails) -> bool {
        let world = terrain.room_for(0.0);
        let on_trails = self.trail.into_iter().flatten().all(|node| trails.has_node(node));
        let aside = self.turn.as_ref().and_then(|turn| turn.aside.as_ref());
        let has_a_path = aside.is_none_or(|it| !it.points.is_empty() && it.points.iter().all(|&at| world.admits(at)));
        on_trails
            && has_a_path
            && self.known_plants.is_sound(world)
            && self.progress.is_sound()
            && self.planned_points().all(|point| world.admits(point))
    }

    /// Whether the target had to move to where the body fits.
    pub fn is_adjusted(&self) -> bool {
        self.phase != JourneyPhase::Unset && self.asked != self.goal
    }

    /// The planner's bends still to come, then the goal.
    pub fn planned_points(&self) -> impl Iterator<Item = Point> {
        self.bends.iter().rev().copied().chain((self.phase != JourneyPhase::Unset).then_some(self.goal))
    }

    pub(super) fn target(&self) -> Point {
        self.bends.last().copied().unwrap_or(self.goal)
    }
}
