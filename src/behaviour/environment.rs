//! The world as every animal senses it during one tick.

use super::Niche;
use crate::navigation::{Surroundings, Terrain, Trails, Walker};
use crate::organism::{Layer, PackedBody, Snapshot, Species, Traits};
use crate::random::StreamKey;
use crate::scenario::spec::Rules;

#[derive(Clone, Copy)]
pub(crate) struct Environment<'a> {
    /// Ticks completed before this one.
    pub tick: u64,
    /// The keys of this tick's thoughts, of ties in sight and of the ranks in a crowd; each animal adds its id.
    pub thoughts: StreamKey,
    pub sights: StreamKey,
    pub ranks: StreamKey,
    /// Chooses between equally short ways, for the whole run.
    pub ways: StreamKey,
    pub rules: &'a Rules,
    pub species: &'a [Species],
    pub niches: &'a [Niche],
    pub terrain: &'a Terrain,
    pub trails: &'a Trails,
    pub snapshot: &'a Snapshot,
}

impl<'a> Environment<'a> {
    #[inline]
    pub fn surroundings(&self) -> Surroundings<'a> {
        let bodies = &self.snapshot.grids()[..Layer::Carcasses as usize];
        let fixed = if self.snapshot.has_fixed_animals() { bodies } else { &bodies[..Layer::Animals as usize] };
        Surroundings { terrain: self.terrain, trails: self.trails, bodies, fixed, lottery: self.ways }
    }

    /// An animal as navigation knows it, at its top speed.
    #[inline]
    pub fn walker(&self, body: PackedBody, traits: &Traits) -> Walker {
        let species = &self.species[body.species()];
        let lottery = self.ranks.of(body.id().get());
        Walker {
            position: body.position(),
            last_step: body.velocity(),
            radius: body.radius(),
            usual_radius: species.numbers.radius,
            step: traits.speed,
            top_speed: traits.speed,
            sight: traits.sight,
            mode: species.navigation,
            rank: lottery.ticket(),
            lottery,
        }
    }
}
