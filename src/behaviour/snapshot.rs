//! The world as every animal senses it during one tick.

use super::{Niche, Target};
use crate::geometry::SquareGrid;
use crate::navigation::{Occupant, Surroundings, Terrain, Trails};
use crate::organism::{Body, Layer, Species};
use crate::random::StreamKey;
use crate::scenario::spec::Rules;

#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    /// Ticks completed before this one.
    pub tick: u64,
    /// The key of this tick's thoughts; each animal adds its id.
    pub thoughts: StreamKey,
    pub rules: &'a Rules,
    pub species: &'a [Species],
    pub niches: &'a [Niche],
    pub terrain: &'a Terrain,
    pub trails: &'a Trails,
    /// Both by [`Layer`]. An occupant's slot is its place among the bodies.
    pub bodies: [&'a [Body]; 3],
    pub grids: &'a [SquareGrid<Occupant>; 3],
    /// Whether any animal has no speed, and so stands as a plant does.
    pub has_fixed_animals: bool,
}

impl<'a> Snapshot<'a> {
    #[inline]
    pub fn surroundings(&self) -> Surroundings<'a> {
        let bodies = &self.grids[..Layer::Carcasses as usize];
        let fixed = if self.has_fixed_animals { bodies } else { &bodies[..Layer::Animals as usize] };
        Surroundings { terrain: self.terrain, trails: self.trails, bodies, fixed }
    }

    #[inline]
    pub fn body(&self, occupant: Occupant) -> &'a Body {
        &self.bodies[usize::from(occupant.layer)][occupant.slot as usize]
    }

    /// The body that an intent names, unless the intent was made on another tick.
    #[inline]
    pub fn target(&self, target: Target) -> Option<&'a Body> {
        self.bodies[target.layer as usize].get(target.slot as usize).filter(|body| body.id == target.id)
    }
}
