//! Summing up the neighbours, without sorting them.

use super::rings::{Rings, is_in_range};
use crate::behaviour::Environment;
use crate::behaviour::filter::Selection;
use crate::geometry::{Point, PointSum, Rect, TOLERANCE};

use crate::organism::BodyRef;

/// A summary of an animal's neighbours. Both points are zero if there are none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// How many there are.
    pub count: usize,
    /// Their mean position, minus the observer's.
    pub offset: Point,
    /// Their mean velocity.
    pub velocity: Point,
}

impl Survey {
    pub(crate) fn checked_distance(distance: f64) -> Result<f64, String> {
        if distance >= 0.0 { Ok(distance) } else { Err(format!("survey needs a distance from 0 up, not {distance}")) }
    }

    pub(in crate::behaviour) fn of(
        environment: &Environment,
        observer: BodyRef,
        sight: f64,
        selection: Selection,
        distance: f64,
    ) -> Self {
        let (Environment { snapshot, terrain, .. }, from) = (environment, observer.position());
        let range = sight.min(distance);
        let [mut offsets, mut velocities] = [distance.min(terrain.bounds().max.max_norm()), snapshot.longest_step()]
            .map(|bound| PointSum::up_to(bound + TOLERANCE));
        let mut count = 0;
        let (has_no_walls, is_unhidden) =
            (!terrain.may_hide(Rect::around(from, range)), !snapshot.has_hidden_animals());
        Rings::new(snapshot, observer, range, selection).all_at_once().scan(
            #[inline(always)]
            |candidate, offset, is_wanted| {
                let (body, distance_squared) = (snapshot.body_of(candidate), offset.dot(offset));
                // A body with only its edge in sight has its centre outside the area that was tested for walls.
                let is_in_the_open = has_no_walls & (distance_squared <= range * range);
                let is_seen = || {
                    is_in_range(body, distance_squared, sight)
                        && (is_in_the_open || terrain.in_view(from, body.position()))
                };
                if is_wanted & (distance_squared <= distance * distance) && (is_in_the_open & is_unhidden || is_seen())
                {
                    count += 1;
                    offsets.add(offset);
                    velocities.add(body.velocity());
                }
            },
        );
        let [offset, velocity] = [offsets, velocities].map(|sum| sum.total(count) / count.max(1) as f64);
        Self { count, offset, velocity }
    }
}
