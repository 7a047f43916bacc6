use std::ops::Range;
use std::sync::OnceLock;

use super::cell_scale::rounded;
use super::prefilter::{BATCH, InBox, InRing, PackedPoint, Prefilter, pack};
use super::rect::{fast_max, fast_min};
use super::wrapped_cells::{Steps, WrappedCells};
use super::{FirstHit, Point, Rect, Square};
use crate::prefetch::prefetch;

/// Bodies in one tier differ in radius by less than this factor.
const TIER_RATIO: f64 = 8.0;
/// Cells shrink while the average body shares its cell with more than this many.
const CROWDED: f64 = 6.0;
/// With more than this many even in the smallest cells, the bodies are *piled*: many of them overlap.
const PILED: f64 = 32.0;
/// The cells of a grid for piles may be this much smaller, and it serves searches of up to this many cells.
const FINE_SCALE: f64 = 1.0 / 1024.0;
const FINE_RANGE: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Entry<Tag> {
    pub square: Square,
    pub tag: Tag,
}

/// `Clone`, since a rebuild makes several passes.
pub(crate) trait Squares: Iterator<Item = Square> + Clone {}

impl<Any: Iterator<Item = Square> + Clone> Squares for Any {}

/// Bodies sorted by the cell of their centre; cheap enough to rebuild every tick.
///
/// The order of visits depends on how the grid was last built, so no answer may depend on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct SquareGrid<Tag> {
    /// One per size of body, so that a giant does not widen every search.
    tiers: Vec<Tier>,
    /// Tier after tier, and in each by cell.
    entries: Vec<Entry<Tag>>,
    /// Each entry's packed centre, then padding to fill the last batch.
    packed: Vec<PackedPoint>,
    /// If there are piles: the same bodies in cells smaller than themselves, for short searches by centre.
    fine: Option<Box<OnceLock<Self>>>,
}

#[derive(Clone, Debug, Default)]
struct Tier {
    cells: WrappedCells,
    /// The bounding box of all centres. It is inverted if there are none.
    extent: Rect,
    widest: f64,
    /// `widest`, plus a margin for rounding.
    reach: f64,
    /// Cell `c` holds the entries from `starts[c]` up to `starts[c + 1]`.
    starts: Vec<u32>,
}

impl Tier {
    /// Finds the extent and the largest radius of `squares`. Gives their count and smallest radius.
    fn measure(&mut self, squares: impl Squares) -> (usize, f64) {
        let far = Point::new(f64::INFINITY, f64::INFINITY);
        let nothing = (Rect { min: far, max: -far }, 0.0, f64::INFINITY, 0);
        let (extent, widest, smallest, count) = squares.fold(nothing, |(extent, widest, smallest, count), square| {
            let extent = extent.union(Rect { min: square.centre, max: square.centre });
            (extent, fast_max(widest, square.radius), fast_min(smallest, square.radius), count + 1)
        });
        (self.extent, self.widest, self.reach) = (extent, widest, widest + 1e-5);
        (count, smallest)
    }

    /// Chooses cells for the `count` measured squares, whose entries begin at `first`, as if they were `scale` times
    /// their size. Call [`Self::place`] for each next. Returns whether they lie in piles.
    fn lay_out(&mut self, squares: impl Squares, count: usize, first: u32, scale: f64) -> bool {
        self.cells = WrappedCells::covering(self.extent, count, scale * self.widest);
        let (finest, mut crowding) = (3.0 * scale * self.widest, 0.0);
        for tries_left in (0..=16).rev() {
            crowding = self.count(squares.clone()) as f64 / count as f64;
            if crowding <= CROWDED || self.cells.side <= finest || tries_left == 0 {
                break;
            }
            self.cells = self.cells.with_side(self.extent, (self.cells.side / (crowding / 2.0).sqrt()).max(finest));
        }
        // Each cell's start is stored one index later for now. Placing its bodies advances that to the next cell's
        // start.
        let mut next = first;
        for count in &mut self.starts {
            next += std::mem::replace(count, next);
        }
        crowding > PILED
    }

    /// Counts the bodies of cell `c` into `starts[c + 1]`, and gives the sum of the counts' squares.
    fn count(&mut self, squares: impl Squares) -> u64 {
        self.starts.clear();
        self.starts.resize(self.cells.count() + 1, 0);
        let (cells, counts) = (self.cells, &mut self.starts[1..]);
        squares.fold(0, |pairs, square| {
            let count = &mut counts[cells.index(cells.steps(square.centre))];
            pairs + 2 * u64::from(std::mem::replace(count, *count + 1)) + 1
        })
    }

    #[inline]
    fn place(&mut self, square: Square) -> (u32, PackedPoint) {
        let steps = self.cells.steps(square.centre);
        let next = &mut self.starts[self.cells.index(steps) + 1];
        (std::mem::replace(next, *next + 1), pack(steps))
    }

    #[inline(always)]
    fn places(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }
}

impl<Tag: Copy + Default> SquareGrid<Tag> {
    /// Replaces the contents with `squares`. `tag` is called for each in turn, with its index in [`Self::entries`].
    #[inline]
    pub fn rebuild(&mut self, squares: impl Squares, tag: impl FnMut(u32) -> Tag) {
        self.rebuild_at(1.0, squares, tag);
    }

    #[inline]
    fn rebuild_at(&mut self, scale: f64, squares: impl Squares, mut tag: impl FnMut(u32) -> Tag) {
        self.tiers.resize_with(1, Tier::default);
        let (count, smallest) = self.tiers[0].measure(squares.clone());
        let is_one_tier = self.tiers[0].widest < smallest * TIER_RATIO;
        let tier_of = |square: &Square| {
            if is_one_tier { 0 } else { ((square.radius / smallest) as u64).max(1).ilog(TIER_RATIO as u64) as usize }
        };
        let has_piles = match is_one_tier {
            true => count > 0 && self.tiers[0].lay_out(squares.clone(), count, 0, scale),
            false => self.lay_out_tiers(squares.clone(), tier_of, scale),
        };
        self.fine = has_piles.then(Box::default);
        resize_for_rewriting(&mut self.entries, count, Entry::default());
        resize_for_rewriting(&mut self.packed, count + BATCH, PackedPoint::default());
        squares.for_each(|square| {
            let (place, point) = self.tiers[tier_of(&square)].place(square);
            self.packed[place as usize] = point;
            self.entries[place as usize] = Entry { square, tag: tag(place) };
        });
        self.tiers.retain(|tier| tier.extent.width() >= 0.0);
    }

    /// Replaces the contents with these entries.
    pub fn refill(&mut self, entries: &[Entry<Tag>]) {
        self.refill_at(1.0, entries);
    }

    fn refill_at(&mut self, scale: f64, entries: &[Entry<Tag>]) {
        let mut tags = entries.iter().map(|entry| entry.tag);
        self.rebuild_at(scale, entries.iter().map(|entry| entry.square), |_| {
            tags.next().expect("each square has its tag")
        });
    }

    fn lay_out_tiers(&mut self, squares: impl Squares, tier_of: impl Fn(&Square) -> usize, scale: f64) -> bool {
        let mut groups: Vec<Vec<Square>> = Vec::new();
        for square in squares {
            groups.resize_with(groups.len().max(tier_of(&square) + 1), Vec::new);
            groups[tier_of(&square)].push(square);
        }
        self.tiers.resize_with(groups.len(), Tier::default);
        let (mut first, mut has_piles) = (0, false);
        for (tier, group) in self.tiers.iter_mut().zip(&groups) {
            tier.measure(group.iter().copied());
            if !group.is_empty() {
                has_piles |= tier.lay_out(group.iter().copied(), group.len(), first, scale);
                first += group.len() as u32;
            }
        }
        has_piles
    }

    /// Every body, with neighbours close together.
    #[inline]
    pub fn entries(&self) -> &[Entry<Tag>] {
        &self.entries
    }

    /// Visits ranges of entries that include every body that touches `area`.
    pub fn runs_near(&self, area: Rect, mut visit: impl FnMut(Range<usize>)) {
        for tier in &self.tiers {
            tier.cells.runs(tier.cells.span(area.padded(tier.reach)), |cells| visit(tier.places(cells)));
        }
    }

    #[inline]
    pub fn prefetch(&self, places: Range<usize>) {
        prefetch(&self.packed[places.clone()]);
        prefetch(&self.entries[places]);
    }

    /// The largest radius.
    pub fn widest(&self) -> f64 {
        self.tiers.last().map_or(0.0, |tier| tier.widest)
    }

    /// About the distance between neighbouring bodies.
    #[inline]
    pub fn spacing(&self) -> f64 {
        self.tiers.first().map_or(f64::INFINITY, |tier| tier.cells.side)
    }

    /// The same, where they are densest.
    #[inline]
    pub fn finest_spacing(&self) -> f64 {
        self.for_range(0.0).spacing()
    }

    /// The grid of these bodies that is quicker for [`Self::in_ring`] out to `range`. Their order there may differ.
    #[inline(always)]
    pub fn for_range(&self, range: f64) -> &Self {
        self.fine.as_ref().map_or(self, |fine| self.fine_for_range(fine, range))
    }

    #[cold]
    fn fine_for_range<'a>(&'a self, fine: &'a OnceLock<Self>, range: f64) -> &'a Self {
        let fine = fine.get_or_init(|| {
            let mut fine = Self::default();
            fine.refill_at(FINE_SCALE, &self.entries);
            fine
        });
        if range <= FINE_RANGE * fine.spacing() { fine } else { self }
    }

    /// Visits, once each, every body that touches `area`, and some others.
    #[inline(always)]
    pub fn near<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Entry<Tag>)) {
        for tier in &self.tiers {
            self.near_in(tier, area, &mut visit);
        }
    }

    /// Visits, once each, every body whose centre is in `area`, and some others.
    #[inline(always)]
    pub fn centres_in<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Entry<Tag>)) {
        for tier in &self.tiers {
            let span = tier.cells.span(area);
            self.visit_filtered(tier, span, InBox::new(span), &mut visit);
        }
    }

    /// Visits, once each, every body whose centre is from `inner` to `outer` away from `centre`, and some others.
    /// `with_edges` adds those that are further by no more than their radius.
    #[inline(always)]
    pub fn in_ring<'a>(
        &'a self,
        centre: Point,
        [inner, outer]: [f64; 2],
        with_edges: bool,
        mut visit: impl FnMut(&'a Entry<Tag>),
    ) {
        for tier in &self.tiers {
            let (cells, outer) = (&tier.cells, outer + if with_edges { tier.reach } else { tier.reach - tier.widest });
            let scale = cells.steps_per_unit;
            let ring = InRing::new(rounded(cells.exact_steps(centre)), inner * scale, outer * scale);
            self.visit_filtered(tier, cells.span(Rect::around(centre, outer)), ring, &mut visit);
        }
    }

    #[inline(always)]
    fn near_in<'a>(&'a self, tier: &Tier, area: Rect, visit: &mut impl FnMut(&'a Entry<Tag>)) {
        let span = tier.cells.span(area.padded(tier.reach));
        self.visit_filtered(tier, span, InBox::new(span), visit);
    }

    #[inline(always)]
    fn visit_filtered<'a>(
        &'a self,
        tier: &Tier,
        span: [Steps; 2],
        prefilter: impl Prefilter,
        visit: &mut impl FnMut(&'a Entry<Tag>),
    ) {
        tier.cells.runs(
            span,
            #[inline(always)]
            |cells| {
                let Range { start: mut first, end } = tier.places(cells);
                let entries = &self.entries[..end];
                loop {
                    let mut passed =
                        prefilter.bits(self.packed[first..first + BATCH].try_into().expect("it is a batch long"));
                    while passed != 0
                        && let Some(entry) = entries.get(first + passed.trailing_zeros() as usize)
                    {
                        (*visit)(entry);
                        passed &= passed - 1;
                    }
                    first += BATCH;
                    if first >= end {
                        break;
                    }
                }
            },
        );
    }

    /// Calls `offer` with the bodies that touch `within` and lie within `padding` of `hit`'s line, and some others.
    #[inline(always)]
    pub fn cast(
        &self,
        hit: &mut FirstHit,
        within: Rect,
        padding: f64,
        mut offer: impl FnMut(&Entry<Tag>, &mut FirstHit),
    ) {
        for tier in &self.tiers {
            let within = || within.padded(2.0 * tier.widest).clipped_to(tier.extent.padded(tier.widest + padding));
            hit.search_along(
                within,
                2.0 * fast_max(tier.cells.side, 2.0 * padding),
                #[inline(always)]
                |stretch, hit| self.near_in(tier, stretch.padded(padding), &mut |entry| offer(entry, hit)),
            );
        }
    }
}

/// Resizes a list whose contents are not needed. Growing in place would copy it and leave a hole in the heap. Spare
/// capacity is free while untouched, except at first, when it would reuse the memory freed after building the world.
pub(crate) fn resize_for_rewriting<Item: Clone>(list: &mut Vec<Item>, length: usize, filler: Item) {
    if length > list.capacity() {
        let room = if list.len() < length / 2 { length / 8 } else { length };
        *list = Vec::new();
        list.reserve_exact(length + room);
    }
    list.resize(length, filler);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn finds_each_touching_body_once_among_clumps_and_giants() {
        for seed in 0..40 {
            let mut random = Random::for_test(seed);
            let clumps: Vec<Point> = (0..3).map(|_| random.point_in(Rect::new(0.0, 0.0, 1e5, 1e5))).collect();
            let somewhere = |random: &mut Random| {
                let clump = clumps[random.below(3)];
                random.point_in(Rect::around(clump, 200.0))
            };
            let bodies: Vec<Entry<usize>> = (0..300)
                .map(|tag| {
                    let radius = if tag % 100 == 0 { 150.0 } else { random.between(0.5, 3.0) };
                    Entry { square: Square { centre: somewhere(&mut random), radius }, tag }
                })
                .collect();
            let mut grid = SquareGrid::default();
            let (squares, mut places): (Vec<Square>, _) = (bodies.iter().map(|body| body.square).collect(), Vec::new());
            grid.rebuild(squares.into_iter(), |place| {
                places.push(place as usize);
                places.len() - 1
            });
            assert!(places.iter().map(|&place| &grid.entries()[place]).eq(&bodies));
            for size in [1.0, 30.0, 500.0, 2e5] {
                let area = Rect::around(somewhere(&mut random), size);
                let touching = |body: &Entry<usize>| body.square.rect().overlaps(area).then_some(body.tag);
                let mut found = Vec::new();
                grid.near(area, |body| found.extend(touching(body)));
                found.sort_unstable();
                assert_eq!(found, bodies.iter().filter_map(touching).collect::<Vec<_>>());

                // Each edge of the ring has a body exactly on it.
                let distance = |body: &Entry<usize>| body.square.centre.distance(area.centre());
                let below = |max: f64| bodies.iter().map(distance).filter(|&it| it <= max).fold(0.0, f64::max);
                let [inner, outer] = [below(size / 2.0), below(size)];
                for with_edges in [false, true] {
                    let is_in = |body: &Entry<usize>| {
                        let edge = if with_edges { body.square.radius } else { 0.0 };
                        (inner..=outer + edge).contains(&distance(body)).then_some(body.tag)
                    };
                    found.clear();
                    grid.in_ring(area.centre(), [inner, outer], with_edges, |body| found.extend(is_in(body)));
                    found.sort_unstable();
                    assert_eq!(found, bodies.iter().filter_map(is_in).collect::<Vec<_>>());
                }
            }
        }
    }
}
