//! Holding back from a place where many are already stepping aside.
//!
//! If all press in, the crowd has no gaps, each who steps aside puts out several more, and little gets through.

use super::claims::Claim;
use super::course::Course;
use super::round::{Round, walkers_on};
use super::{Crowd, Member, Verdict};
use crate::geometry::Rect;

/// A commotion is felt over so many radii of the one who causes it.
pub(super) const REACH: f64 = 120.0;
/// A walker holds back while so many are being sent aside ahead of it.
const TOO_MANY: usize = 50;

impl<'a, World: Crowd<'a>> Round<'_, World> {
    /// Notes that all who have been ruled on since `leader` were sent aside for it.
    pub fn note_congestion(&mut self, leader: usize) {
        let sent = self.ruled.len() - 1 - leader;
        if sent > 0 {
            let square = self.ruled[leader].square;
            self.ruled[leader].sent = sent;
            self.congestions.add(Claim { area: Rect::around(square.centre, REACH * square.radius), owner: leader });
        }
    }

    /// Whether it waits where it is, with no claim. One with no one in its `lane` may be only passing by, and goes on.
    pub fn holds_back(&mut self, slot: u32, member: &Member, course: &Course, lane: f64) -> bool {
        let (at, mut sent_ahead) = (member.walker.position, 0);
        self.congestions.over(Rect::around(at, 0.0), |congestion| {
            let leader = &self.ruled[congestion.owner];
            if (leader.square.centre - at).dot(member.waypoint - at) > 0.0 {
                sent_ahead += leader.sent;
            }
        });
        if sent_ahead < TOO_MANY {
            return false;
        }
        let Some(&(_, ahead)) = walkers_on(member, course, lane).first() else { return false };
        self.turn(slot).free = 0;
        self.rule(slot, member, member.waypoint, 0.0, Verdict::Waits(ahead.tag.slot));
        true
    }
}
