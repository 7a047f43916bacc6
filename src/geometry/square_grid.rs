use std::borrow::Cow;
use std::ops::Range;

use super::cell_scale::CellScale;
use super::rect::{greater, lesser};
use super::{FirstHit, Point, Rect, Square};

/// Bodies in one tier differ in radius by less than this factor.
const TIER_RATIO: f64 = 8.0;
/// Cells shrink while the average body shares its cell with more than this many.
const CROWDED: f64 = 6.0;
/// A cell is this many times taller than a square one, and as many times narrower.
const TALLNESS: f64 = 2.0;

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
}

#[derive(Clone, Debug, Default)]
struct Tier {
    layout: Layout,
    /// The box round all centres.
    extent: Rect,
    widest: f64,
    /// Cell `c` holds the entries from `starts[c]` up to `starts[c + 1]`.
    starts: Vec<u32>,
}

/// Cells wrap round at the table's edges, so a tight crowd in a huge world gets small cells
/// without a huge table.
#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    scale: CellScale,
    /// The side of a square with a cell's area.
    cell: f64,
    /// Both are powers of two.
    columns: usize,
    rows: usize,
}

impl Layout {
    /// One or two cells a body, covering `extent` once.
    fn covering(extent: Rect, count: usize, widest: f64) -> Self {
        let (width, height) = (extent.width() + 2.0 * widest, extent.height() + 2.0 * widest);
        let cell = (width * height / count as f64).sqrt().max(width.max(height) / count as f64).max(2.0 * widest);
        let layout = Self::default().with_cell(extent, cell);
        let [columns, rows] = layout.scale.counts().map(usize::next_power_of_two);
        Self { columns, rows, ..layout }
    }

    /// Cells are tall and narrow: a search pays for each row, but a row's cells are one slice.
    fn with_cell(self, extent: Rect, cell: f64) -> Self {
        Self { cell, scale: CellScale::new(extent, Point::new(cell / TALLNESS, cell * TALLNESS)), ..self }
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        let [x, y] = self.scale.cell_of(point);
        (y & (self.rows - 1)) * self.columns + (x & (self.columns - 1))
    }
}

impl Tier {
    /// Chooses cells that suit `squares`, whose entries begin at `first`. Then [`Self::place`] must be asked for each.
    fn lay_out(&mut self, squares: &[Square], first: u32) {
        let point = |square: &Square| Rect::around(square.centre, 0.0);
        (self.extent, self.widest) = squares.iter().fold((point(&squares[0]), 0.0_f64), |(extent, widest), square| {
            (extent.union(point(square)), greater(widest, square.radius))
        });
        self.layout = Layout::covering(self.extent, squares.len(), self.widest);
        let finest = 3.0 * self.widest;
        for tries_left in (0..=16).rev() {
            let crowding = self.count(squares);
            if crowding <= CROWDED || self.layout.cell <= finest || tries_left == 0 {
                break;
            }
            self.layout = self.layout.with_cell(self.extent, (self.layout.cell / (crowding / 2.0).sqrt()).max(finest));
        }
        // Each cell's start stands one place on for now. Placing its bodies moves that to the next cell's start.
        let mut next = first;
        for count in &mut self.starts {
            next += std::mem::replace(count, next);
        }
    }

    /// Counts the bodies of cell `c` into `starts[c + 1]`, and says how many the average body's cell holds.
    fn count(&mut self, squares: &[Square]) -> f64 {
        self.starts.clear();
        self.starts.resize(self.layout.columns * self.layout.rows + 1, 0);
        let mut pairs = 0;
        for square in squares {
            let count = &mut self.starts[self.layout.index(square.centre) + 1];
            pairs += 2 * u64::from(*count) + 1;
            *count += 1;
        }
        pairs as f64 / squares.len() as f64
    }

    #[inline]
    fn place(&mut self, square: Square) -> u32 {
        let next = &mut self.starts[self.layout.index(square.centre) + 1];
        std::mem::replace(next, *next + 1)
    }

    /// Visits, once each, every body that touches `area`, and some others.
    #[inline(always)]
    fn near<Tag>(&self, entries: &[Entry<Tag>], area: Rect, visit: &mut impl FnMut(&Entry<Tag>)) {
        self.runs_near(
            area,
            #[inline(always)]
            |places| {
                for entry in &entries[places] {
                    (*visit)(entry);
                }
            },
        );
    }

    #[inline(always)]
    fn runs_near(&self, area: Rect, mut visit: impl FnMut(Range<usize>)) {
        let Layout { columns, rows, .. } = self.layout;
        let ([x0, y0], [x1, y1]) = self.layout.scale.span(area.padded(self.widest));
        let mut first = x0 & (columns - 1);
        let mut end = first + (x1 - x0 + 1).min(columns);
        // A second pass takes the columns that wrap round.
        loop {
            for y in y0..(y1 + 1).min(y0 + rows) {
                let row = (y & (rows - 1)) * columns;
                visit(self.starts[row + first] as usize..self.starts[row + end.min(columns)] as usize);
            }
            if end <= columns {
                return;
            }
            (first, end) = (0, end - columns);
        }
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
        for square in squares {
            let place = self.tiers[tier_of(square)].place(*square);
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

    /// The places of the bodies that [`Self::near`] would visit.
    pub fn runs_near(&self, area: Rect, mut visit: impl FnMut(Range<usize>)) {
        self.tiers.iter().for_each(|tier| tier.runs_near(area, &mut visit));
    }

    /// The largest radius.
    #[inline]
    pub fn widest(&self) -> f64 {
        self.tiers.last().map_or(0.0, |tier| tier.widest)
    }

    /// About the distance between neighbouring bodies.
    #[inline]
    pub fn spacing(&self) -> f64 {
        self.tiers.first().map_or(f64::INFINITY, |tier| tier.layout.cell)
    }

    /// Visits, once each, every body that touches `area`, and some others.
    #[inline(always)]
    pub fn near(&self, area: Rect, mut visit: impl FnMut(&Entry<Tag>)) {
        for tier in &self.tiers {
            tier.near(&self.entries, area, &mut visit);
        }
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
            hit.search_along(within, 2.0 * tier.layout.cell.max(2.0 * padding), |stretch, hit| {
                // Where a centre must be, with room for rounding.
                let (middle, reach) = (stretch.centre(), padding + tier.widest + 1e-3);
                let half = (stretch.max - middle) + Point::new(reach, reach);
                tier.near(&self.entries, stretch.padded(padding), &mut |entry| {
                    let apart = entry.square.centre - middle;
                    if (apart.x.abs() < half.x) & (apart.y.abs() < half.y) {
                        offer(entry, hit);
                    }
                });
            });
        }
    }
}

/// Growing in place would copy the list and leave a hole in the heap. Room that is never written costs nothing.
pub(crate) fn resize_for_rewriting<Item: Clone>(list: &mut Vec<Item>, length: usize, filler: Item) {
    if length > list.capacity() {
        *list = Vec::new();
        list.reserve_exact(2 * length);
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
            }
        }
    }
}
