//! The bodies that collide, in grids of their own, for a world in which they are not simply all its plants and animals.

use hecs::World;

use super::{Animal, Body, Identity, Layer, Species, Traits};
use crate::geometry::{Entry, Point, Rect, SquareGrid, Topology};
use crate::navigation::Occupant;

/// In a world that wraps, a body near an edge also has *ghosts*: its images just beyond the opposite edges. Steering
/// then needs to know nothing of wrapping.
pub(super) struct SolidBodies {
    /// Those that never walk, and those that may.
    pub grids: [SquareGrid<Occupant>; 2],
    by_species: Vec<bool>,
    by_layer: [bool; Layer::ALL.len()],
    /// How far beyond the edges the ghosts go, on each axis.
    margin: Point,
}

impl SolidBodies {
    /// `None` if the grids of plants and animals will do.
    pub fn of(species: &[Species], topology: &Topology) -> Option<Self> {
        let is_needed = topology.wraps() || species.iter().any(|species| !species.is_solid || species.is_passive());
        is_needed.then(|| Self {
            grids: Default::default(),
            by_species: species.iter().map(|species| species.is_solid).collect(),
            by_layer: Layer::ALL.map(|layer| species.iter().any(|it| it.is_solid && it.layer() == layer)),
            margin: Point::ZERO,
        })
    }

    /// `all` and `has_changed` are by layer.
    pub fn refresh(
        &mut self,
        all: &[SquareGrid<Occupant>],
        has_changed: &[bool],
        topology: &Topology,
        ecs: &mut World,
    ) {
        let earlier_margin = self.margin;
        if let Some(size) = topology.period().filter(|_| self.by_layer[Layer::Animals as usize]) {
            self.margin = self.furthest_felt(size, topology.longest_solid_step(), ecs);
        }
        let sources: [&[Layer]; 2] = [&[Layer::Plants, Layer::Passive], &[Layer::Animals]];
        for (grid, layers) in self.grids.iter_mut().zip(sources) {
            let layers = layers.iter().map(|&layer| layer as usize).filter(|&layer| self.by_layer[layer]);
            if self.margin == earlier_margin && !layers.clone().any(|layer| has_changed[layer]) {
                continue;
            }
            let bodies = layers.flat_map(|layer| all[layer].entries());
            let solid = bodies.filter(|body| self.by_species[usize::from(body.tag.group)]);
            let images = solid.flat_map(|&Entry { square, tag }| {
                let Rect { min, max } = square.rect();
                let shifts = topology.shifts(Rect { min: min - self.margin, max: max + self.margin });
                shifts.map(move |shift| Entry { square: square.shifted(shift), tag })
            });
            grid.refill(&Vec::from_iter(images));
        }
    }

    /// How far from its centre any solid walker can see the nearest image of a body, or clash with one.
    fn furthest_felt(&self, size: Point, longest_step: f64, ecs: &mut World) -> Point {
        let walkers = ecs.query_mut::<(&Identity, &Body, &Traits)>().with::<&Animal>().into_iter();
        let solid = walkers.filter(|(identity, ..)| self.by_species[usize::from(identity.species)]);
        let [sight, speed, radius] = solid.fold([0.0_f64; 3], |[sight, speed, radius], (_, body, traits)| {
            [sight.max(traits.sight), speed.max(traits.speed), radius.max(body.radius)]
        });
        let step = speed.min(longest_step);
        Point::from([size.x, size.y].map(|side| sight.min(side / 2.0).max(2.0 * step) + 2.0 * radius))
    }
}
