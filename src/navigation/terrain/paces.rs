//! Slow and impassable ground.

use std::collections::HashMap;
use std::sync::Arc;

use super::{SlowGround, Terrain};
use crate::Error;
use crate::geometry::{Point, Rect};
use crate::ground::{Ground, Patch, cells_over};
use crate::navigation::quickest::{GroundCosts, PathQuery};

const MAX_PACES: usize = 250;

/// Gives each distinct pace a kind of ground. Kind 0 is full pace.
struct PaceKinds(Vec<f64>, HashMap<u64, u8>);

impl PaceKinds {
    fn new() -> Self {
        Self(vec![1.0], [(1.0_f64.to_bits(), 0)].into())
    }

    fn of(&mut self, pace: f64) -> Result<u8, Error> {
        if !(0.0..=1.0).contains(&pace) {
            return Err(Error::refused(format!("a pace must be from 0 to 1, not {pace}")));
        } else if self.0.len() > MAX_PACES && !self.1.contains_key(&pace.to_bits()) {
            return Err(Error::refused(format!("there are more than {MAX_PACES} different paces; round them")));
        }
        Ok(*self.1.entry(pace.to_bits()).or_insert_with(|| {
            self.0.push(pace);
            (self.0.len() - 1) as u8
        }))
    }
}

impl Terrain {
    /// The same terrain with areas of slow ground, each with its pace from 0 to 1. Later areas lie over earlier ones,
    /// and the rest has a pace of 1. Ground of pace 0 joins the [obstacles](Self::obstacles). Any paces that it had before
    /// are dropped, with the obstacles that they made.
    ///
    /// ```
    /// # use terrarium::{Point, Rect, Terrain};
    /// let bog = Rect::new(150.0, 100.0, 100.0, 200.0);
    /// let terrain = Terrain::new(400.0, 400.0, [])?.with_paces([(bog, 0.2)])?;
    /// let (from, to) = (Point::new(50.0, 200.0), Point::new(350.0, 200.0));
    /// let round = terrain.quickest_path(from, to, 5.0).unwrap();
    ///
    /// assert_eq!(terrain.pace_at(bog.centre()), 0.2);
    /// assert_eq!(terrain.travel_time(&[from, to]).round(), 700.0);
    /// assert!(terrain.travel_time(&round) < 390.0);
    /// # Ok::<(), terrarium::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the world wraps, a pace is out of range, there are over 250 different ones, an area is not finite or has no
    /// size, or the areas' edges cut the world into over 16,777,216 cells.
    pub fn with_paces(&self, areas: impl IntoIterator<Item = (Rect, f64)>) -> Result<Self, Error> {
        let (mut kinds, size) = (PaceKinds::new(), self.bounds.max);
        let patch = |(area, pace): (Rect, f64)| match super::is_sound(area) {
            true => Ok(Patch::new(area, kinds.of(pace)?)),
            false => Err(Error::refused("an area must be finite, with a width and height above 0")),
        };
        let patches: Vec<Patch> = areas.into_iter().map(patch).collect::<Result<_, _>>()?;
        let mut ground = Ground::new(size, Ground::usual_cell(size), |_, _| 0);
        ground.cut_for(&patches).map_err(Error::refused)?;
        patches.into_iter().for_each(|patch| _ = ground.paint(patch));
        Ok(self.without_paces()?.on(Arc::new(ground), &kinds.0, &[], None))
    }

    /// As [`Self::with_paces`], for a grid of square cells of side `cell` from the origin. `pace` is given each
    /// column and row.
    ///
    /// # Errors
    /// As for that, and if `cell` is not above 0.
    pub fn with_pace_grid(&self, cell: f64, mut pace: impl FnMut(usize, usize) -> f64) -> Result<Self, Error> {
        if !(cell > 0.0 && cell.is_finite()) {
            return Err(Error::refused(format!("a cell's side must be above 0, not {cell}")));
        }
        let ([columns, rows], mut kinds) =
            (cells_over(self.bounds.max, cell).map_err(Error::refused)?, PaceKinds::new());
        let cells: Vec<u8> =
            (0..columns * rows).map(|at| kinds.of(pace(at % columns, at / columns))).collect::<Result<_, _>>()?;
        let ground = Ground::new(self.bounds.max, cell, |column, row| cells[row * columns + column]);
        Ok(self.without_paces()?.on(Arc::new(ground), &kinds.0, &[], None))
    }

    fn without_paces(&self) -> Result<Self, Error> {
        if self.wraps() {
            return Err(Error::refused("a world that wraps cannot have slow ground"));
        }
        // Barred ground comes last among the obstacles.
        Ok(match self.slow.as_ref().map_or(0, |slow| slow.costs.barred().len()) {
            0 => Self { slow: None, ..self.clone() },
            barred => Self::of(self.bounds, self.obstacles()[..self.obstacles().len() - barred].to_vec()),
        })
    }

    /// The share of its speed that a walker keeps with its centre here.
    #[inline]
    pub fn pace_at(&self, point: Point) -> f64 {
        self.slow.as_ref().map_or(1.0, |slow| slow.costs.pace_at(point))
    }

    /// The ticks that a walker of speed 1 takes along a path. It does not look for obstacles.
    pub fn travel_time(&self, path: &[Point]) -> f64 {
        self.sum_along(path, GroundCosts::duration)
    }

    /// That time, with each stretch multiplied by the ground's `cost`. The two differ only on
    /// [a species' terrain](crate::Simulation::terrain_for).
    pub fn travel_cost(&self, path: &[Point]) -> f64 {
        self.sum_along(path, GroundCosts::time)
    }

    fn sum_along(&self, path: &[Point], weigh: fn(&GroundCosts, Point, Point) -> f64) -> f64 {
        let weight =
            |from: Point, to| self.slow.as_ref().map_or(from.distance(to), |slow| weigh(&slow.costs, from, to));
        path.windows(2).fold(0.0, |sum, leg| sum + weight(leg[0], leg[1]))
    }

    /// The lowest and the highest cost of a unit of length in `area`. It is infinite on impassable ground.
    pub(in crate::navigation) fn cost_range_in(&self, area: Rect) -> [f64; 2] {
        self.slow.as_ref().map_or([1.0; 2], |slow| slow.costs.range_in(area))
    }

    /// An upper bound on the length of a path that costs at most `cost`.
    pub(in crate::navigation) fn longest_for(&self, cost: f64) -> f64 {
        cost / self.slow.as_ref().map_or(1.0, |slow| slow.costs.min_cost)
    }

    /// A flow field towards `goal`, if the ground is uneven.
    pub(in crate::navigation) fn quickest_tree_to(&self, goal: Point, radius: f64) -> Option<Vec<[Point; 2]>> {
        let SlowGround { costs, lattices } = self.slow.as_deref().filter(|slow| slow.costs.is_uneven)?;
        Some(PathQuery { from: goal, to: goal, radius, costs, walls: &self.grid }.flow(lattices))
    }

    /// This terrain on `ground`, for a walker with these paces and cost factors by kind. If `earlier` has the same
    /// obstacles, its cached searches are reused.
    pub(crate) fn on(&self, ground: Arc<Ground>, paces: &[f64], factors: &[f64], earlier: Option<&Self>) -> Self {
        let costs = GroundCosts::new(ground, paces, factors);
        let obstacles = costs.has_barred.then(|| [self.obstacles(), &costs.barred()].concat());
        let solid = match (obstacles, earlier) {
            (None, _) => self.clone(),
            (Some(obstacles), Some(earlier)) if earlier.obstacles() == obstacles => earlier.clone(),
            (Some(obstacles), _) => Self::of(self.bounds, obstacles),
        };
        Self { slow: Some(Arc::new(SlowGround { costs, lattices: Default::default() })), ..solid }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pace_may_be_repeated_once_the_limit_is_reached() {
        let terrain = Terrain::new(300.0, 2.0, []).unwrap();
        let with = |count: usize| terrain.with_pace_grid(1.0, |column, _| (1 + column % count) as f64 / 1000.0);
        assert!(with(MAX_PACES).is_ok());
        assert!(with(MAX_PACES + 1).is_err());
    }
}
