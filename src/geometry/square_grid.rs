use std::borrow::Cow;
use std::ops::Range;

use super::cell_scale::rounded;
use super::rect::{greater, lesser};
use super::sieve::{BATCH, InBox, InRing, Mark, Sieve, mark};
use super::wrapped_cells::{Steps, WrappedCells};
use super::{FirstHit, Point, Rect, Square};

/// Bodies in one tier differ in radius by less than this factor.
const TIER_RATIO: f64 = 8.0;
/// Cells shrink while the average body shares its cell with more than this many.
const CROWDED: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Entry<Tag> {
    pub square: Square,
    pub tag: Tag,
}

/// Bodies sorted by the cell of their centre; cheap enough to rebuild every tick.
///
/// The order of visits depends on how the grid was last built, so no answer may depend on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct SquareGrid<Tag> {
    /// One per size of body, so that a giant does not widen every search.
    tiers: Vec<Tier>,
    /// Tier after tier, and in each by cell.
    entries: Vec<Entry<Tag>>,
    /// Each entry's centre, and then enough to fill a last batch.
    marks: Vec<Mark>,
}

#[derive(Clone, Debug, Default)]
struct Tier {
    cells: WrappedCells,
    /// The box round all centres.
    extent: Rect,
    widest: f64,
    /// That, with room for rounding.
    reach: f64,
    /// Cell `c` holds the entries from `starts[c]` up to `starts[c + 1]`.
    starts: Vec<u32>,
}

impl Tier {
    /// Chooses cells that suit `squares`, whose entries begin at `first`. Then [`Self::place`] must be asked for each.
    fn lay_out(&mut self, squares: &[Square], first: u32) {
        let point = |square: &Square| Rect::around(square.centre, 0.0);
        (self.extent, self.widest) = squares.iter().fold((point(&squares[0]), 0.0_f64), |(extent, widest), square| {
            (extent.union(point(square)), greater(widest, square.radius))
        });
        self.cells = WrappedCells::covering(self.extent, squares.len(), self.widest);
        let finest = 3.0 * self.widest;
        for tries_left in (0..=16).rev() {
            let crowding = self.count(squares);
            if crowding <= CROWDED || self.cells.side <= finest || tries_left == 0 {
                break;
            }
            self.cells = self.cells.with_side(self.extent, (self.cells.side / (crowding / 2.0).sqrt()).max(finest));
        }
        self.reach = self.widest + 1e-5;
        // Each cell's start stands one place on for now. Placing its bodies moves that to the next cell's start.
        let mut next = first;
        for count in &mut self.starts {
            next += std::mem::replace(count, next);
        }
    }

    /// Counts the bodies of cell `c` into `starts[c + 1]`, and says how many the average body's cell holds.
    fn count(&mut self, squares: &[Square]) -> f64 {
        self.starts.clear();
        self.starts.resize(self.cells.count() + 1, 0);
        let mut pairs = 0;
        for square in squares {
            let count = &mut self.starts[self.cells.index(self.cells.steps(square.centre)) + 1];
            pairs += 2 * u64::from(*count) + 1;
            *count += 1;
        }
        pairs as f64 / squares.len() as f64
    }

    #[inline]
    fn place(&mut self, square: Square) -> (u32, Mark) {
        let steps = self.cells.steps(square.centre);
        let next = &mut self.starts[self.cells.index(steps) + 1];
        (std::mem::replace(next, *next + 1), mark(steps))
    }

    #[inline(always)]
    fn places(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }
}

impl<Tag: Copy + Default> SquareGrid<Tag> {
    /// Replaces the contents with `squares`. `tag` is called for each in turn, with its place among the [entries](Self::entries).
    #[inline]
    pub fn rebuild(&mut self, squares: &[Square], mut tag: impl FnMut(u32) -> Tag) {
        let radii = squares.iter().map(|square| square.radius);
        let (smallest, widest) =
            radii.fold((f64::INFINITY, 0.0_f64), |(low, high), r| (lesser(low, r), greater(high, r)));
        let is_one_tier = widest < smallest * TIER_RATIO;
        let tier_of = |square: &Square| {
            if is_one_tier { 0 } else { ((square.radius / smallest) as u64).max(1).ilog(TIER_RATIO as u64) as usize }
        };
        let mut groups = vec![Cow::Borrowed(if is_one_tier { squares } else { &[] })];
        for square in squares.iter().take_while(|_| !is_one_tier) {
            groups.resize_with(groups.len().max(tier_of(square) + 1), Cow::default);
            groups[tier_of(square)].to_mut().push(*square);
        }
        self.tiers.resize_with(groups.len(), Tier::default);
        let mut first = 0;
        for (tier, group) in self.tiers.iter_mut().zip(&groups).filter(|(_, group)| !group.is_empty()) {
            tier.lay_out(group, first);
            first += group.len() as u32;
        }
        resize_for_rewriting(&mut self.entries, squares.len(), Entry::default());
        resize_for_rewriting(&mut self.marks, squares.len() + BATCH, Mark::default());
        for square in squares {
            let (place, mark) = self.tiers[tier_of(square)].place(*square);
            self.marks[place as usize] = mark;
            self.entries[place as usize] = Entry { square: *square, tag: tag(place) };
        }
        let mut groups = groups.iter();
        self.tiers.retain(|_| groups.next().is_some_and(|group| !group.is_empty()));
    }

    /// Every body, with neighbours close together.
    #[inline]
    pub fn entries(&self) -> &[Entry<Tag>] {
        &self.entries
    }

    /// Runs of places among which are all the bodies that touch `area`.
    pub fn runs_near(&self, area: Rect, mut visit: impl FnMut(Range<usize>)) {
        for tier in &self.tiers {
            tier.cells.runs(tier.cells.span(area.padded(tier.reach)), |cells| visit(tier.places(cells)));
        }
    }

    /// The box round all centres.
    pub fn extent(&self) -> Rect {
        self.tiers.iter().map(|tier| tier.extent).reduce(Rect::union).unwrap_or_default()
    }

    /// About the distance between neighbouring bodies.
    #[inline]
    pub fn spacing(&self) -> f64 {
        self.tiers.first().map_or(f64::INFINITY, |tier| tier.cells.side)
    }

    /// Visits, once each, every body that touches `area`, and some others.
    #[inline(always)]
    pub fn near<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Entry<Tag>)) {
        for tier in &self.tiers {
            self.near_in(tier, area, &mut visit);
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
            self.sift(tier, cells.span(Rect::around(centre, outer)), ring, &mut visit);
        }
    }

    #[inline(always)]
    fn near_in<'a>(&'a self, tier: &Tier, area: Rect, visit: &mut impl FnMut(&'a Entry<Tag>)) {
        let span = tier.cells.span(area.padded(tier.reach));
        self.sift(tier, span, InBox::new(span), visit);
    }

    #[inline(always)]
    fn sift<'a>(&'a self, tier: &Tier, span: [Steps; 2], sieve: impl Sieve, visit: &mut impl FnMut(&'a Entry<Tag>)) {
        tier.cells.runs(
            span,
            #[inline(always)]
            |cells| {
                let Range { start: mut first, end } = tier.places(cells);
                let entries = &self.entries[..end];
                loop {
                    let mut passed =
                        sieve.bits(self.marks[first..first + BATCH].try_into().expect("it is a batch long"));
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
                2.0 * greater(tier.cells.side, 2.0 * padding),
                #[inline(always)]
                |stretch, hit| self.near_in(tier, stretch.padded(padding), &mut |entry| offer(entry, hit)),
            );
        }
    }
}

/// Growing in place would copy the list and leave a hole in the heap. Room that is never written costs nothing, except
/// at first, when it would take up what making the world has freed.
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
            grid.rebuild(&squares, |place| {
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
                let below = |most: f64| bodies.iter().map(distance).filter(|&it| it <= most).fold(0.0, f64::max);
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
