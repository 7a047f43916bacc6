//! Turning a running world back into a scenario.

use crate::Error;
use crate::geometry::{Point, Square};
use crate::organism::Goal;
use crate::random::Purpose;
use crate::scenario::limits::MOST_LISTED;
use crate::scenario::spec::{LinkSpec, OrganismSpec, Spec, WorldSpec};
use crate::scenario::{Scenario, Source};
use crate::simulation::birth::{Reservations, places_round};
use crate::simulation::observe::Organism;
use crate::simulation::world::World;

/// A scenario that starts with this terrain, and with everyone where they stand. They start as
/// adults, so a youngster moves aside if it needs room, and is left out if there is none nearby. So
/// is a trail that a new wall has cut.
pub(crate) fn as_scenario(world: &World, living: Vec<Organism>) -> Result<Scenario, Error> {
    if living.len() > MOST_LISTED {
        return Err(Error::refused(format!(
            "a scenario lists at most {MOST_LISTED} organisms; a save holds any number"
        )));
    }
    let mut spec: Spec = (*world.setup.scenario.spec).clone();
    let size = world.land.terrain.bounds().max;
    (spec.world, spec.map, spec.rocks) = (Some(WorldSpec { width: size.x, height: size.y }), None, None);
    spec.obstacles = world.land.terrain.obstacles().iter().map(|&obstacle| obstacle.into()).collect();
    spec.species.values_mut().for_each(|species| species.count = 0);
    spec.events.retain(|event| event.tick > world.tick);
    spec.events.iter_mut().for_each(|event| event.tick -= world.tick);
    spec.organisms = as_adults(world, living);
    spec.trails = (*world.land.trails_spec).clone();
    spec.trails.nodes.retain(|_, point| world.land.terrain.fits(*point, 0.0));
    let is_open =
        |link: &&LinkSpec| spec.trails.ends(link).is_some_and(|[from, to]| world.land.terrain.allows_link(from, to));
    spec.trails.links = spec.trails.links.iter().filter(is_open).cloned().collect();
    let source = Source { name: world.setup.scenario.source.name.clone(), ..Source::default() };
    Scenario::from_spec(spec, source, world.setup.scenario.files.clone())
}

fn as_adults(world: &World, mut living: Vec<Organism>) -> Vec<OrganismSpec> {
    living.sort_by_key(|organism| organism.radius() < organism.species.numbers.radius);
    let adult = |organism: &Organism| Square { centre: organism.position(), radius: organism.species.numbers.radius };
    let mut reservations = Reservations::default();
    let mut reserve = |square: Square| {
        let rounded = Square { centre: to_hundredths(square.centre), ..square };
        let has_room = |&square: &Square| {
            world.land.terrain.fits(square.centre, square.radius) && reservations.try_reserve(square)
        };
        [rounded, square].into_iter().find(has_room).map(|square| square.centre)
    };
    // All who fit where they stand have their places before anyone moves.
    let in_place: Vec<Option<Point>> = living.iter().map(|organism| reserve(adult(organism))).collect();
    let listed = living.iter().zip(in_place).filter_map(|(organism, in_place)| {
        let nearby = || {
            places_round(adult(organism), world.key(Purpose::Placement).of(organism.id().get()).stream())
                .filter(|square| world.land.terrain.in_view(organism.position(), square.centre))
                .find_map(&mut reserve)
        };
        let goal = organism.component::<Goal>().map(|goal| goal.0);
        Some(OrganismSpec { species: organism.species().to_owned(), at: in_place.or_else(nearby)?, goal })
    });
    listed.collect()
}

/// Short enough to edit by hand.
fn to_hundredths(point: Point) -> Point {
    Point::new((100.0 * point.x).round(), (100.0 * point.y).round()) / 100.0
}
