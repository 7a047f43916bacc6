//! Tells a jam from a queue that all goes one way.
//!
//! Lanes put walkers in single file, and each that waits at a lane claims one of its own, so they would slow a queue for
//! as long as it lasted. A queue that is moving is therefore left to local avoidance.

use rustc_hash::{FxHashMap, FxHashSet};

use super::CrowdAccess;
use super::solver::{JamSolver, walkers_on};

/// A walker looks this many radii along its path for those ahead of it in a queue.
const QUEUE_RADII: f64 = 8.0;
/// Its bearing is the direction of this many radii of its path.
const BEARING_RADII: f64 = 24.0;
/// Two bearings conflict if the cosine between them is below this.
const MIN_AGREEMENT: f64 = 0.3;

impl<'a, World: CrowdAccess<'a>> JamSolver<'_, World> {
    /// Leaves out of `held` those that have no lane yet and are in a moving queue.
    pub fn keep_jammed(&mut self, held: &mut Vec<u32>) {
        let mut moving = FxHashMap::default();
        held.retain(|&slot| self.crowd.journey(slot).claims_a_lane() || !self.is_in_a_moving_queue(slot, &mut moving));
    }

    /// Searches depth first through those ahead for one that is making progress. `moving` holds the answers so far.
    fn is_in_a_moving_queue(&mut self, slot: u32, moving: &mut FxHashMap<u32, bool>) -> bool {
        let (mut stack, mut visited) = (vec![(slot, self.queued_ahead(slot))], FxHashSet::default());
        while let Some((_, ahead)) = stack.last_mut() {
            let Some(next) = ahead.pop() else {
                stack.pop();
                continue;
            };
            let known = moving.get(&next).copied();
            if known == Some(true) || self.crowd.journey(next).is_making_progress() {
                moving.extend(stack.iter().map(|&(slot, _)| (slot, true)));
                return true;
            } else if known.is_none() && visited.insert(next) {
                stack.push((next, self.queued_ahead(next)));
            }
        }
        moving.extend(visited.into_iter().map(|slot| (slot, false)));
        false
    }

    /// The walkers just ahead on its path, as far as the first whose bearing conflicts with its own.
    fn queued_ahead(&mut self, slot: u32) -> Vec<u32> {
        let agent = self.crowd.agent(slot);
        let (path, radius) = (self.path_of(slot, &agent), agent.walker.radius);
        let bearing = path.heading(0.0, BEARING_RADII * radius);
        let goes_its_way = |&other: &u32| {
            let its = self.crowd.agent(other);
            self.path_of(other, &its).heading(0.0, BEARING_RADII * radius).dot(bearing) >= MIN_AGREEMENT
        };
        let ahead = walkers_on(&agent, &path, QUEUE_RADII * radius).into_iter();
        ahead.map(|(_, body)| body.tag.slot).take_while(goes_its_way).collect()
    }
}
