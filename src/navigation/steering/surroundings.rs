//! Everything that can be in a walker's way on one tick.

use super::{Stance, Walker};
use crate::geometry::{Entry, Point, Rect, SquareGrid, TOLERANCE};
use crate::navigation::{Terrain, Trails};
use crate::random::StreamKey;

/// What the grids store for a body, besides its shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Occupant {
    /// The caller's own labels: navigation only hands them back.
    pub layer: u8,
    pub slot: u32,
    pub group: u16,
    pub stance: Stance,
}

#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub terrain: &'a Terrain,
    pub trails: &'a Trails,
    /// The solid bodies, the walker's own included.
    pub bodies: &'a [SquareGrid<Occupant>],
    /// Those of the grids that hold any body that cannot move.
    pub fixed: &'a [SquareGrid<Occupant>],
    /// Each animal's last step, by slot.
    pub velocities: &'a [Point],
    /// The tie-break key for searches that walkers share.
    pub tie_break: StreamKey,
}

impl Surroundings<'_> {
    /// Visits the bodies that touch `area`, other than the walker's.
    #[inline(always)]
    pub fn others_near(&self, walker: &Walker, area: Rect, mut visit: impl FnMut(&Entry<Occupant>)) {
        let with_edges = area.padded(2.0 * TOLERANCE);
        for grid in self.bodies {
            grid.near(area, |body| {
                if with_edges.overlaps(body.square.rect()) & !body.square.is_at(walker.position) {
                    visit(body);
                }
            });
        }
    }

    /// Zero unless its stance is `Moving`.
    #[inline]
    pub fn velocity_of(&self, body: Occupant) -> Point {
        if matches!(body.stance, Stance::Moving(_)) { self.velocities[body.slot as usize] } else { Point::ZERO }
    }

    /// Every region within the range of the walker's sight, for drawing.
    pub fn regions_in_sight(&self, walker: &Walker) -> Vec<Rect> {
        let area = Rect::around(walker.position, walker.sight);
        let mut regions: Vec<Rect> =
            self.terrain.obstacles_in(area).into_iter().map(|rect| rect.padded(walker.radius)).collect();
        self.others_near(walker, area, |body| {
            regions.extend(walker.sees(body.square).then(|| body.square.region(walker.radius)))
        });
        regions
    }
}
