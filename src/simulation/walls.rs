//! Changing the terrain under a living world.

use std::sync::Arc;

use super::bookings::Bookings;
use super::components::Mind;
use super::pending::Death;
use super::room::places_round;
use super::{Cause, Simulation};
use crate::Error;
use crate::geometry::{Point, Rect, Square};
use crate::organism::{Body, Layer};
use crate::random::Purpose;
use crate::scenario::limits::MOST_OBSTACLES;

impl Simulation {
    pub(super) fn add_wall(&mut self, wall: Rect) -> Result<(), Error> {
        self.set_obstacles([self.terrain.obstacles(), &[wall]].concat())?;
        let (mut bookings, lottery) = (Bookings::default(), self.key(Purpose::Room));
        let mut deaths = Vec::new();
        for layer in Layer::ALL {
            let is_covered = |(_, body): &(usize, Body)| wall.padded(body.radius).covers(body.position);
            let mut covered: Vec<(usize, Body)> =
                self.store.bodies(layer).iter().copied().enumerate().filter(is_covered).collect();
            covered.sort_unstable_by_key(|(_, body)| lottery.of(body.id.get()).ticket());
            // Places are all found before anyone moves, while the grid still matches.
            let places: Vec<_> = covered
                .iter()
                .map(|(_, body)| {
                    (layer == Layer::Animals).then(|| self.place_beside_wall(body, &mut bookings)).flatten()
                })
                .collect();
            for ((slot, _), place) in covered.into_iter().zip(places) {
                match place {
                    Some(place) => self.store.column_mut::<Body>(layer)[slot].position = place,
                    None => deaths.push(Death { layer, slot, cause: Cause::Removed }),
                }
            }
        }
        self.bury(deaths);
        self.store.touch(Layer::Animals);
        self.store.refresh();
        Ok(())
    }

    pub(super) fn remove_wall(&mut self, area: Rect) -> Result<(), Error> {
        self.set_obstacles(self.terrain.obstacles().iter().flat_map(|obstacle| obstacle.without(area)).collect())
    }

    pub(super) fn remove_obstacle(&mut self, obstacle: Rect) -> Result<(), Error> {
        self.set_obstacles(self.terrain.obstacles().iter().copied().filter(|&other| other != obstacle).collect())
    }

    fn set_obstacles(&mut self, obstacles: Vec<Rect>) -> Result<(), Error> {
        if obstacles.len() > MOST_OBSTACLES {
            return Err(Error::refused(format!(
                "the terrain would have more than the limit of {MOST_OBSTACLES} rectangles"
            )));
        }
        self.terrain = Arc::new(self.terrain.with_obstacles(obstacles)?);
        self.store.animals_mut::<Mind>().iter_mut().for_each(|mind| mind.journey.forget_way());
        Ok(())
    }

    fn place_beside_wall(&self, body: &Body, bookings: &mut Bookings) -> Option<Point> {
        let nearest = Square { centre: self.terrain.nearest_free(body.position, body.radius)?, radius: body.radius };
        let mut places = places_round(nearest, self.key(Purpose::Placement).of(body.id.get()).stream());
        let place = self.with_room(0.0, |room| {
            places.find(|&square| room.is_vacant(square, Some(body)) && bookings.try_book(square))
        });
        place.map(|square| square.centre)
    }
}
