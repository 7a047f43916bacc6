//! Step 1 of the corner rule for a walker among bodies.

use std::cell::{Cell, OnceCell};

use smallvec::SmallVec;

use super::{Occupant, Stance, Surroundings, Walker};
use crate::geometry::{Entry, FirstHit, Point, Rect, SquareGrid, TOLERANCE};
use crate::navigation::corner_rule::Regions;

/// The most ground that a vicinity covers, in regions.
const WORTH_GATHERING: f64 = 4.0;

/// Which bodies count as obstacles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Heed {
    Everyone,
    /// Only those that cannot make way.
    Fixed,
}

/// The regions that a walker steers by: all terrain, and the bodies within the range of its sight
/// except any that stands on the target.
pub(crate) struct HeededRegions<'a> {
    surroundings: Surroundings<'a>,
    walker: &'a Walker,
    target: Point,
    heed: Heed,
    grids: &'a [SquareGrid<Occupant>],
    /// The last animal whose region was the first on some line.
    pub met_animal: Cell<Option<Entry<Occupant>>>,
    /// How many more times an animal's region may be hit or cover a corner before the rule gives up.
    patience: Cell<i32>,
    /// Whether a body that is left out may be within one step, so that a clear line may still end in a bump.
    pub overlooked_nearby: Cell<bool>,
    /// The region of a body that was in the way. The rule's next few questions are mostly about the ground round it.
    first_body: Cell<Option<Rect>>,
    vicinity: OnceCell<Vicinity<'a>>,
}

/// All the other bodies whose regions touch an area.
struct Vicinity<'a> {
    area: Rect,
    bodies: SmallVec<[&'a Entry<Occupant>; 16]>,
}

impl<'a> HeededRegions<'a> {
    #[inline]
    pub fn new(walker: &'a Walker, target: Point, heed: Heed, surroundings: &Surroundings<'a>) -> Self {
        Self {
            surroundings: *surroundings,
            walker,
            target,
            heed,
            grids: if heed == Heed::Fixed { surroundings.fixed } else { surroundings.bodies },
            met_animal: Cell::new(None),
            patience: Cell::new(i32::MAX),
            overlooked_nearby: Cell::new(heed == Heed::Fixed),
            first_body: Cell::new(None),
            vicinity: OnceCell::new(),
        }
    }

    /// Makes the rule give up once it has met more than so many animals.
    pub fn limit_animals(&self, max: i32) {
        self.patience.set(max);
    }

    fn count_animal(&self) {
        self.patience.set(self.patience.get() - 1);
    }

    /// That of a `region` which is in the way, and of the walker too if it is close.
    #[inline(never)]
    fn vicinity_of(&self, region: Rect) -> Vicinity<'a> {
        let Walker { position, radius, .. } = *self.walker;
        let with_walker = region.union(Rect::around(position, 0.0));
        let area = if with_walker.area() <= WORTH_GATHERING * region.area() { with_walker } else { region };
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

    /// Offers `hit` a body that is close to its line, and keeps the last `animal` to come first.
    fn consider(&self, body: &Entry<Occupant>, hit: &mut FirstHit, animal: &mut Option<Entry<Occupant>>) {
        let region = body.square.region(self.walker.radius);
        if self.heeds(body, region) {
            hit.offer(region);
            if body.tag.stance != Stance::Fixed && hit.rect == Some(region) {
                *animal = Some(*body);
            }
        } else if body.square.gap(self.walker.square()) <= self.walker.step {
            self.overlooked_nearby.set(true);
        }
    }

    #[inline]
    fn heeds(&self, body: &Entry<Occupant>, region: Rect) -> bool {
        (self.heed == Heed::Everyone || body.tag.stance == Stance::Fixed)
            && self.walker.sees(body.square)
            && !region.covers(self.target)
    }
}

impl Regions for HeededRegions<'_> {
    fn bounds(&self) -> Rect {
        self.surroundings.terrain.room_for(self.walker.radius)
    }

    #[inline]
    fn are_too_many(&self) -> bool {
        self.patience.get() < 0
    }

    fn first_entered(&self, from: Point, to: Point) -> Option<Rect> {
        let walker = self.walker;
        let range = Rect::around(from, walker.sight.max(walker.step) + walker.radius);
        let mut hit = FirstHit::new(from, to);
        let mut animal = None;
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
            self.met_animal.set(animal);
            self.count_animal();
        }
        hit.rect
    }

    fn covering(&self, point: Point, mut visit: impl FnMut(Rect)) {
        self.surroundings.terrain.grid.covering(point, self.walker.radius, &mut visit);
        let mut offer = |body: &Entry<Occupant>| {
            let region = body.square.region(self.walker.radius);
            if region.covers(point) && body.square.centre != self.walker.position && self.heeds(body, region) {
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
