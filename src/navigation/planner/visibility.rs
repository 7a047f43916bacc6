//! Which corners a point can see, found by sweeping shadows outwards through the grid.
//!
//! The sweep covers one octant at a time, mirrored so that it always runs along +x with slopes from 0 to 1. It stops
//! where the last gap closes, so its cost follows what is visible and not the size of the map.

use smallvec::SmallVec;

use crate::geometry::{Corner, Point, Rect, RectGrid, TOLERANCE};

/// Maps the world so that one octant round `origin` becomes `0 <= y <= x`.
#[derive(Clone, Copy)]
struct Octant {
    origin: Point,
    signs: Point,
    transposed: bool,
}

impl Octant {
    #[inline]
    fn point(self, world: Point) -> Point {
        let local = Point::new((world.x - self.origin.x) * self.signs.x, (world.y - self.origin.y) * self.signs.y);
        if self.transposed { local.transposed() } else { local }
    }

    #[inline]
    fn rect(self, world: Rect) -> Rect {
        Rect::between(self.point(world.min), self.point(world.max))
    }

    #[inline]
    fn world_corner(self, local: Corner) -> Corner {
        let outwards = if self.transposed { local.outwards().transposed() } else { local.outwards() };
        Corner::ALL[usize::from(outwards.x == self.signs.x) + 2 * usize::from(outwards.y == self.signs.y)]
    }

    #[inline]
    fn world_rect(self, local: Rect) -> Rect {
        let local = if self.transposed { local.transposed() } else { local };
        let world = |point: Point| self.origin + Point::new(point.x * self.signs.x, point.y * self.signs.y);
        Rect::between(world(local.min), world(local.max))
    }
}

/// Keeps a corner exactly on the border of an octant from being lost.
const ROUNDING: f64 = TOLERANCE / 100.0;

/// Searches are widened by this, which is more than any coordinate's rounding error.
const MARGIN: f64 = 1e-5;
/// Over open ground, strips double up to this many cells deep.
const DEEPEST_STRIP: f64 = 4.0;

/// A range of slopes.
type Gap = (f64, f64);
type Gaps = SmallVec<[Gap; 16]>;
/// Regions in an octant's frame, each with its index.
type Strip = SmallVec<[(usize, Rect); 32]>;

/// A gap that nothing nearer than `near` blocks, and the far side of its next strip.
#[derive(Clone, Copy)]
struct Beam {
    gap: Gap,
    near: f64,
    far: f64,
}

impl Beam {
    /// Its depth is `wanted`, clamped to suit the cell size of the `parts` ahead. `None` if none is ahead.
    #[inline]
    fn from(near: f64, gap @ (low, high): Gap, wanted: f64, parts: &[(Rect, f64)]) -> Option<Self> {
        let is_ahead = |area: &Rect| near <= area.max.x && low * near <= area.max.y && high * area.max.x >= area.min.y;
        let far = |&(area, cell): &(Rect, f64)| (near + wanted.clamp(cell, DEEPEST_STRIP * cell)).max(area.min.x);
        parts.iter().filter(|(area, _)| is_ahead(area)).map(far).reduce(f64::min).map(|far| Self { gap, near, far })
    }
}

/// Visits each region corner that a clear line from `origin` grazes, within the quadrant that `signs` points into,
/// as `visit(region's index, corner)`. Only corners that pass `wanted` are tried; some come twice.
#[inline]
pub(super) fn grazed_corners(
    regions: &RectGrid,
    origin: Point,
    signs: Point,
    wanted: impl Fn(usize, Corner) -> bool,
    mut visit: impl FnMut(usize, Corner),
) {
    let mut strip = Strip::new();
    let (mut beams, mut gaps) = (SmallVec::<[Beam; 16]>::new(), Gaps::new());
    for transposed in [false, true] {
        let octant = Octant { origin, signs, transposed };
        let extent = octant.rect(regions.extent());
        let parts: SmallVec<[_; 2]> = regions.parts().map(|(area, cell)| (octant.rect(area), cell)).collect();
        let start = extent.min.x.max(0.0);
        beams.extend(Beam::from(start, (0.0, 1.0), 0.0, &parts));
        while let Some(beam @ Beam { gap: (low, high), near, far }) = beams.pop() {
            gather_strip(regions, octant, beam, &mut strip);
            gaps.clear();
            gaps.push(beam.gap);
            for &(index, rect) in &strip {
                let mut try_corner = |corner: Corner| {
                    let at = rect.corner(corner);
                    let in_beam = (near <= at.x)
                        & (at.x < far)
                        & (low * at.x - ROUNDING <= at.y)
                        & (at.y <= high * at.x + ROUNDING);
                    let hidden = || strip.iter().any(|(_, other)| other.entered(Point::ZERO, at).is_some());
                    if in_beam && wanted(index, octant.world_corner(corner)) && !hidden() {
                        visit(index, octant.world_corner(corner));
                    }
                };
                // A slanting line grazes two kinds of corner; one along an axis grazes all four.
                try_corner(Corner::TopRight);
                try_corner(Corner::BottomLeft);
                for corner in [Corner::TopLeft, Corner::BottomRight] {
                    if rect.corner(corner).x.abs().min(rect.corner(corner).y.abs()) <= TOLERANCE {
                        try_corner(corner);
                    }
                }
                if let Some(shadow) = shadow(rect, far) {
                    close(&mut gaps, shadow);
                }
            }
            let wanted = if strip.is_empty() { 2.0 * (far - near) } else { 0.0 };
            beams.extend(gaps.iter().filter_map(|&gap| Beam::from(far, gap, wanted, &parts)));
        }
    }
}

/// Fills `strip` with the regions that touch the beam's next strip, in the octant's frame.
#[inline]
fn gather_strip(regions: &RectGrid, octant: Octant, Beam { gap: (low, high), near, far }: Beam, strip: &mut Strip) {
    strip.clear();
    let area = Rect { min: Point::new(near, low * near), max: Point::new(far, high * far) };
    let area = octant.world_rect(area.padded(MARGIN));
    regions.near(area, |index, region| {
        if region.overlaps(area) {
            let rect = octant.rect(region);
            let in_beam = (rect.max.y + MARGIN >= low * rect.min.x) & (rect.min.y - MARGIN <= high * rect.max.x.abs());
            // Checks only for recent duplicates. Missing one costs a little time but changes no result.
            if in_beam && !strip.iter().rev().take(12).any(|&(held, _)| held == index) {
                strip.push((index, rect));
            }
        }
    });
}

/// The slopes that the part of `rect` nearer than `depth` blocks for everything beyond.
fn shadow(rect: Rect, depth: f64) -> Option<Gap> {
    let Rect { min, max } = rect.padded(-TOLERANCE);
    let (near, far) = (min.x.max(f64::MIN_POSITIVE), max.x.min(depth));
    let (lower, upper) = (if min.y < 0.0 { near } else { far }, if max.y < 0.0 { far } else { near });
    (near < far).then(|| (min.y / lower, max.y / upper))
}

fn close(gaps: &mut Gaps, (from, to): Gap) {
    for index in (0..gaps.len()).rev() {
        let (low, high) = gaps[index];
        if from < high && low < to {
            gaps.swap_remove(index);
            if low <= from {
                gaps.push((low, from));
            }
            if high >= to {
                gaps.push((to, high));
            }
        }
    }
}
