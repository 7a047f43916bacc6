//! What an animal knows of the ground.

use super::{Environment, Senses};
use crate::geometry::{Point, TOLERANCE};

impl<'a> Senses<'a> {
    /// The name of the type of ground under its centre.
    pub fn ground(&self) -> &'a str {
        &self.environment().scenario.ground_types[self.kind_under(self.position())].name
    }

    /// The name of the ground at `point`, unless that is out of its sight, behind a wall or outside the world.
    pub fn ground_at(&self, point: Point) -> Option<&'a str> {
        self.can_see(point).then(|| self.environment().scenario.ground_types[self.kind_under(point)].name.as_str())
    }

    /// The share of its speed that it keeps on the ground under it.
    pub fn pace(&self) -> f64 {
        self.own_species().by_ground[self.kind_under(self.position())]
    }

    /// The share that it would keep at `point`, if it can see that. At 0 it cannot go there.
    pub fn pace_at(&self, point: Point) -> Option<f64> {
        self.can_see(point).then(|| self.own_species().by_ground[self.kind_under(point)])
    }

    pub(super) fn can_see(&self, point: Point) -> bool {
        let (from, terrain) = (self.position(), self.environment().terrain);
        from.is_within(self.sight() + TOLERANCE, terrain.topology().nearest_image(point, from))
            && terrain.contains(point)
            && terrain.in_view(from, point)
    }

    fn kind_under(&self, point: Point) -> usize {
        let Environment { ground, terrain, .. } = self.environment();
        ground.map_or(0, |ground| ground.kind_at(terrain.topology().wrap(point)).into())
    }
}
