use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::geometry::{Point, Rect, Square, TOLERANCE};
use crate::ground::Ground;
use crate::navigation::{Terrain, Trails};
use crate::organism::Species;
use crate::random::{Purpose, StreamKey};
use crate::scenario::Scenario;
use crate::scenario::spec::{LinkSpec, TrailsSpec};

type Ends = [Point; 2];

/// The terrain, ground and trails. They start as the scenario's, and follow edits.
#[derive(Clone)]
pub(crate) struct Land {
    /// The walls alone, which block movement and sight.
    pub terrain: Arc<Terrain>,
    /// With none, all is grass.
    pub ground: Option<Arc<Ground>>,
    /// By species: the terrain with the ground that slows or bars it. [`Self::update_cost_maps`] rebuilds them.
    pub cost_maps: Arc<[Arc<Terrain>]>,
    pub trails: Arc<Trails>,
    /// The trails as they are written. Change them with [`Self::rewrite_trails`].
    pub trails_spec: Arc<TrailsSpec>,
    /// The ends of those links, computed on first use.
    pub link_ends: Arc<OnceLock<Vec<Option<Ends>>>>,
}

/// Breaks ties between equally short routes, for the whole run.
pub(super) fn route_tie_break(scenario: &Scenario) -> StreamKey {
    StreamKey::new(scenario.seed(), 0, Purpose::RouteTieBreak)
}

impl Land {
    pub fn of(scenario: &Scenario) -> Self {
        let mut land = Self {
            terrain: Arc::clone(&scenario.terrain),
            ground: scenario.ground.as_ref().map(|laid| Arc::clone(&laid.ground)),
            cost_maps: Arc::new([]),
            trails: scenario.trails.drawn_by(route_tie_break(scenario)),
            trails_spec: Arc::clone(&scenario.spec.trails),
            link_ends: Arc::default(),
        };
        land.update_cost_maps(&scenario.species);
        land
    }

    /// Call when the walls, the ground, a pace or a cost has changed. Species that agree in these share their searches.
    pub fn update_cost_maps(&mut self, species: &[Species]) {
        if species.iter().any(|species| species.by_ground[0] != 1.0 || species.ground_costs[0] != 1.0) {
            self.ensure_ground();
        }
        let mut made: HashMap<Vec<u64>, Arc<Terrain>> = HashMap::new();
        let cost_map = |(index, species): (usize, &Species)| {
            let Some(ground) = self.ground.as_ref().filter(|_| !species.is_plant()) else {
                return Arc::clone(&self.terrain);
            };
            let (paces, costs) = (&species.by_ground, &species.ground_costs);
            let earlier = self.cost_maps.get(index).map(Arc::as_ref);
            let entry = made.entry(paces.iter().chain(costs).map(|number| number.to_bits()).collect());
            Arc::clone(entry.or_insert_with(|| Arc::new(self.terrain.on(Arc::clone(ground), paces, costs, earlier))))
        };
        self.cost_maps = species.iter().enumerate().map(cost_map).collect();
    }

    pub fn rewrite_trails(&mut self, spec: Arc<TrailsSpec>) {
        (self.trails_spec, self.link_ends) = (spec, Arc::default());
    }

    /// The links that may pass through `area` or beside it, in order, with their ends.
    pub fn links_near(&self, area: Rect) -> impl Iterator<Item = (&LinkSpec, Ends)> {
        let (spec, area) = (&*self.trails_spec, area.padded(1.0));
        let ends = self.link_ends.get_or_init(|| spec.links.iter().map(|link| spec.ends(link)).collect());
        let links = spec.links.iter().zip(ends).filter_map(|(link, &ends)| Some((link, ends?)));
        links.filter(move |&(_, [from, to])| area.overlaps(Rect::between(from, to)))
    }

    pub fn ensure_ground(&mut self) -> &mut Arc<Ground> {
        let size = self.terrain.bounds().max;
        self.ground.get_or_insert_with(|| Arc::new(Ground::new(size, Ground::usual_cell(size), |_, _| 0)))
    }

    #[inline]
    pub fn kind_at(&self, point: Point) -> usize {
        self.ground.as_ref().map_or(0, |ground| ground.kind_at(self.terrain.topology().wrap(point)).into())
    }

    #[inline]
    pub fn fertility_for(&self, plant: &Species, point: Point) -> f64 {
        plant.by_ground[self.kind_at(point)]
    }

    /// Whether the edges, the walls and the ground let it be there.
    #[inline]
    pub fn has_place_for(&self, species: &Species, square: Square) -> bool {
        let square = Square { centre: self.terrain.topology().wrap(square.centre), ..square };
        self.terrain.fits(square.centre, species.footprint(square).radius) && self.supports(species, square)
    }

    /// Whether the ground lets it be there: under its centre for a plant, and under its whole body for an animal.
    #[inline]
    pub fn supports(&self, species: &Species, square: Square) -> bool {
        let is_barred = |kind: u8| species.by_ground[usize::from(kind)] == 0.0;
        self.ground.as_ref().is_none_or(|ground| match species.is_plant() || species.footprint(square).radius == 0.0 {
            true => !is_barred(ground.kind_at(square.centre)),
            false => !ground.has_in(square.rect().padded(-TOLERANCE), is_barred),
        })
    }
}
