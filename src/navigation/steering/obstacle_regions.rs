//! Step 1 of the corner rule for a walker among bodies.

use std::cell::{Cell, OnceCell};

use smallvec::SmallVec;

use super::{Occupant, Stance, Surroundings, Walker};
use crate::geometry::{Entry, FirstHit, Point, Rect, SquareGrid, TOLERANCE};
use crate::navigation::corner_rule::Regions;

/// The maximum area of a vicinity, as a multiple of its region's.
const MAX_VICINITY_AREA: f64 = 4.0;

/// Which bodies count as obstacles in the planning modes. In `corners`, all do.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Avoid {
    /// Those that are standing. Moving ones will be gone by the time that the walker gets there.
    Standing,
    /// Only those that cannot move.
    Fixed,
}

/// The regions that a walker steers by: all terrain, and the bodies within the range of its sight
/// except any that stands on the target.
pub(crate) struct ObstacleRegions<'a> {
    surroundings: Surroundings<'a>,
    walker: &'a Walker,
    target: Point,
    avoid: Option<Avoid>,
    grids: &'a [SquareGrid<Occupant>],
    /// How often an animal's region has been hit or has covered a corner, and the count past which the rule gives up.
    /// Only the planning modes count.
    pub animals_met: Cell<u32>,
    max_animals: u32,
    /// Whether an ignored body may be within its horizon, so that a clear line may still end in a collision.
    pub may_collide: Cell<bool>,
    /// The region of a body that blocked the line. The rule's next few queries are mostly near it.
    first_body: Cell<Option<Rect>>,
    vicinity: OnceCell<Vicinity<'a>>,
}

/// A cache of the other bodies whose regions touch an area.
struct Vicinity<'a> {
    area: Rect,
    bodies: SmallVec<[&'a Entry<Occupant>; 16]>,
}

impl<'a> ObstacleRegions<'a> {
    #[inline]
    pub fn new(
        walker: &'a Walker,
        target: Point,
        avoid: Avoid,
        max_animals: u32,
        surroundings: &Surroundings<'a>,
    ) -> Self {
        let avoid = walker.mode.plans().then_some(avoid);
        Self {
            surroundings: *surroundings,
            walker,
            target,
            avoid,
            grids: if avoid == Some(Avoid::Fixed) { surroundings.fixed } else { surroundings.bodies },
            animals_met: Cell::new(0),
            max_animals,
            may_collide: Cell::new(false),
            first_body: Cell::new(None),
            vicinity: OnceCell::new(),
        }
    }

    fn count_animal(&self) {
        self.animals_met.set(self.animals_met.get() + u32::from(self.avoid.is_some()));
    }

    /// The vicinity of a blocking `region`, extended to the walker if it is close.
    #[inline(never)]
    fn vicinity_of(&self, region: Rect) -> Vicinity<'a> {
        let Walker { position, radius, .. } = *self.walker;
        let with_walker = region.union(Rect::around(position, 0.0));
        let area = if with_walker.area() <= MAX_VICINITY_AREA * region.area() { with_walker } else { region };
        let mut bodies = SmallVec::new();
        for grid in self.grids {
            grid.near(area.padded(radius + 4.0 * TOLERANCE), |body| {
                if !body.square.is_at(position) {
                    bodies.push(body);
                }
            });
        }
        Vicinity { area, bodies }
    }

    /// Tests a body near `hit`'s line. If it is an animal and the nearest hit so far, it is stored in `animal`.
    fn consider(&self, body: &Entry<Occupant>, hit: &mut FirstHit, animal: &mut Option<Entry<Occupant>>) {
        let region = body.square.region(self.walker.radius);
        if self.avoids(body, region) {
            hit.offer(region);
            if body.tag.stance != Stance::Fixed && hit.rect == Some(region) {
                *animal = Some(*body);
            }
        } else {
            let range = if region.covers(self.target) { self.walker.step } else { self.walker.horizon() };
            self.may_collide.set(self.may_collide.get() | (body.square.gap(self.walker.square()) <= range));
        }
    }

    #[inline]
    fn avoids(&self, body: &Entry<Occupant>, region: Rect) -> bool {
        (match body.tag.stance {
            Stance::Fixed => true,
            Stance::Moving(_) => self.avoid.is_none(),
            _ => self.avoid != Some(Avoid::Fixed),
        }) && self.walker.sees(body.square)
            && !region.covers(self.target)
    }
}

impl Regions for ObstacleRegions<'_> {
    fn bounds(&self) -> Rect {
        self.surroundings.terrain.room_for(self.walker.radius)
    }

    #[inline]
    fn are_too_many(&self) -> bool {
        self.animals_met.get() > self.max_animals
    }

    fn first_entered(&self, from: Point, to: Point) -> Option<Rect> {
        let walker = self.walker;
        let range = Rect::around(from, walker.sight.max(walker.step) + walker.radius);
        let mut hit = FirstHit::new(from, to);
        let mut animal = None;
        // Reset for each line. Only the last is walked, and only that is searched to its end whatever the grid's
        // layout.
        self.may_collide.set(self.avoid == Some(Avoid::Fixed));
        self.surroundings.terrain.grid.cast(&mut hit, walker.radius);
        let terrain_hit = hit.rect;
        if let Some(vicinity) = self.vicinity.get().filter(|it| it.area.admits(from) && it.area.admits(to)) {
            for body in &vicinity.bodies {
                if hit.passes(body.square, walker.radius) {
                    self.consider(body, &mut hit, &mut animal);
                }
            }
        } else {
            for grid in self.grids {
                grid.cast(&mut hit, range, walker.radius, |body, hit| {
                    if hit.passes(body.square, walker.radius) & !body.square.is_at(from) {
                        self.consider(body, hit, &mut animal);
                    }
                });
            }
            self.first_body.set(hit.rect.filter(|_| hit.rect != terrain_hit));
        }
        if animal.is_some_and(|animal| Some(animal.square.region(walker.radius)) == hit.rect) {
            self.count_animal();
        }
        hit.rect
    }

    fn covering(&self, point: Point, mut visit: impl FnMut(Rect)) {
        self.surroundings.terrain.grid.covering(point, self.walker.radius, &mut visit);
        let mut offer = |body: &Entry<Occupant>| {
            let region = body.square.region(self.walker.radius);
            if region.covers(point) && body.square.centre != self.walker.position && self.avoids(body, region) {
                visit(region);
                if body.tag.stance != Stance::Fixed {
                    self.count_animal();
                }
            }
        };
        let vicinity = self.first_body.get().map(|region| self.vicinity.get_or_init(|| self.vicinity_of(region)));
        match vicinity.filter(|vicinity| vicinity.area.admits(point)) {
            Some(vicinity) => vicinity.bodies.iter().copied().for_each(offer),
            None => self.grids.iter().for_each(|grid| grid.near(Rect::around(point, self.walker.radius), &mut offer)),
        }
    }
}
