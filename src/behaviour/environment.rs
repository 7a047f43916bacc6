//! The world as every animal senses it during one tick.

use std::sync::Arc;

use hecs::Entity;

use super::Niche;
use crate::field::Field;
use crate::ground::Ground;
use crate::measure::Measures;
use crate::navigation::{Surroundings, Terrain, Trails, Walker};
use crate::organism::{BodyRef, Details, Handle, Id, Layer, Snapshot, Species, Traits};
use crate::random::StreamKey;
use crate::scenario::spec::Rules;
use crate::scenario::{Scenario, Sky};

pub(crate) struct Environment<'a> {
    /// Ticks completed before this one.
    pub tick: u64,
    pub sky: Sky,
    /// Random streams, to which each animal adds its id.
    pub behaviour_key: StreamKey,
    pub sight_key: StreamKey,
    pub walker_key: StreamKey,
    /// Breaks ties between equally short routes, for the whole run.
    pub route_key: StreamKey,
    pub scenario: &'a Scenario,
    pub rules: &'a Rules,
    pub species: &'a [Species],
    pub niches: &'a [Niche],
    /// The walls, which block sight.
    pub terrain: &'a Terrain,
    pub ground: Option<&'a Ground>,
    /// By species.
    pub cost_maps: &'a [Arc<Terrain>],
    pub trails: &'a Trails,
    pub fields: &'a [Field],
    pub measures: &'a Measures,
    pub snapshot: &'a Snapshot,
    pub link_count: usize,
    pub details: Details<'a>,
}

impl<'a> Environment<'a> {
    /// What can be in this animal's way.
    #[inline]
    pub fn surroundings(&self, body: BodyRef) -> Surroundings<'a> {
        let solid = self.snapshot.solid_grids();
        let fixed = if self.snapshot.has_fixed_animals() { solid } else { &solid[..Layer::Animals as usize] };
        let (bodies, fixed) = if self.species[body.species()].is_solid { (solid, fixed) } else { (&[][..], &[][..]) };
        Surroundings {
            terrain: &self.cost_maps[body.species()],
            trails: self.trails,
            bodies,
            fixed,
            velocities: self.snapshot.velocities(),
            tie_break: self.route_key,
        }
    }

    /// The organism or carcass with this id.
    pub fn find(&self, id: Id) -> Option<BodyRef<'a>> {
        self.snapshot.get(self.details.handle_of(id)?)
    }

    /// A faster [`Self::find`], given a handle from an earlier tick and its entity.
    #[inline]
    pub fn follow(&self, target: Handle, entity: Entity) -> Option<BodyRef<'a>> {
        self.snapshot.get(target).or_else(|| match self.details.slot_of(entity) {
            Some(slot) => self.snapshot.get(Handle { slot, ..target }).or_else(|| self.find(target.id)),
            // Only an animal leaves a carcass, which has its id.
            None => (target.layer == Layer::Animals).then(|| self.find(target.id))?,
        })
    }

    /// Resolves a handle, even one from an earlier tick. `None` if its organism has died or gone.
    #[inline]
    pub fn locate(&self, target: Handle) -> Option<BodyRef<'a>> {
        self.snapshot.get(target).or_else(|| self.find(target.id).filter(|body| body.layer() == target.layer))
    }

    pub fn is_adult(&self, body: BodyRef) -> bool {
        !self.rules.life_cycle || self.details.life(body).is_adult(&self.species[body.species()].numbers)
    }

    /// An animal as navigation sees it, at top speed.
    #[inline(always)]
    pub fn walker(&self, body: BodyRef, traits: &Traits) -> Walker {
        let species = &self.species[body.species()];
        let tie_break = self.walker_key.of(body.id().get());
        Walker {
            position: body.position(),
            last_step: body.velocity(),
            radius: body.radius(),
            usual_radius: species.numbers.radius,
            step: traits.speed,
            top_speed: traits.speed,
            sight: traits.sight,
            mode: species.navigation,
            is_roaming: false,
            tie_break,
        }
    }
}
