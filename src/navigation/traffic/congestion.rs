//! Holding back from a place where many are already stepping aside.
//!
//! If all push in, the crowd has no gaps, each who steps aside displaces several more, and few get through.

use super::claims::AreaClaim;
use super::polyline::Polyline;
use super::solver::{JamSolver, walkers_on};
use super::{CrowdAccess, CrowdAgent, Decision};
use crate::geometry::Rect;

/// Congestion extends this many radii from the walker that causes it.
pub(super) const REACH: f64 = 120.0;
/// A walker holds back while this many are being sent aside ahead of it.
const TOO_MANY: usize = 50;

impl<'a, World: CrowdAccess<'a>> JamSolver<'_, World> {
    /// Records that all claimants after `leader` were sent aside for it.
    pub fn note_congestion(&mut self, leader: usize) {
        let sent = self.claimants.len() - 1 - leader;
        if sent > 0 {
            let square = self.claimants[leader].square;
            self.claimants[leader].sent = sent;
            self.congestions.add(AreaClaim { area: Rect::around(square.centre, REACH * square.radius), owner: leader });
        }
    }

    /// Makes the walker wait, with no claim, if there is congestion ahead and someone in the first `lane` units of its
    /// path. Returns whether it waits.
    pub fn holds_back(&mut self, slot: u32, agent: &CrowdAgent, path: &Polyline, lane: f64) -> bool {
        let (at, mut sent_ahead) = (agent.walker.position, 0);
        self.congestions.over(Rect::around(at, 0.0), |congestion| {
            let leader = &self.claimants[congestion.owner];
            if (leader.square.centre - at).dot(agent.waypoint - at) > 0.0 {
                sent_ahead += leader.sent;
            }
        });
        if sent_ahead < TOO_MANY {
            return false;
        }
        let Some(&(_, ahead)) = walkers_on(agent, path, lane).first() else { return false };
        self.passage(slot).free = 0;
        self.limit_step(slot, agent, agent.waypoint, 0.0, Decision::Waits(ahead.tag.slot));
        true
    }
}
