//! Turning a running world back into a scenario.

use super::bookings::Bookings;
use super::room::places_round;
use super::{Organism, Simulation};
use crate::Error;
use crate::geometry::{Point, Square};
use crate::organism::Animal;
use crate::random::Purpose;
use crate::scenario::limits::MOST_LISTED;
use crate::scenario::spec::{LinkSpec, OrganismSpec, Spec, WorldSpec};
use crate::scenario::{Scenario, Source};

impl Simulation {
    /// A scenario that starts with this terrain, and with everyone where they stand. They start as
    /// adults, so a youngster moves aside if it needs room, and is left out if there is none nearby. So
    /// is a trail that a new wall has cut.
    pub(crate) fn to_scenario(&self) -> Result<Scenario, Error> {
        if self.store.living() > MOST_LISTED {
            return Err(Error::refused(format!(
                "a scenario lists at most {MOST_LISTED} organisms; a save holds any number"
            )));
        }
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
        let mut living: Vec<Organism> = self.organisms().collect();
        living.sort_by_key(|organism| organism.radius() < organism.species.numbers.radius);
        let adult =
            |organism: &Organism| Square { centre: organism.position(), radius: organism.species.numbers.radius };
        let mut bookings = Bookings::default();
        let mut book = |square: Square| {
            let rounded = Square { centre: to_hundredths(square.centre), ..square };
            let has_room =
                |&square: &Square| self.terrain.fits(square.centre, square.radius) && bookings.try_book(square);
            [rounded, square].into_iter().find(has_room).map(|square| square.centre)
        };
        // All who fit where they stand have their places before anyone moves.
        let in_place: Vec<Option<Point>> = living.iter().map(|organism| book(adult(organism))).collect();
        let listed = living.iter().zip(in_place).filter_map(|(organism, in_place)| {
            let nearby = || {
                places_round(adult(organism), self.key(Purpose::Placement).of(organism.id().get()).stream())
                    .filter(|square| self.terrain.in_view(organism.position(), square.centre))
                    .find_map(&mut book)
            };
            let goal = organism.animal_slot().and_then(|slot| self.store.animals::<Animal>()[slot].goal);
            Some(OrganismSpec { species: organism.species().to_owned(), at: in_place.or_else(nearby)?, goal })
        });
        listed.collect()
    }
}

/// Short enough to edit by hand.
fn to_hundredths(point: Point) -> Point {
    Point::new((100.0 * point.x).round(), (100.0 * point.y).round()) / 100.0
}
