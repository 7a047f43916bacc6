//! One tick of movement: what goes into it and what comes out.

use super::slide::slide;
use super::{Collision, Stance, Surroundings, Walker};
use crate::geometry::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Status {
    Idle,
    UnderWay,
    Arrived,
    Blocked(Collision),
    Stuck,
    Unreachable,
}

/// How local avoidance changed a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Steering {
    #[default]
    Direct,
    /// It turns to keep its distance from those going its way.
    Flocking,
    /// It turns to miss the body in [`Stride::collision`].
    Passing,
    /// It keeps its direction, and may slow down for that body.
    Following,
    /// It looks for a place round a goal that is taken.
    Gathering,
}

/// The step that a walker means to take. It is clear of the terrain and of every body as it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub to: Point,
    pub waypoint: Option<Point>,
    pub status: Status,
    pub stance: Stance,
    /// What it met or would soon have met, even if it got past.
    pub collision: Option<Collision>,
    pub steering: Steering,
}

impl Stride {
    pub fn rest(walker: &Walker, status: Status) -> Self {
        let stance = match status {
            Status::Arrived => Stance::Arrived,
            Status::Blocked(_) => Stance::Waiting,
            _ => Stance::Idle,
        };
        Self { to: walker.position, waypoint: None, status, stance, collision: None, steering: Steering::Direct }
    }

    /// A step along a line that is known to be clear.
    #[inline]
    pub fn clear(walker: &Walker, waypoint: Point) -> Self {
        let to = walker.position.towards(waypoint, walker.step);
        let stance = Stance::Moving(walker.compass_to(waypoint));
        Self {
            to,
            waypoint: Some(waypoint),
            status: Status::UnderWay,
            stance,
            collision: None,
            steering: Steering::Direct,
        }
    }

    /// A step that slides along what it meets. Losing over half of it counts as being blocked.
    pub fn solid(walker: &Walker, waypoint: Point, surroundings: &Surroundings) -> Self {
        let mut stride = Self::clear(walker, waypoint);
        let wanted = stride.to - walker.position;
        (stride.to, stride.collision) = slide(walker, stride.to, surroundings);
        if let Some(collision) =
            stride.collision.filter(|_| (stride.to - walker.position).length() < 0.5 * wanted.length())
        {
            stride.status = Status::Blocked(collision);
        }
        stride
    }
}
