//! What an animal knows of where it can walk.

use super::Senses;
use crate::geometry::Point;
use crate::navigation::{Route, Terrain, Traveller};

impl<'a> Senses<'a> {
    /// Its species' cost map.
    pub(crate) fn own_terrain(&self) -> &'a Terrain {
        &self.environment().cost_maps[usize::from(self.species_index())]
    }

    /// The way that [`move_to`](crate::Intent::move_to) would take it, by its own navigation, size, paces and costs. It
    /// is not limited by sight, and leaves out plants and animals. `None` if there is no way, or it cannot move.
    pub fn route(&self, to: Point) -> Option<Route> {
        let (environment, species) = (self.environment(), self.own_species());
        let traveller = Traveller {
            radius: self.radius(),
            usual_radius: species.numbers.radius,
            speed: self.speed(),
            mode: species.navigation,
            tie_breaks: [environment.route_key, environment.walker_key.of(self.id().get())],
        };
        self.own_terrain().route(self.position(), to, &traveller)
    }

    /// How far its centre could move that way before its body meets a wall, barred ground or the world's edge. `None` if
    /// that is beyond its sight. A direction that is zero or not finite is a fault.
    pub fn ray(&self, direction: Point) -> Option<f64> {
        self.or_fault(self.try_ray(direction))?
    }

    pub(crate) fn try_ray(&self, direction: Point) -> Result<Option<f64>, String> {
        if direction == Point::ZERO || !direction.is_finite() {
            return Err(format!("ray needs a direction, such as its heading, not {}, {}", direction.x, direction.y));
        }
        // Scaled first, so that its square neither overflows nor vanishes.
        let way = (direction / direction.max_norm()).unit();
        Ok(self.own_terrain().free_run(self.position(), way, self.radius(), self.sight()))
    }
}
