//! The walls and rocks, and the queries that need no search.

mod free_point;
mod paces;
mod public_queries;
mod quickest_paths;
pub(super) mod route;
mod shortest_paths;

use std::fmt;
use std::sync::Arc;

use super::corner_rule::Regions;
use super::planner::Planner;
use super::quickest::{GroundCosts, Lattices};
use crate::Error;
use crate::geometry::{FirstHit, Point, Rect, RectGrid, TOLERANCE, Topology};

/// The longest side of a world, in units.
pub(crate) const MAX_SIDE: f64 = 1e6;
/// The smallest radius of an adult, in units.
pub(crate) const MIN_RADIUS: f64 = 0.01;
pub(crate) const NO_WALLS: &str = "a world that wraps has no walls or rocks";

/// Further than any target, ray or step goes past the edge of a world that wraps.
const BEYOND_THE_EDGE: f64 = 3.0 * MAX_SIDE;

/// The radius used for a body of no size.
const POINT_RADIUS: f64 = 0.001;
/// Sight is this wide, so that it cannot slip along the seam between two walls.
const SIGHT_LINE_RADIUS: f64 = 1e-4;

/// A world's size, its solid rectangles and any [slow ground](Self::with_paces). It offers the corner rule and the
/// planner on their own, with no simulation.
///
/// Bodies are axis-aligned squares, and `radius` is half a side. They may touch an obstacle or
/// the world's edge. A radius from 0 up to 0.001 counts as 0.001, so that a point cannot slip
/// between obstacles that touch. A negative radius, or a point that is not finite, fits nowhere.
///
/// A `Terrain` never changes: build another when obstacles do. It remembers its searches for at least
/// the last 24 radii, so round radii that vary. Threads that share it share those searches.
///
/// ```
/// use terrarium::{Point, Rect, Terrain};
///
/// let terrain = Terrain::new(400.0, 400.0, [Rect::new(150.0, 150.0, 100.0, 100.0)])?;
/// let (from, to) = (Point::new(100.0, 300.0), Point::new(230.0, 60.0));
/// let corner = Point::new(145.0, 145.0);
///
/// assert_eq!(terrain.waypoint(from, to, 5.0), Some(corner));
/// assert_eq!(terrain.shortest_path(from, to, 5.0), Some(vec![from, corner, to]));
/// # Ok::<(), terrarium::Error>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    bounds: Rect,
    topology: Topology,
    pub(super) grid: Arc<RectGrid>,
    planner: Arc<Planner>,
    slow: Option<Arc<SlowGround>>,
}

struct SlowGround {
    costs: GroundCosts,
    lattices: Lattices,
}

impl Terrain {
    /// A world from the origin to `width`, `height`. Obstacles may overlap each other and the edge.
    ///
    /// # Errors
    /// If a side is not above 0 and at most 1,000,000, or an obstacle is not finite or has no area.
    pub fn new(width: f64, height: f64, obstacles: impl IntoIterator<Item = Rect>) -> Result<Self, Error> {
        if ![width, height].iter().all(|&side| side > 0.0 && side <= MAX_SIDE) {
            return Err(Error::refused(format!(
                "a world's sides must be above 0 and at most {MAX_SIDE}, not {width} by {height}"
            )));
        }
        let obstacles: Vec<Rect> = obstacles.into_iter().collect();
        if let Some(index) = obstacles.iter().position(|&rect| !is_sound(rect)) {
            return Err(Error::refused(format!("obstacle {index} must be finite, with a width and height above 0")));
        }
        let bounds = Rect::new(0.0, 0.0, width, height);
        Ok(Self::of(bounds, obstacles))
    }

    fn of(bounds: Rect, obstacles: Vec<Rect>) -> Self {
        let planner = Arc::new(Planner::new(obstacles.len()));
        let grid = Arc::new(RectGrid::for_walking(obstacles, bounds));
        Self { bounds, topology: Topology::default(), grid, planner, slow: None }
    }

    /// The whole world.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether its opposite edges are joined, as a scenario's `wrap` makes them. It then has no obstacles, and a path
    /// goes to the nearest image of its end, which may lie outside the bounds.
    pub fn wraps(&self) -> bool {
        self.topology.wraps()
    }

    #[inline]
    pub(crate) fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The same world with its opposite edges joined, if `wraps` is true.
    pub(crate) fn with_wrap(self, wraps: bool) -> Result<Self, Error> {
        if wraps && !self.obstacles().is_empty() {
            return Err(Error::refused(NO_WALLS));
        }
        Ok(Self { topology: if wraps { Topology::torus(self.bounds.max) } else { Topology::default() }, ..self })
    }

    /// The solid rectangles.
    pub fn obstacles(&self) -> &[Rect] {
        self.grid.rects()
    }

    /// The same world with other obstacles.
    pub(crate) fn with_obstacles(&self, obstacles: impl IntoIterator<Item = Rect>) -> Result<Self, Error> {
        Self::new(self.bounds.width(), self.bounds.height(), obstacles)?.with_wrap(self.wraps())
    }

    pub(crate) fn obstacles_in(&self, area: Rect) -> Vec<Rect> {
        self.grid.overlapping(area)
    }

    /// Where the centre of a body may be without crossing the world's edge. A walker crosses the edge of a world that
    /// wraps as if the world went on, and is wrapped after its step.
    #[inline]
    pub(crate) fn room_for(&self, radius: f64) -> Rect {
        let room = self.bounds.padded(-radius);
        if self.wraps() && room.width().min(room.height()) >= 0.0 { self.bounds.padded(BEYOND_THE_EDGE) } else { room }
    }

    /// Whether a point is in the world. In one that wraps, every finite point is.
    #[inline]
    pub(crate) fn contains(&self, point: Point) -> bool {
        self.bounds.admits(self.topology.wrap(point))
    }

    #[inline]
    pub(crate) fn fits(&self, centre: Point, radius: f64) -> bool {
        self.room_for(radius).admits(centre) && !self.grid.covers(centre, radius)
    }

    #[inline]
    pub(crate) fn is_clear(&self, from: Point, to: Point, radius: f64) -> bool {
        self.grid.is_clear(from, to, radius)
    }

    /// How far a body can move along the unit vector `way` before it meets an obstacle or the edge, if within `range`.
    pub(crate) fn free_run(&self, from: Point, way: Point, radius: f64, range: f64) -> Option<f64> {
        // A line that only reaches a region does not enter it, so this one goes further.
        let length = range + 1.0;
        let to = from + way * length;
        let mut hit = FirstHit::new(from, to);
        self.grid.cast(&mut hit, radius);
        let obstacle = hit.rect.and_then(|region| region.crossing(from, to)).map(|(enter, _)| enter * length);
        let inside = self.room_for(radius).clamp(to);
        let edges = [(from.x, to.x, inside.x, way.x), (from.y, to.y, inside.y, way.y)]
            .map(|(from, to, edge, way)| ((to - edge).abs() > TOLERANCE).then(|| ((edge - from) / way).max(0.0)));
        edges.into_iter().flatten().chain(obstacle).reduce(f64::min).filter(|&run| run <= range + TOLERANCE)
    }

    /// Whether any wall could block a line of sight inside `area`.
    #[inline]
    pub(crate) fn may_hide(&self, area: Rect) -> bool {
        let (area, mut found) = (area.padded(2.0 * SIGHT_LINE_RADIUS), false);
        if !self.grid.is_surely_open(area) {
            self.grid.near(area, |_, rect| found |= rect.overlaps(area));
        }
        found
    }

    /// Whether no wall stands between two points.
    #[inline]
    pub(crate) fn in_view(&self, from: Point, to: Point) -> bool {
        self.is_clear(from, to, SIGHT_LINE_RADIUS)
    }

    /// Whether a trail may join two points: it may touch a wall, but not run between two that abut.
    pub(crate) fn allows_link(&self, from: Point, to: Point) -> bool {
        let aside = (to - from).unit().rightwards() * SIGHT_LINE_RADIUS;
        self.is_clear(from, to, 0.0)
            && [aside, -aside].into_iter().any(|aside| self.is_clear(from + aside, to + aside, 0.0))
    }

    #[inline]
    pub(super) fn padded(&self, radius: f64) -> Padded<'_> {
        Padded { terrain: self, radius }
    }
}

fn is_sound(rect: Rect) -> bool {
    rect.min.is_finite() && rect.max.is_finite() && rect.width() > 0.0 && rect.height() > 0.0
}

/// The radius to use for one that a user gave. `None` if that is negative or NaN.
#[inline]
fn usable(radius: f64) -> Option<f64> {
    (radius >= 0.0).then(|| radius.max(POINT_RADIUS))
}

impl fmt::Debug for Terrain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let obstacles = self.obstacles().len();
        formatter
            .debug_struct("Terrain")
            .field("bounds", &self.bounds)
            .field("obstacles", &obstacles)
            .finish_non_exhaustive()
    }
}

/// The terrain's regions for a body of one radius.
pub(super) struct Padded<'a> {
    terrain: &'a Terrain,
    radius: f64,
}

impl Regions for Padded<'_> {
    fn bounds(&self) -> Rect {
        self.terrain.room_for(self.radius)
    }

    fn first_entered(&self, from: Point, to: Point) -> Option<Rect> {
        let mut hit = FirstHit::new(from, to);
        self.terrain.grid.cast(&mut hit, self.radius);
        hit.rect
    }

    fn covering(&self, point: Point, visit: impl FnMut(Rect)) {
        self.terrain.grid.covering(point, self.radius, visit);
    }
}
