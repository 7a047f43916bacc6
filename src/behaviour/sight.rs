//! Seeing: who is within range, in order of distance, unless hidden by a wall or camouflage.

use smallvec::SmallVec;

use super::{Body, Id, Layer, Scene, Senses, Target};
use crate::geometry::{Point, Rect};
use crate::navigation::Occupant;
use crate::scenario::{Kind, Species};

/// Which of the things in sight are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter<'a> {
    /// Every plant, animal and carcass.
    Any,
    /// Every living animal.
    Animal,
    /// The living of one kind.
    Kind(Kind),
    /// The living of the species with this name.
    Species(&'a str),
    /// The living of its own species.
    Kin,
    /// What its species eats: plants, living prey and their carcasses.
    Food,
    /// Living animals of other species that eat its own.
    Threat,
    /// Every carcass.
    Carcass,
}

/// A plant, animal or carcass that is in sight this tick.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub(crate) body: &'a Body,
    pub(crate) species: &'a Species,
    layer: Layer,
    slot: u32,
    distance_squared: f64,
}

impl<'a> Seen<'a> {
    /// The sighting that had this [`Target`] earlier in the turn.
    #[inline]
    pub(crate) fn at(senses: &Senses<'a>, layer: Layer, slot: u32) -> Self {
        let body = &senses.scene.bodies[layer as usize][slot as usize];
        Self {
            body,
            species: &senses.scene.species[usize::from(body.species)],
            layer,
            slot,
            distance_squared: senses.position().distance_squared(body.position),
        }
    }

    #[inline]
    pub(crate) fn target(&self) -> Target {
        Target { id: self.body.id, layer: self.layer, slot: self.slot }
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> Id {
        self.body.id
    }

    /// Its species' name.
    #[inline]
    pub fn species(&self) -> &'a str {
        &self.species.name
    }

    /// Its species' kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.species.kind
    }

    /// Whether it is a living animal.
    #[inline]
    pub fn is_animal(&self) -> bool {
        self.layer == Layer::Animals
    }

    /// Whether it is a carcass.
    #[inline]
    pub fn is_carcass(&self) -> bool {
        self.layer == Layer::Carcasses
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Point {
        self.body.position
    }

    /// The step that it took on the last tick.
    #[inline]
    pub fn velocity(&self) -> Point {
        self.body.velocity
    }

    /// Half the side of its body.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.body.radius
    }

    /// From the watcher's centre to its centre.
    #[inline]
    pub fn distance(&self) -> f64 {
        self.distance_squared.sqrt()
    }

    /// From 0 to 1: how well fed an animal is, or how much of a plant or carcass is left to eat.
    #[inline]
    pub fn energy(&self) -> f64 {
        self.body.fullness(self.species)
    }

    /// From 0 to 1. A carcass has none.
    #[inline]
    pub fn health(&self) -> f64 {
        self.body.health
    }

    /// The signal that it shows, or 0.
    #[inline]
    pub fn signal(&self) -> u8 {
        self.body.signal
    }
}

impl std::fmt::Debug for Seen<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {} at {:?}", self.species(), self.id(), self.position())
    }
}

/// A [`Filter`] in terms of what the grids hold.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    All,
    Kind(Kind),
    One(u16),
    Marked(&'a [bool]),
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
    /// The current ring's finds, furthest first, each with the square of its distance.
    ring: SmallVec<[(f64, Occupant); 16]>,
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
        let range = 1.5 * grids.map(|(grid, _)| grid.spacing()).fold(f64::INFINITY, f64::min);
        Self {
            scene,
            watcher: senses.body,
            sight: senses.sight(),
            layers,
            wanted,
            searched: -1.0,
            range,
            ring: SmallVec::new(),
        }
    }

    fn search_next_ring(&mut self) {
        let Self { scene, watcher, sight, wanted, searched, .. } = *self;
        // The last ring also takes in those whose edge alone is within sight.
        let (range, outer) =
            if 2.0 * self.range < sight { (self.range, self.range * self.range) } else { (sight, f64::INFINITY) };
        for (grid, _) in scene.grids.iter().zip(self.layers).filter(|&(_, searched)| searched) {
            grid.near(Rect::around(watcher.position, range), |entry| {
                let distance = watcher.position.distance_squared(entry.square.centre);
                let in_ring =
                    (searched < distance) & (distance <= outer) & (distance <= (sight + entry.square.radius).powi(2));
                let is_wanted = || match wanted {
                    Wanted::All => true,
                    Wanted::Kind(kind) => scene.species[usize::from(entry.tag.group)].kind == kind,
                    Wanted::One(species) => entry.tag.group == species,
                    Wanted::Marked(marks) => marks[usize::from(entry.tag.group)],
                };
                if in_ring && is_wanted() {
                    self.ring.push((distance, entry.tag));
                }
            });
        }
        // Ties go by position, which favours no species or age. Only carcasses can share one.
        let tie = |a: &Body, b: &Body| a.position.order(b.position).then(a.id.cmp(&b.id));
        self.ring.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| tie(scene.body(b.1), scene.body(a.1))));
        (self.searched, self.range) = (outer, 2.0 * range);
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
            while let Some((distance_squared, occupant)) = self.ring.pop() {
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
