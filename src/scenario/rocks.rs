//! Rocks that the seed scatters: those that a scenario counts, and the boulders of generated land.

use super::limits::MAX_OBSTACLES;
use super::spec::{DEFAULT_SEED, RocksSpec, Spec};
use crate::geometry::{Point, Rect, RectGrid};
use crate::ground::{Cover, Ground, GroundType, LandSpec};
use crate::random::{Purpose, Random, StreamKey};

/// Tries for each scattered rock before the world counts as full.
const ROCK_TRIES: usize = 200;
/// The ground kept open on either side of a trail, in units.
const TRAIL_MARGIN: f64 = 15.0;
/// As shares of the land's scale: how far apart boulders are, and their minimum and maximum size.
const BOULDER_SPACING: f64 = 0.19;
const BOULDER_SIZES: [f64; 2] = [0.055, 0.12];

pub(super) struct RockPlacer<'a> {
    world: Rect,
    kept_open: RectGrid,
    ground: Option<&'a Ground>,
    types: &'a [GroundType],
}

impl<'a> RockPlacer<'a> {
    /// `widest` is the largest radius of any species.
    pub fn new(spec: &Spec, world: Rect, widest: f64, ground: Option<&'a Ground>, types: &'a [GroundType]) -> Self {
        Self { world, kept_open: RectGrid::new(open_ground(spec, world, widest), world), ground, types }
    }

    fn rock(&self, random: &mut Random, [lower, upper]: [f64; 2]) -> Option<Rect> {
        let size = Point::new(random.between(lower, upper), random.between(lower, upper));
        let centre = random.point_in(self.world);
        Some(Rect { min: centre - size * 0.5, max: centre + size * 0.5 })
            .filter(|&rock| self.kept_open.overlapping(rock).is_empty())
    }

    fn is_dry(&self, rock: Rect) -> bool {
        !self.ground.is_some_and(|ground| ground.has_in(rock, |kind| self.types[usize::from(kind)].cover.is_wet()))
    }

    /// A rock avoids water, unless its first tries find no dry ground.
    pub fn rocks(&self, rocks: &RocksSpec, seed: Option<u64>) -> Result<Vec<Rect>, String> {
        if rocks.min_size > rocks.max_size {
            return Err(format!("min_size ({}) is above max_size ({})", rocks.min_size, rocks.max_size));
        }
        let mut random = StreamKey::new(seed.unwrap_or(DEFAULT_SEED), 0, Purpose::Rocks).stream();
        let place = |placed| {
            let free = (0..ROCK_TRIES).find_map(|tries| {
                self.rock(&mut random, [rocks.min_size, rocks.max_size]).filter(|&rock| tries > 20 || self.is_dry(rock))
            });
            free.ok_or_else(|| format!("only {placed} rocks find room between the listed organisms and trails"))
        };
        (0..rocks.count).map(place).collect()
    }

    pub fn boulders(&self, land: &LandSpec, seed: u64) -> Vec<Rect> {
        let (mut random, spacing) = (StreamKey::new(seed, 1, Purpose::Rocks).stream(), BOULDER_SPACING * land.scale);
        let tries = ((self.world.area() / (spacing * spacing)) as usize).min(MAX_OBSTACLES);
        let is_on_rock = |rock: &Rect| self.ground.is_some_and(|it| it.kind_at(rock.centre()) == Cover::Rock as u8);
        let tried = (0..tries).filter_map(|_| self.rock(&mut random, BOULDER_SIZES.map(|share| share * land.scale)));
        tried.filter(|rock| is_on_rock(rock) && self.is_dry(*rock)).collect()
    }
}

/// Squares that cover the listed organisms, their goals and the trails.
fn open_ground(spec: &Spec, world: Rect, widest: f64) -> Vec<Rect> {
    let places = spec.organisms.iter().flat_map(|organism| [Some(organism.at), organism.goal]).flatten();
    let mut open: Vec<Rect> =
        places.chain(spec.trails.nodes.values().copied()).map(|point| Rect::around(point, widest + 1.0)).collect();
    let max_pieces = (MAX_OBSTACLES / spec.trails.links.len().max(1)).min(1000);
    for link in &spec.trails.links {
        let Some([from, to]) = spec.trails.ends(link).map(|ends| ends.map(|end| world.clamp(end))) else { break };
        let pieces = ((from.distance(to) / TRAIL_MARGIN) as usize).clamp(1, max_pieces);
        let along = |piece: usize| from + (to - from) * (piece as f64 / pieces as f64);
        open.extend((0..pieces).map(|piece| Rect::between(along(piece), along(piece + 1)).padded(TRAIL_MARGIN)));
    }
    open
}
