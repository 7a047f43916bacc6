//! Keeping to the quickest way where the pace varies. A bend may then be cut only if that loses no time.

use super::state::{Journey, Phase, Weighing};
use crate::geometry::{Point, Rect};
use crate::navigation::planner::Lotteries;
use crate::navigation::quickest::Going;
use crate::navigation::steering::has_open_line;
use crate::navigation::terrain::Care;
use crate::navigation::{Surroundings, Walker};

/// Within this many radii it looks whether a bend may be cut.
const BEND_RADII: f64 = 12.0;
/// Within this many it gives up a bend that someone is beside.
const CROWDED_RADII: f64 = 4.0;

impl Journey {
    pub(super) fn keep_quickest_way(
        &mut self,
        walker: &Walker,
        going: &Going,
        care: Care,
        surroundings: &Surroundings,
    ) {
        let (Walker { position, radius, .. }, terrain) = (*walker, surroundings.terrain);
        let mut has_new_bend = false;
        while let Some(&bend) = self.bends.last().filter(|&&bend| self.can_pass(bend, walker, going, surroundings)) {
            (self.rehearsed, has_new_bend) = (bend, true);
            self.bends.pop();
        }
        let takes_stock = self.progress.ticks == 0;
        let may_be_lost = self.progress.stalls() > 0 || (takes_stock && self.bends.is_empty());
        if self.weighing == Weighing::Due
            || (self.weighing == Weighing::Drifted && takes_stock)
            || (may_be_lost && !terrain.is_clear(position, self.target(), radius))
        {
            let lotteries = Lotteries { shared: surroundings.lottery, own: walker.lottery };
            let search = |ends, radius| terrain.quick_bends(ends, radius, care, lotteries);
            let found = terrain.bends_by_class([position, self.goal], radius, walker.usual_radius, lotteries, search);
            if found.is_none() {
                self.phase = Phase::WalledOff;
            }
            self.bends = found.into_iter().flatten().rev().filter(|&bend| bend != position).collect();
            (self.weighing, self.rehearsed, has_new_bend) = (Weighing::Done, position, true);
        }
        if self.weighing != Weighing::Done || care == Care::Hasty {
            return;
        }
        if has_new_bend {
            let after = self.after_next_bend();
            self.bends.last_mut().into_iter().for_each(|bend| *bend = terrain.polish([position, *bend, after], radius));
            self.rehearsed = position;
        } else if takes_stock {
            self.bends.extend(self.way_back(walker, going, surroundings));
        }
    }

    fn after_next_bend(&self) -> Point {
        self.bends.iter().rev().nth(1).copied().unwrap_or(self.goal)
    }

    fn can_pass(&self, bend: Point, walker: &Walker, going: &Going, surroundings: &Surroundings) -> bool {
        let (Walker { position, radius, .. }, after) = (*walker, self.after_next_bend());
        if position == bend || !position.is_within((BEND_RADII * radius).max(walker.step), bend) {
            return position == bend;
        }
        let mut is_crowded = false;
        if position.is_within(CROWDED_RADII * radius, bend) {
            surroundings.others_near(walker, Rect::around(bend, radius), |_| is_crowded = true);
        }
        if is_crowded && self.weighing != Weighing::AmongPlants {
            return surroundings.terrain.is_clear(position, after, radius);
        }
        // A step that ends on the bend takes a whole tick, however short it is.
        let by_the_bend = going.time(position, bend).max(tick(walker, going)) + going.time(bend, after);
        (is_crowded || going.time(position, after) <= by_the_bend * (1.0 + 1e-9))
            && has_open_line(walker, after, surroundings)
    }

    /// For one who has been put off its line, as off a road: a point ahead on that line, if going by it saves time.
    fn way_back(&self, walker: &Walker, going: &Going, surroundings: &Surroundings) -> Option<Point> {
        let (Walker { position, radius, .. }, target) = (*walker, self.target());
        let along = (target - self.rehearsed).unit();
        let (aside, left) = (along.cross(position - target).abs(), along.dot(target - position));
        let ahead = aside + walker.step;
        let rejoin = Some(target - along * (left - ahead)).filter(|_| aside > radius / 100.0 && left > 2.0 * ahead)?;
        let terrain = surroundings.terrain;
        (going.time_by(position, &[rejoin], target) + tick(walker, going) < going.time(position, target)
            && terrain.fits(rejoin, radius)
            && terrain.is_clear(position, rejoin, radius)
            && terrain.is_clear(rejoin, target, radius))
        .then_some(rejoin)
    }
}

/// The time that one tick stands for.
fn tick(walker: &Walker, going: &Going) -> f64 {
    walker.step / going.pace_at(walker.position)
}
