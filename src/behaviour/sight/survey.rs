//! Summing up the neighbours, without sorting them.

use super::rings::{Rings, is_in_range};
use crate::behaviour::Environment;
use crate::behaviour::filter::Selection;
use crate::geometry::{Point, Rect};
use crate::measure::Total;
use crate::organism::BodyRef;

/// What an animal's neighbours come to. Both points are zero if there are none.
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
        // Bodies come in the grid's order, on which a sum of floats would depend.
        let mut totals = [Total::default(); 4];
        let range = sight.min(distance);
        let walls_near = terrain.may_hide(Rect::around(from, range));
        Rings::new(snapshot, observer, range, selection).all_at_once().scan(
            |candidate, distance_squared, is_wanted| {
                if !is_wanted || distance_squared > distance * distance {
                    return;
                }
                let body = snapshot.body_of(candidate);
                // A body with only its edge in sight has its centre outside the area that was tested for walls.
                let is_in_the_open = !walls_near && distance_squared <= range * range;
                if is_in_range(body, distance_squared, sight)
                    && (is_in_the_open || terrain.in_view(from, body.position()))
                {
                    let (offset, velocity) =
                        (snapshot.topology().nearest_image(body.position(), from) - from, body.velocity());
                    let values = [offset.x, offset.y, velocity.x, velocity.y];
                    totals.iter_mut().zip(values).for_each(|(total, value)| total.add(value));
                }
            },
        );
        let mean = |at: usize| Point::from([at, at + 1].map(|at| totals[at].mean().unwrap_or(0.0)));
        Self { count: totals[0].count() as usize, offset: mean(0), velocity: mean(2) }
    }
}
