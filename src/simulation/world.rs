//! All of a simulation's state. Each field is a resource that systems can be handed.

use std::sync::Arc;

use super::entities::Entities;
use super::land::{Land, route_tie_break};
use super::observe::Journal;
use super::setup::Setup;
use crate::behaviour::{Environment, OwnState, Senses};
use crate::field::Field;
use crate::measure::Measures;
use crate::navigation::Trails;
use crate::organism::{BodyRef, Breeding, Details, Feedback, Goal, Id, Life, Table, Traits};
use crate::random::{Purpose, StreamKey};

/// A walker's tie-break key is drawn afresh this often, so that no tie always falls one way.
const TIE_BREAK_TICKS: u64 = 1024;

pub(super) struct World {
    pub setup: Setup,
    pub land: Land,
    /// Ticks completed so far.
    pub tick: u64,
    pub entities: Entities,
    /// In the order of the scenario's.
    pub fields: Vec<Field>,
    pub measures: Measures,
    pub script: ScriptState,
    pub journal: Journal,
}

/// What the world's own script leaves from one tick to the next.
#[derive(Clone, Default)]
pub(super) struct ScriptState {
    pub memory: Table,
    pub has_stopped: bool,
}

/// What an animal senses of itself.
pub(super) type OwnParts<'a> = (&'a Life, &'a Traits, Option<&'a Breeding>, &'a Feedback, Option<&'a Goal>);

/// An animal's senses between ticks.
pub(super) fn senses_of<'a>(body: BodyRef<'a>, own: OwnParts<'a>, environment: &'a Environment<'a>) -> Senses<'a> {
    let (life, traits, breeding, feedback, goal) = own;
    Senses::new(environment, body, OwnState { last_target: None, life, traits, breeding, feedback, goal })
}

impl World {
    /// Tick 0, with no one placed yet.
    pub fn empty(setup: Setup) -> Self {
        let (land, journal) = (Land::of(&setup.scenario), Journal::new(setup.scenario.species.len()));
        let entities = Entities::new(hecs::World::new(), Id::FIRST, &setup.scenario);
        let fields = setup.scenario.fields.iter().map(|rules| Field::new(rules.clone(), &land.terrain)).collect();
        Self {
            setup,
            land,
            tick: 0,
            entities,
            fields,
            measures: Measures::default(),
            script: ScriptState::default(),
            journal,
        }
    }

    pub fn paint_patches(&mut self) {
        for (field, spec) in self.fields.iter_mut().zip(self.setup.scenario.spec.fields.values()) {
            spec.patches.iter().for_each(|patch| field.paint(&patch.swath(), patch.value));
        }
    }

    /// Call it also when the seed has changed.
    pub fn lay_trails(&mut self, trails: Arc<Trails>) {
        self.land.trails = trails.drawn_by(route_tie_break(&self.setup.scenario));
    }

    /// This tick's random stream for `purpose`.
    pub fn key(&self, purpose: Purpose) -> StreamKey {
        StreamKey::new(self.setup.scenario.seed(), self.tick, purpose)
    }

    /// `None` unless an animal, or an agent with a behaviour, has this id.
    pub fn with_senses<Output>(&self, id: Id, read: impl FnOnce(&Senses) -> Output) -> Option<Output> {
        let environment = self.environment();
        let body = environment.find(id)?;
        let mut own = self.entities.ecs.query_one::<OwnParts>(body.entity());
        Some(read(&senses_of(body, own.get().ok()?, &environment)))
    }

    pub fn environment(&self) -> Environment<'_> {
        let scenario = &self.setup.scenario;
        Environment {
            tick: self.tick,
            sky: scenario.sky(self.tick),
            behaviour_key: self.key(Purpose::Behaviour),
            sight_key: self.key(Purpose::Sight),
            route_key: route_tie_break(scenario),
            walker_key: StreamKey::new(scenario.seed(), self.tick / TIE_BREAK_TICKS, Purpose::WalkerTieBreak),
            scenario,
            rules: scenario.rules(),
            species: &scenario.species,
            niches: &self.setup.niches,
            terrain: &self.land.terrain,
            ground: self.land.ground.as_deref(),
            cost_maps: &self.land.cost_maps,
            trails: &self.land.trails,
            fields: &self.fields,
            measures: &self.measures,
            snapshot: &self.entities.snapshot,
            link_count: self.entities.link_count,
            details: Details::new(&self.entities.ecs, &self.entities.index),
        }
    }
}
