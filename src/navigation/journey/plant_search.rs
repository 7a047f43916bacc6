//! Paths out of traps made of plants. Plants come and go, so these searches cover only what the walker sees or
//! remembers, and cache nothing.

use super::plant_memory::PlantMemory;
use crate::geometry::{Point, Rect};
use crate::navigation::planner::CornerGraph;
use crate::navigation::{Stance, Surroundings, Walker};

/// Where there is more terrain than this, a search among plants takes in only the terrain nearby.
const MAX_OBSTACLES_SEARCHED: usize = 20_000;
/// A first search reaches at most this many radii, however far the walker sees.
const FIRST_RANGE: f64 = 40.0;

/// The fixed bodies in a walker's sight, as regions.
pub(super) struct PlantSearch<'a> {
    walker: &'a Walker,
    surroundings: &'a Surroundings<'a>,
    area: Rect,
    regions: Vec<Rect>,
}

impl<'a> PlantSearch<'a> {
    /// `None` if no fixed body is in range. The range grows with each failed attempt.
    pub fn around(walker: &'a Walker, surroundings: &'a Surroundings<'a>, attempts: u8) -> Option<Self> {
        let area =
            Rect::around(walker.position, walker.sight.min(FIRST_RANGE * walker.radius * f64::from(attempts.max(1))));
        let mut regions = Vec::new();
        surroundings.others_near(walker, area, |body| {
            if body.tag.stance == Stance::Fixed && walker.sees(body.square) && body.square.rect().overlaps(area) {
                regions.push(body.square.region(walker.radius));
            }
        });
        (!regions.is_empty()).then(|| Self::new(walker, surroundings, area, regions))
    }

    /// Adds the remembered plants that are out of sight, and updates the memory with those in sight.
    pub fn with_memory(self, known_plants: &mut PlantMemory) -> Self {
        let Self { walker, area, .. } = self;
        known_plants
            .update(&self.regions, |centre| area.covers(centre) && walker.position.is_within(walker.sight, centre));
        let mut regions = self.regions;
        regions.extend(known_plants.regions().iter().filter(|region| !region.covers(walker.position)));
        regions.sort_unstable_by(|a, b| a.order(*b));
        regions.dedup();
        Self { area: regions.iter().copied().fold(area, Rect::union), regions, ..self }
    }

    /// Regions are sorted, so that the search does not depend on the order of the grid.
    fn new(walker: &'a Walker, surroundings: &'a Surroundings<'a>, area: Rect, mut regions: Vec<Rect>) -> Self {
        regions.sort_unstable_by(|a, b| a.order(*b));
        Self { walker, surroundings, area, regions }
    }

    pub fn covers(&self, point: Point) -> bool {
        self.regions.iter().any(|region| region.covers(point))
    }

    /// The bends of a path to `target`, searching only the nearby terrain.
    pub fn path_nearby(&self, target: Point) -> Option<Vec<Point>> {
        let terrain = self.surroundings.terrain;
        let area = self.area.padded(2.0 * self.walker.radius);
        let bends = self.search(&terrain.obstacles_in(area), target)?;
        let points: Vec<Point> =
            [self.walker.position].into_iter().chain(bends.iter().copied()).chain([target]).collect();
        points.windows(2).all(|leg| terrain.is_clear(leg[0], leg[1], self.walker.radius)).then_some(bends)
    }

    /// The bends of a path to `target` through the whole terrain, for when plants block a passage.
    pub fn path_anywhere(&self, target: Point) -> Option<Vec<Point>> {
        let obstacles = self.surroundings.terrain.obstacles();
        (1..=MAX_OBSTACLES_SEARCHED).contains(&obstacles.len()).then(|| self.search(obstacles, target))?
    }

    fn search(&self, obstacles: &[Rect], target: Point) -> Option<Vec<Point>> {
        let Walker { position, radius, tie_break, .. } = *self.walker;
        let bodies = self.regions.iter().copied().filter(|region| !region.covers(target));
        let graph = CornerGraph::new(
            obstacles.iter().map(|obstacle| obstacle.padded(radius)).chain(bodies).collect(),
            self.surroundings.terrain.room_for(radius),
        );
        if graph.is_clear(position, target) {
            return Some(Vec::new());
        }
        let start = graph.anchor(position);
        graph.bends(&start, &graph.partial_tree(&start, &graph.anchor(target), tie_break).0, tie_break)
    }
}
