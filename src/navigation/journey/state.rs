//! What a walker remembers between ticks.

use thin_vec::ThinVec;

use super::hedges::Hedges;
use super::progress::Progress;
use super::turn::Turn;
use crate::geometry::Point;
use crate::navigation::{Terrain, Trails};

/// At this much, a walker asks for right of passage.
pub(super) const MAX_HINDRANCE: u8 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Phase {
    /// There is no goal.
    #[default]
    Unset,
    Going,
    /// Others stand on and round the goal.
    Waiting,
    /// The terrain allows no way. This holds until the goal, the terrain or the body changes.
    WalledOff,
    /// The plants in sight allow no way, for now.
    Overgrown,
}

/// How the way stands with ground of uneven pace. On any other, it stays due.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Weighing {
    #[default]
    Due,
    Done,
    /// The goal has moved a little since.
    Drifted,
    /// Some of its bends lead round plants, and must stay where they are.
    AmongPlants,
}

/// One walker's move, from tick to tick. Its lists are mostly empty, and then take one word each.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Journey {
    pub(super) phase: Phase,
    /// The target as given, and the nearest point to it where the body fits.
    pub(super) asked: Point,
    pub(super) goal: Point,
    /// The planner's bends still to come, the next one last.
    pub(super) bends: ThinVec<Point>,
    /// How much further the rule alone may walk, and its last waypoint that a rehearsal passed.
    pub(super) allowance: f64,
    pub(super) rehearsed: Point,
    pub(super) weighing: Weighing,
    pub(super) progress: Progress,
    pub(super) search_pause: u8,
    pub(super) has_arrived: bool,
    /// The trail node that is the destination, and the one being walked to.
    pub(super) trail: Option<[u32; 2]>,
    /// Rises while other walkers hinder it, and falls while they do not.
    pub(super) hindrance: u8,
    pub(in crate::navigation) turn: Option<Box<Turn>>,
    /// The regions of plants that have held it up on this journey, the latest last.
    pub(super) hedges: Hedges,
}

impl Journey {
    /// Whether right of passage must rule on its step.
    #[inline]
    pub fn is_held_up(&self) -> bool {
        self.hindrance >= MAX_HINDRANCE || self.claims_a_lane()
    }

    #[inline]
    pub(super) fn claims_a_lane(&self) -> bool {
        self.turn.as_deref().is_some_and(Turn::claims_a_lane)
    }

    /// The id of the one that it is stepping aside for.
    pub fn makes_way_for(&self) -> Option<u64> {
        Some(self.turn.as_ref()?.aside.as_ref()?.whom)
    }

    pub(in crate::navigation) fn goal(&self) -> Option<Point> {
        (self.phase != Phase::Unset).then_some(self.goal)
    }

    /// Even if the journey there is over.
    pub(in crate::navigation) fn last_goal(&self) -> Point {
        self.goal
    }

    /// For when it has been led off its way.
    pub(in crate::navigation) fn forget_bends(&mut self) {
        (self.bends, self.weighing) = (ThinVec::new(), Weighing::Due);
    }

    /// Drops what was worked out, for when the terrain or the body has changed.
    pub fn forget_way(&mut self) {
        self.phase = Phase::Unset;
        self.bends = ThinVec::new();
    }

    /// Drops the place along the trails, for when they have changed.
    pub fn forget_trail(&mut self) {
        self.trail = None;
    }

    /// Whether a saved journey makes sense in this world.
    pub fn is_sound(&self, terrain: &Terrain, trails: &Trails) -> bool {
        let world = terrain.bounds();
        let on_trails = self.trail.into_iter().flatten().all(|node| trails.has_node(node));
        let aside = self.turn.as_ref().and_then(|turn| turn.aside.as_ref());
        let has_a_refuge = aside.is_none_or(|it| !it.points.is_empty() && it.points.iter().all(|&at| world.admits(at)));
        on_trails
            && has_a_refuge
            && self.hedges.are_sound(world)
            && self.progress.is_sound()
            && self.planned_points().all(|point| world.admits(point))
    }

    /// Whether the target had to move to where the body fits.
    pub fn is_adjusted(&self) -> bool {
        self.phase != Phase::Unset && self.asked != self.goal
    }

    /// The planner's bends still to come, then the goal.
    pub fn planned_points(&self) -> impl Iterator<Item = Point> {
        self.bends.iter().rev().copied().chain((self.phase != Phase::Unset).then_some(self.goal))
    }

    pub(super) fn target(&self) -> Point {
        self.bends.last().copied().unwrap_or(self.goal)
    }
}
