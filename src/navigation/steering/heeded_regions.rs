//! Step 1 of the corner rule for a walker among bodies.

use std::cell::Cell;

use super::{Occupant, Stance, Surroundings, Walker};
use crate::geometry::{Entry, FirstHit, Point, Rect, SquareGrid};
use crate::navigation::corner_rule::Regions;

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
        }
    }

    /// Makes the rule give up once it has met more than so many animals.
    pub fn limit_animals(&self, most: i32) {
        self.patience.set(most);
    }

    fn count_animal(&self) {
        self.patience.set(self.patience.get() - 1);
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
        for grid in self.grids {
            grid.cast(&mut hit, range, walker.radius, |body, hit| {
                if hit.passes(body.square, walker.radius) & !body.square.is_at(from) {
                    self.consider(body, hit, &mut animal);
                }
            });
        }
        if animal.is_some_and(|animal| Some(animal.square.region(walker.radius)) == hit.rect) {
            self.met_animal.set(animal);
            self.count_animal();
        }
        hit.rect
    }

    fn covering(&self, point: Point, mut visit: impl FnMut(Rect)) {
        self.surroundings.terrain.grid.covering(point, self.walker.radius, &mut visit);
        for grid in self.grids {
            grid.near(Rect::around(point, self.walker.radius), |body| {
                let region = body.square.region(self.walker.radius);
                if region.covers(point) && body.square.centre != self.walker.position && self.heeds(body, region) {
                    visit(region);
                    if body.tag.stance != Stance::Fixed {
                        self.count_animal();
                    }
                }
            });
        }
    }
}
