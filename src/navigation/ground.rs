//! Everything that can be in a walker's way on one tick.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::corner_rule::Regions;
use super::{Navigation, Terrain, Trails};
use crate::geometry::{Entry, FirstHit, Point, Rect, Square, SquareGrid};

/// What a body was doing on the last tick, which decides how others treat it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stance {
    /// It cannot move.
    #[default]
    Fixed,
    /// It has nowhere to go.
    Idle,
    /// It wants to go this way.
    Moving(Compass),
    /// It stands on its goal.
    Arrived,
    /// It stands as near its goal as those who came first allow.
    Waiting,
}

/// A rough direction, small enough to keep in the grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Compass {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Compass {
    #[inline]
    pub(super) fn of(way: Point) -> Self {
        use Compass::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        const ROSE: [[Compass; 3]; 3] =
            [[NorthWest, North, NorthEast], [West, East, East], [SouthWest, South, SouthEast]];
        // The tangent of a sixteenth of a turn.
        let least = 0.414 * way.max_norm();
        let index = |along: f64| 1 + usize::from(along > least) - usize::from(along < -least);
        ROSE[index(way.y)][index(way.x)]
    }

    /// Whether the two are at most an eighth of a turn apart.
    pub(super) fn agrees_with(self, other: Self) -> bool {
        matches!((self as u8 + 8 - other as u8) % 8, 0 | 1 | 7)
    }
}

/// What the grids know of a body beside its shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Occupant {
    /// The caller's own labels: navigation only hands them back.
    pub layer: u8,
    pub slot: u32,
    pub group: u16,
    pub stance: Stance,
}

/// The body that is finding its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub position: Point,
    pub last_step: Point,
    pub radius: f64,
    /// The radius that most of its kind have, from which size classes are counted.
    pub usual_radius: f64,
    /// How far it wants to go this tick, and how far it could.
    pub step: f64,
    pub top_speed: f64,
    pub sight: f64,
    pub mode: Navigation,
    /// Of two that block each other, the lower rank gives way.
    pub rank: u64,
}

impl Walker {
    pub(super) fn square(&self) -> Square {
        Square { centre: self.position, radius: self.radius }
    }

    #[inline]
    pub(super) fn sees(&self, body: Square) -> bool {
        self.position.distance_squared(body.centre) <= (self.sight + body.radius).powi(2)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub trails: &'a Trails,
    /// The solid bodies, the walker's own included.
    pub bodies: &'a [SquareGrid<Occupant>],
    /// Those of the grids that hold any body that cannot move.
    pub fixed: &'a [SquareGrid<Occupant>],
}

impl<'a> Ground<'a> {
    /// Visits the bodies near `area`, other than the walker's.
    #[inline(always)]
    pub(super) fn others_near(&self, walker: &Walker, area: Rect, mut visit: impl FnMut(&Entry<Occupant>)) {
        for grid in self.bodies {
            grid.near(area, |body| {
                if body.square.centre != walker.position {
                    visit(body);
                }
            });
        }
    }

    /// The body whose region has `point` inside it. Of several, the nearest.
    pub(super) fn body_over(
        &self,
        walker: &Walker,
        point: Point,
        wanted: impl Fn(Stance) -> bool,
    ) -> Option<Entry<Occupant>> {
        let mut found: Option<Entry<Occupant>> = None;
        self.others_near(walker, Rect::around(point, walker.radius), |body| {
            let order = |body: &Entry<Occupant>| {
                (body.square.centre.distance_squared(point), <[f64; 2]>::from(body.square.centre))
            };
            if wanted(body.tag.stance)
                && body.square.region(walker.radius).covers(point)
                && found.is_none_or(|held| order(body) < order(&held))
            {
                found = Some(*body);
            }
        });
        found
    }

    /// Every region within the range of the walker's sight, for drawing.
    pub fn regions_in_sight(&self, walker: &Walker) -> Vec<Rect> {
        let area = Rect::around(walker.position, walker.sight);
        let mut regions: Vec<Rect> =
            self.terrain.obstacles_in(area).into_iter().map(|rect| rect.padded(walker.radius)).collect();
        self.others_near(walker, area, |body| {
            regions.extend(walker.sees(body.square).then(|| body.square.region(walker.radius)))
        });
        regions
    }

    /// The regions that `walker` steers by on its way to `target`.
    pub(super) fn view(&self, walker: &'a Walker, target: Point, heed: Heed) -> View<'a> {
        View {
            ground: *self,
            walker,
            target,
            heed,
            met_animal: Cell::new(None),
            grids: if heed == Heed::Fixed { self.fixed } else { self.bodies },
            animals_met: Cell::new(0),
            most_animals: u32::MAX,
            overlooked_nearby: Cell::new(heed == Heed::Fixed),
        }
    }
}

/// Which bodies a view includes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heed {
    Everyone,
    /// Only those that cannot make way.
    Fixed,
}

/// Step 1 of the corner rule for one walker: all terrain, and the bodies within the range of its
/// sight except any that stands on the target.
pub(super) struct View<'a> {
    ground: Ground<'a>,
    walker: &'a Walker,
    target: Point,
    heed: Heed,
    grids: &'a [SquareGrid<Occupant>],
    /// The last animal whose region was the first on some line.
    pub met_animal: Cell<Option<Entry<Occupant>>>,
    /// How many times an animal's region has been hit or has covered a corner. After `most_animals`
    /// the view seems empty, which ends the rule at once, and its answer is of no use.
    animals_met: Cell<u32>,
    pub most_animals: u32,
    /// Whether a body left out of the view may be within one step, so that a clear line may still end in a bump.
    pub overlooked_nearby: Cell<bool>,
}

impl View<'_> {
    pub fn is_spent(&self) -> bool {
        self.animals_met.get() > self.most_animals
    }

    fn count_animal(&self) {
        self.animals_met.set(self.animals_met.get() + 1);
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

impl Regions for View<'_> {
    fn bounds(&self) -> Rect {
        self.ground.terrain.room_for(self.walker.radius)
    }

    fn first_entered(&self, from: Point, to: Point) -> Option<Rect> {
        if self.is_spent() {
            return None;
        }
        let walker = self.walker;
        let range = Rect::around(from, walker.sight.max(walker.step) + walker.radius);
        let mut hit = FirstHit::new(from, to);
        let mut animal = None;
        self.ground.terrain.grid.cast(&mut hit, walker.radius);
        for grid in self.grids {
            grid.cast(&mut hit, range, walker.radius, |body, hit| {
                if body.square.region(walker.radius).overlaps(hit.span) & (body.square.centre != from) {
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
        if self.is_spent() {
            return;
        }
        self.ground.terrain.grid.covering(point, self.walker.radius, &mut visit);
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
