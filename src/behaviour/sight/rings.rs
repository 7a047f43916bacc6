//! Searching outwards from an observer, in rings that double in radius.

use crate::behaviour::filter::Selection;
use crate::geometry::{Entry, Point, Rect, Square, SquareGrid, TOLERANCE, Topology, fast_min};
use crate::navigation::Occupant;
use crate::organism::{BodyRef, Layer, Snapshot};

/// The first ring's radius, in multiples of the mean spacing.
const FIRST_RING: f64 = 1.0;

pub(super) type Candidate<'a> = &'a Entry<Occupant>;

/// Whether `body` is near enough to be seen, given its camouflage.
#[inline]
pub(in crate::behaviour) fn is_in_range(body: BodyRef, distance_squared: f64, sight: f64) -> bool {
    let range = sight * f64::from(1.0 - body.concealment()) + body.radius();
    distance_squared <= range * range
}

pub(super) struct Rings<'a> {
    /// The first `grid_count` hold all that is wanted.
    grids: [&'a SquareGrid<Occupant>; Layer::ALL.len()],
    grid_count: usize,
    wanted: &'a [bool],
    topology: &'a Topology,
    pub observer: Candidate<'a>,
    pub sight: f64,
    /// The current ring's radii. The first ring includes its centre. `outer` is infinite after the last.
    inner: f64,
    outer: f64,
}

impl<'a> Rings<'a> {
    #[inline(always)]
    pub fn new(snapshot: &'a Snapshot, observer: BodyRef<'a>, sight: f64, selection: Selection<'a>) -> Self {
        let Selection { layers, species: wanted } = selection;
        let by_layer = [
            snapshot.grid(Layer::Plants),
            snapshot.animals_among(wanted),
            snapshot.grid(Layer::Carcasses),
            snapshot.grid(Layer::Passive),
        ];
        let (mut grids, mut grid_count, mut spacing) = (by_layer, 0, f64::INFINITY);
        for (grid, is_wanted) in by_layer.into_iter().zip(layers) {
            if is_wanted {
                (grids[grid_count], grid_count) = (grid, grid_count + 1);
                spacing = fast_min(grid.finest_spacing(), spacing);
            }
        }
        Self {
            grids,
            grid_count,
            wanted,
            topology: snapshot.topology(),
            observer: observer.entry(),
            sight,
            inner: 0.0,
            outer: FIRST_RING * spacing,
        }
    }

    /// One ring that reaches the limit of sight.
    pub fn all_at_once(self) -> Self {
        Self { outer: self.sight, ..self }
    }

    #[inline]
    pub fn are_done(&self) -> bool {
        self.outer == f64::INFINITY
    }

    /// The last ring extends to the limit of sight, and includes bodies with only an edge in range.
    #[inline]
    fn is_last(&self) -> bool {
        2.0 * self.outer >= self.sight
    }

    #[inline]
    pub fn widen(&mut self) {
        (self.inner, self.outer) = (self.outer, if self.is_last() { f64::INFINITY } else { 2.0 * self.outer });
    }

    /// Visits the bodies near the present ring, with each one's offset from the observer, and whether it is in the ring
    /// and wanted.
    #[inline(always)]
    pub fn scan(&self, mut visit: impl FnMut(Candidate<'a>, Point, bool)) {
        let Entry { square: Square { centre, .. }, tag: own } = *self.observer;
        let Self { inner, outer, .. } = *self;
        let (reach, within) = if self.is_last() { (self.sight, f64::INFINITY) } else { (outer, outer * outer) };
        let beyond = if inner > 0.0 { inner * inner } else { -1.0 };
        let wanted = self.wanted;
        let is_wanted = move |entry: Candidate<'a>, offset: Point, within: f64| {
            let distance_squared = offset.dot(offset);
            let is_another = (entry.tag.slot != own.slot) | (entry.tag.layer != own.layer);
            (beyond < distance_squared)
                & (distance_squared <= within)
                & is_another
                & wanted[usize::from(entry.tag.group)]
        };
        for grid in self.grids[..self.grid_count].iter() {
            let grid = grid.for_range(if self.is_last() { reach + grid.widest() } else { reach });
            let Some(size) = self.topology.period() else {
                grid.in_ring(
                    centre,
                    [inner, reach],
                    self.is_last(),
                    #[inline(always)]
                    |entry| {
                        let offset = entry.square.centre - centre;
                        visit(entry, offset, is_wanted(entry, offset, within));
                    },
                );
                continue;
            };
            // The nearest image of every body is within half a world. In a smaller range, no other image can be seen.
            let range = reach + grid.widest() + TOLERANCE;
            let (half, is_wide) = (
                Point::from([size.x, size.y].map(|side| range.min(0.5 * side + TOLERANCE))),
                2.0 * range >= size.x.min(size.y),
            );
            let within = within.min(range * range);
            for shift in self.topology.shifts(Rect { min: centre - half, max: centre + half }) {
                grid.in_ring(
                    centre + shift,
                    [inner, reach],
                    self.is_last(),
                    #[inline(always)]
                    |entry| {
                        let image = entry.square.centre - shift;
                        let is_nearest = !is_wide || image == self.topology.nearest_image(entry.square.centre, centre);
                        visit(entry, image - centre, is_nearest & is_wanted(entry, image - centre, within));
                    },
                );
            }
        }
    }
}
