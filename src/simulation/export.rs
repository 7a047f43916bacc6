//! Turning a running world back into a scenario.

use rustc_hash::FxHashMap;

use super::bookings::Bookings;
use super::{Organism, Simulation};
use crate::Error;
use crate::behaviour::{Animal, Layer};
use crate::geometry::Square;
use crate::scenario::spec::{LinkSpec, OrganismSpec, Spec, WorldSpec};
use crate::scenario::{Scenario, Source};

impl Simulation {
    /// A scenario that starts with this terrain, and with everyone where they stand. They start as
    /// adults, so a youngster with no room to be one is left out, as is a trail that a new wall has cut.
    pub(crate) fn to_scenario(&self) -> Result<Scenario, Error> {
        let mut spec: Spec = (*self.scenario.spec).clone();
        let size = self.terrain.bounds().max;
        (spec.world, spec.map, spec.rocks) = (Some(WorldSpec { width: size.x, height: size.y }), None, None);
        spec.obstacles = self.terrain.obstacles().iter().map(|&obstacle| obstacle.into()).collect();
        spec.species.values_mut().for_each(|species| species.count = 0);
        spec.events.retain(|event| event.tick > self.tick);
        spec.events.iter_mut().for_each(|event| event.tick -= self.tick);
        spec.organisms = self.as_adults();
        spec.trails = (*self.trails_spec).clone();
        spec.trails.nodes.retain(|_, point| self.terrain.fits(*point, 0.0));
        let is_open =
            |link: &&LinkSpec| spec.trails.ends(link).is_some_and(|[from, to]| self.terrain.allows_link(from, to));
        spec.trails.links = spec.trails.links.iter().filter(is_open).cloned().collect();
        let source = Source { name: self.scenario.source.name.clone(), ..Source::default() };
        Scenario::from_spec(spec, source, self.scenario.files.clone())
    }

    fn as_adults(&self) -> Vec<OrganismSpec> {
        let (bodies, animals) = (self.store.bodies(Layer::Animals), self.store.animals::<Animal>());
        let goals: FxHashMap<_, _> =
            bodies.iter().zip(animals.iter()).map(|(body, animal)| (body.id, animal.goal)).collect();
        let mut living: Vec<Organism> = self.organisms().collect();
        living.sort_by_key(|organism| organism.radius() < organism.species.numbers.radius);
        let mut bookings = Bookings::default();
        living.retain(|organism| {
            let adult = Square { centre: organism.position(), radius: organism.species.numbers.radius };
            self.terrain.fits(adult.centre, adult.radius) && bookings.try_book(adult)
        });
        let listed = |organism: Organism| OrganismSpec {
            species: organism.species().to_owned(),
            at: organism.position(),
            goal: goals.get(&organism.id()).copied().flatten(),
        };
        living.into_iter().map(listed).collect()
    }
}
