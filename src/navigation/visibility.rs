//! Which corners a point can see, found by sweeping shadows outwards through the grid.
//!
//! The sweep covers one eighth of the compass at a time, mirrored so that it always runs along
//! +x with slopes from 0 to 1. It stops where the last gap closes, so its cost follows what is
//! visible and not the size of the map.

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

    fn world_rect(self, local: Rect) -> Rect {
        let local = if self.transposed { local.transposed() } else { local };
        let world = |point: Point| self.origin + Point::new(point.x * self.signs.x, point.y * self.signs.y);
        Rect::between(world(local.min), world(local.max))
    }
}

/// Keeps a corner exactly on the border of an octant from being lost.
const ROUNDING: f64 = TOLERANCE / 100.0;

/// A range of slopes that nothing has blocked yet.
type Gap = (f64, f64);

/// Visits each region corner in view of `origin` within the quadrant that `signs` points into,
/// as `visit(region's index, corner)`. Only corners that pass `wanted` are tried; some come twice.
pub(super) fn corners_in_view(
    regions: &RectGrid,
    origin: Point,
    signs: Point,
    wanted: impl Fn(usize, Corner) -> bool,
    mut visit: impl FnMut(usize, Corner),
) {
    let mut strip: Vec<(usize, Rect)> = Vec::new();
    let (mut gaps, mut spare): (Vec<Gap>, Vec<Gap>) = (Vec::new(), Vec::new());
    for transposed in [false, true] {
        let octant = Octant { origin, signs, transposed };
        let extent = octant.rect(regions.extent());
        gaps.clear();
        gaps.push((0.0, 1.0));
        let mut near = extent.min.x.max(0.0);
        while near <= extent.max.x && !gaps.is_empty() {
            let far = near + regions.cell();
            gather_strip(regions, octant, (near, far), &gaps, &mut strip);
            for &(index, _) in &strip {
                for corner in Corner::ALL.into_iter().filter(|&corner| wanted(index, corner)) {
                    let at = octant.point(regions.rects()[index].corner(corner));
                    let in_gap = || {
                        gaps.iter().any(|&(low, high)| low * at.x - ROUNDING <= at.y && at.y <= high * at.x + ROUNDING)
                    };
                    let hidden = || strip.iter().any(|(_, rect)| rect.entered(Point::ZERO, at).is_some());
                    if near <= at.x && at.x < far && in_gap() && !hidden() {
                        visit(index, corner);
                    }
                }
            }
            for shadow in strip.iter().filter_map(|&(_, rect)| shadow(rect, far)) {
                close(&mut gaps, &mut spare, shadow);
            }
            gaps.retain(|&(low, high)| low * far <= extent.max.y && high * extent.max.x >= extent.min.y);
            near = far;
        }
    }
}

/// Fills `strip` with the regions that the gaps cross between two depths, in the octant's frame.
fn gather_strip(
    regions: &RectGrid,
    octant: Octant,
    (near, far): (f64, f64),
    gaps: &[Gap],
    strip: &mut Vec<(usize, Rect)>,
) {
    strip.clear();
    for &(low, high) in gaps {
        let area = Rect { min: Point::new(near, low * near), max: Point::new(far, high * far) };
        let area = octant.world_rect(area.padded(1e-4));
        regions.near(area, |index, rect| {
            if rect.overlaps(area) {
                strip.push((index, octant.rect(rect)));
            }
        });
    }
    strip.sort_unstable_by_key(|&(index, _)| index);
    strip.dedup_by_key(|&mut (index, _)| index);
}

/// The slopes that the part of `rect` nearer than `depth` blocks for everything beyond.
fn shadow(rect: Rect, depth: f64) -> Option<Gap> {
    let Rect { min, max } = rect.padded(-TOLERANCE);
    let (near, far) = (min.x.max(f64::MIN_POSITIVE), max.x.min(depth));
    (near < far).then(|| ((min.y / near).min(min.y / far), (max.y / near).max(max.y / far)))
}

fn close(gaps: &mut Vec<Gap>, spare: &mut Vec<Gap>, (from, to): Gap) {
    spare.clear();
    for &(low, high) in gaps.iter() {
        if low <= from {
            spare.push((low, high.min(from)));
        }
        if high >= to {
            spare.push((low.max(to), high));
        }
    }
    std::mem::swap(gaps, spare);
}
