//! Seeing: who is within range, in order of distance, unless hidden by a wall or camouflage.

use std::cmp::Ordering;

use super::{Body, Filter, Layer, Scene, Seen, Senses};
use crate::geometry::{Point, Rect};
use crate::navigation::Occupant;
use crate::scenario::Kind;

/// A ring with fewer finds than this needs no allocation.
const FEW: usize = 32;

/// A [`Filter`] in terms of what the grids hold.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    All,
    Kind(Kind),
    One(u16),
    Marked(&'a [bool]),
}

#[derive(Clone, Copy, Default)]
struct Find {
    distance_squared: f64,
    occupant: Occupant,
}

impl Find {
    /// Ties go by position, which favours no species or age. Only carcasses can share one.
    fn order(&self, other: &Self, scene: &Scene) -> Ordering {
        self.distance_squared.total_cmp(&other.distance_squared).then_with(|| {
            let (a, b) = (scene.body(self.occupant), scene.body(other.occupant));
            a.position.order(b.position).then(a.id.cmp(&b.id))
        })
    }
}

/// The ground between two distances from a watcher. `searched` and `outer` are their squares.
struct Ring<'a> {
    scene: &'a Scene<'a>,
    layers: [bool; 3],
    wanted: Wanted<'a>,
    centre: Point,
    sight: f64,
    range: f64,
    searched: f64,
    outer: f64,
}

impl Ring<'_> {
    /// Visits the bodies near the ring, saying of each whether it is in the ring and wanted.
    #[inline(always)]
    fn scan(&self, mut visit: impl FnMut(Find, bool)) {
        for (grid, _) in self.scene.grids.iter().zip(self.layers).filter(|&(_, searched)| searched) {
            grid.near(Rect::around(self.centre, self.range), |entry| {
                let (distance_squared, reach) =
                    (self.centre.distance_squared(entry.square.centre), self.sight + entry.square.radius);
                let in_ring = (self.searched < distance_squared)
                    & (distance_squared <= self.outer)
                    & (distance_squared <= reach * reach);
                let is_wanted = match self.wanted {
                    Wanted::All => true,
                    Wanted::Kind(kind) => self.scene.species[usize::from(entry.tag.group)].kind == kind,
                    Wanted::One(species) => entry.tag.group == species,
                    Wanted::Marked(marks) => marks[usize::from(entry.tag.group)],
                };
                visit(Find { distance_squared, occupant: entry.tag }, in_ring & is_wanted);
            });
        }
    }
}

/// Searches in rings that double, and hands out each ring's finds in order.
pub(super) struct Sightings<'a> {
    scene: &'a Scene<'a>,
    watcher: &'a Body,
    sight: f64,
    layers: [bool; 3],
    wanted: Wanted<'a>,
    /// The square of the distance searched so far, and the next ring's outer edge.
    searched: f64,
    range: f64,
    /// The current ring's finds. A few stay unsorted, since often only the nearest is wanted;
    /// more are sorted, furthest first.
    few: [Find; FEW],
    count: usize,
    many: Vec<Find>,
}

impl<'a> Sightings<'a> {
    #[inline]
    pub fn new(senses: &Senses<'a>, filter: Filter) -> Self {
        let (scene, niche) = (senses.scene, senses.niche());
        let living = |kind: Kind| [kind == Kind::Plant, kind != Kind::Plant, false];
        let (layers, wanted) = match filter {
            Filter::Any => ([true; 3], Wanted::All),
            Filter::Animal => ([false, true, false], Wanted::All),
            Filter::Carcass => ([false, false, true], Wanted::All),
            Filter::Kind(kind) => (living(kind), Wanted::Kind(kind)),
            Filter::Kin => ([false, true, false], Wanted::One(senses.body.species)),
            Filter::Food => (
                [niche.eats_plants, niche.eats_animals, niche.eats_animals],
                Wanted::Marked(&senses.own_species().eats),
            ),
            Filter::Threat => ([false, niche.has_predators, false], Wanted::Marked(&niche.eaten_by)),
            Filter::Species(name) => match scene.species.iter().position(|species| species.name == name) {
                Some(index) => (living(scene.species[index].kind), Wanted::One(index as u16)),
                None => ([false; 3], Wanted::All),
            },
        };
        let grids = scene.grids.iter().zip(layers).filter(|&(_, searched)| searched);
        let range = 1.5
            * grids
                .map(|(grid, _)| grid.spacing())
                .fold(f64::INFINITY, |least, spacing| if spacing < least { spacing } else { least });
        Self {
            scene,
            watcher: senses.body,
            sight: senses.sight(),
            layers,
            wanted,
            searched: -1.0,
            range,
            few: [Find::default(); FEW],
            count: 0,
            many: Vec::new(),
        }
    }

    fn search_next_ring(&mut self) {
        // The last ring also takes in those whose edge alone is within sight.
        let (range, outer) = if 2.0 * self.range < self.sight {
            (self.range, self.range * self.range)
        } else {
            (self.sight, f64::INFINITY)
        };
        let Self { scene, watcher, sight, layers, wanted, searched, ref mut few, ref mut many, .. } = *self;
        let ring = Ring { scene, layers, wanted, centre: watcher.position, sight, range, searched, outer };
        // Every body is written and only the wanted are counted, which spares a branch that would often be mispredicted.
        let mut count = 0;
        ring.scan(|find, is_wanted| {
            few[count % FEW] = find;
            count += usize::from(is_wanted);
        });
        if count >= FEW {
            count = 0;
            ring.scan(|find, is_wanted| many.extend(is_wanted.then_some(find)));
            many.sort_unstable_by(|a, b| b.order(a, scene));
        }
        (self.count, self.searched, self.range) = (count, outer, 2.0 * range);
    }

    #[inline]
    fn take_nearest(&mut self) -> Option<Find> {
        let Some(last) = self.count.checked_sub(1) else { return self.many.pop() };
        let few = &mut self.few[..=last];
        let (mut nearest, mut least, mut has_tie) = (0, u64::MAX, false);
        for (index, find) in few.iter().enumerate() {
            // Non-negative floats sort as their bits do.
            let distance = find.distance_squared.to_bits();
            has_tie |= distance == least;
            nearest = std::hint::select_unpredictable(distance < least, index, nearest);
            least = least.min(distance);
        }
        if has_tie {
            nearest = (0..=last).min_by(|&a, &b| few[a].order(&few[b], self.scene))?;
        }
        self.count = last;
        let moved = few[last];
        Some(std::mem::replace(&mut few[nearest], moved))
    }

    #[inline]
    fn is_seen(&self, body: &Body, distance_squared: f64) -> bool {
        let range = self.sight * f64::from(1.0 - body.concealment) + body.radius;
        body.id != self.watcher.id
            && distance_squared <= range * range
            && self.scene.terrain.in_view(self.watcher.position, body.position)
    }
}

impl<'a> Iterator for Sightings<'a> {
    type Item = Seen<'a>;

    #[inline]
    fn next(&mut self) -> Option<Seen<'a>> {
        loop {
            while let Some(Find { distance_squared, occupant }) = self.take_nearest() {
                let body = self.scene.body(occupant);
                if self.is_seen(body, distance_squared) {
                    return Some(Seen {
                        body,
                        species: &self.scene.species[usize::from(body.species)],
                        layer: Layer::ALL[usize::from(occupant.layer)],
                        slot: occupant.slot,
                        distance_squared,
                    });
                }
            }
            if self.searched == f64::INFINITY || self.range == f64::INFINITY {
                return None;
            }
            self.search_next_ring();
        }
    }
}
