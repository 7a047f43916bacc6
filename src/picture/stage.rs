//! Makes scenes, and remembers between them what only the eye needs: which way each animal faces,
//! how far through its walk it is, and the latest births and deaths.

use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::sync::Arc;

use super::dresser::Dresser;
use super::ground::{GroundMap, Stills};
use super::image::Image;
use super::lens::Lens;
use super::scatter::scatter;
use super::scene::{Act, FLOURISH_TICKS, Figure, Flourish, FlourishKind, Look, Remains, Scene, Trail};
use super::surveyor::Surveyor;
use super::tracks::Tracks;
use super::{atlas, drawings, goals};
use crate::tooling::{Art, TrailsSpec};
use crate::{Cause, Event, Id, Kind, Organism, Outcome, Point, Rect, Simulation};

/// The share of a turn, or of a spurt of growth, that is still to be shown after each tick.
const TURN_LAG: f64 = 0.6;
const GROWTH_LAG: f64 = 0.93;
const HIDING_LAG: f32 = 0.85;
/// A grown plant with less than this share of its store looks bitten, even if no bite was seen.
const USUAL_FULLNESS: f64 = 0.6;

#[derive(Default)]
pub(crate) struct Stage {
    pub lens: Lens,
    tick: u64,
    /// Plants and animals, each in order of id.
    poses: [Vec<Pose>; 2],
    flourishes: VecDeque<Flourish>,
    surveyor: Surveyor,
    dresser: Dresser,
    tracks: Tracks,
    stills: Arc<Stills>,
    /// With the pictures that it holds.
    atlas: Option<(Vec<Arc<Art>>, Arc<Image>)>,
    /// As the scenario has them, and in order.
    drawn_walls: [Arc<[Rect]>; 2],
    /// The trails as the world last had them, and the same respelt.
    written_trails: TrailsSpec,
    trails: Arc<TrailsSpec>,
}

#[derive(Clone, Copy)]
struct Pose {
    id: Id,
    facing: Point,
    size: f64,
    paces: f64,
    /// The fullest that it has been seen.
    fullest: f64,
    hidden: f32,
}

impl Stage {
    pub fn through(lens: Lens) -> Self {
        Self { lens, ..Self::default() }
    }

    /// Call after every tick, whether or not it is shown.
    pub fn note(&mut self, world: &Simulation) {
        let tick = world.tick();
        self.tracks.note(world);
        while self.flourishes.pop_back_if(|mark| mark.tick >= tick).is_some() {}
        while self.flourishes.pop_front_if(|mark| mark.tick + FLOURISH_TICKS < tick).is_some() {}
        self.flourishes.extend(world.events().iter().filter_map(|event| {
            let (kind, name, position) = match *event {
                Event::Born { ref species, at, .. } => (FlourishKind::Birth, species, at),
                Event::Died { ref species, at, cause: Cause::Killed, .. } => (FlourishKind::Kill, species, at),
                Event::Died { ref species, at, .. } => (FlourishKind::Death, species, at),
                _ => return None,
            };
            let all = &world.scenario().species;
            let species = all.binary_search_by(|species| species.name.as_str().cmp(name)).ok()?;
            let of = &all[species];
            (!of.is_plant()).then_some(Flourish { kind, tick, species, position, radius: of.numbers.radius })
        }));
    }

    /// The world's trails, with each link spelling its ends as the nodes do. That takes a search, so
    /// it is done once for each change.
    pub fn trails(&mut self, world: &Simulation) -> Arc<TrailsSpec> {
        if self.written_trails != *world.trails_spec() {
            self.written_trails = world.trails_spec().clone();
            self.trails = Arc::new(self.written_trails.with_canonical_names());
        }
        Arc::clone(&self.trails)
    }

    fn atlas(&mut self, world: &Simulation) -> Arc<Image> {
        let arts: Vec<Arc<Art>> = world.scenario().species.iter().filter_map(|species| species.art.clone()).collect();
        self.atlas.take_if(|(held, _)| *held != arts);
        Arc::clone(&self.atlas.get_or_insert_with(|| (arts.clone(), atlas::with(arts.iter()))).1)
    }

    fn drawn_walls(&mut self, world: &Simulation) -> Arc<[Rect]> {
        let walls = world.scenario().ground.as_ref().map(|laid| Arc::clone(&laid.walls)).unwrap_or_default();
        if !Arc::ptr_eq(&walls, &self.drawn_walls[0]) {
            let mut sorted = walls.to_vec();
            sorted.sort_unstable_by(|a, b| a.order(*b));
            self.drawn_walls = [walls, sorted.into()];
        }
        Arc::clone(&self.drawn_walls[1])
    }

    pub fn scene(&mut self, world: &Simulation) -> Scene {
        let (scenario, trails) = (world.scenario(), self.trails(world));
        let elapsed = world.tick().abs_diff(std::mem::replace(&mut self.tick, world.tick())).min(1000) as i32;
        let (living, [plant_poses, animal_poses]) = (Vec::from_iter(world.animals()), &mut self.poses);
        let plants = figures(world.plants(), plant_poses, elapsed);
        let mut animals = figures(living.iter().copied(), animal_poses, elapsed);
        let colouring = self.dresser.dress(&mut animals, &living, &scenario.species, self.lens.colour_by.as_ref());
        let (strokes, tags) = drawings::sorted(world.drawings());
        let remains = world.carcasses().map(remains).collect();
        let body_size = body_size(world);
        let map = |ground| GroundMap { ground, types: Arc::clone(&scenario.ground_types), body_size };
        Scene {
            tick: world.tick(),
            ground: world.shared_ground().cloned().map(map),
            drawn_walls: self.drawn_walls(world),
            stills: Arc::clone(&self.stills),
            atlas: self.atlas(world),
            flags: goals::flags(&living, &scenario.species),
            prints: self.tracks.0.iter().copied().collect(),
            terrain: world.shared_terrain(),
            body_size,
            plants,
            animals,
            fields: self.surveyor.maps(world, &self.lens, elapsed),
            tags,
            attributes: self.dresser.attributes(&living, &scenario.species),
            colouring,
            strokes,
            has_map: scenario.spec.map.is_some(),
            dryness: 1.0 - world.weather().min(1.0),
            trails: trails
                .links
                .iter()
                .filter_map(|link| trails.ends(link).map(|[from, to]| Trail { from, to, one_way: link.one_way }))
                .collect(),
            looks: scenario.species.iter().map(Look::of).collect(),
            remains,
            flourishes: self.flourishes.iter().copied().collect(),
        }
    }
}

/// The middle one of the animals' radii, or of the plants' if there are no animals.
fn body_size(world: &Simulation) -> f64 {
    let (scenario, bounds) = (world.scenario(), world.terrain().bounds());
    let has_animals = scenario.species.iter().any(|species| !species.is_plant());
    let mut radii: Vec<f64> = scenario
        .species
        .iter()
        .filter(|species| species.is_plant() != has_animals)
        .map(|species| species.numbers.radius)
        .collect();
    radii.sort_by(f64::total_cmp);
    let unpeopled = scenario.spec.map.as_ref().map_or(5.0, |map| map.cell / 3.0);
    radii
        .get(radii.len().saturating_sub(1) / 2)
        .copied()
        .unwrap_or(unpeopled)
        .min(bounds.width().max(bounds.height()) / 20.0)
}

/// `poses` are carried `elapsed` ticks on.
fn figures<'a>(organisms: impl Iterator<Item = Organism<'a>>, poses: &mut Vec<Pose>, elapsed: i32) -> Vec<Figure> {
    let mut earlier = std::mem::take(poses).into_iter().peekable();
    let figures = organisms.map(|organism| {
        let id = organism.id();
        while earlier.next_if(|pose| pose.id < id).is_some() {}
        let before = earlier.next_if(|pose| pose.id == id).unwrap_or_else(|| Pose::first(&organism));
        let pose = before.after(&organism, elapsed);
        poses.push(pose);
        figure(&organism, pose, before.facing)
    });
    figures.collect()
}

impl Pose {
    fn first(organism: &Organism) -> Self {
        let (id, step) = (organism.id(), organism.velocity());
        Self {
            id,
            facing: if step == Point::ZERO { Point::from_angle(TAU * scatter(id.get(), 0)) } else { step.unit() },
            size: organism.radius(),
            paces: 4.0 * scatter(id.get(), 1),
            fullest: if organism.is_adult() { USUAL_FULLNESS } else { 0.0 },
            hidden: organism.concealment() as f32,
        }
    }

    fn after(self, organism: &Organism, ticks: i32) -> Self {
        let (step, radius, hidden) = (organism.velocity(), organism.radius(), organism.concealment() as f32);
        let facing = if step.length() > radius / 100.0 {
            turned_towards(self.facing, step.unit(), TURN_LAG.powi(ticks))
        } else {
            self.facing
        };
        Self {
            id: self.id,
            facing,
            size: (radius + (self.size - radius) * GROWTH_LAG.powi(ticks)).min(radius),
            paces: self.paces + ((step.length() / radius).min(0.5) * f64::from(ticks)).min(1.0),
            fullest: self.fullest.max(organism.energy()),
            hidden: hidden + (self.hidden - hidden) * HIDING_LAG.powi(ticks),
        }
    }
}

/// Turns until only the share `lag` of the angle is left.
fn turned_towards(facing: Point, wanted: Point, lag: f64) -> Point {
    wanted.turned(Point::from_angle(lag * libm::atan2(wanted.cross(facing), wanted.dot(facing))))
}

fn figure(organism: &Organism, pose: Pose, faced: Point) -> Figure {
    let uneaten = if pose.fullest > 0.0 { organism.energy() / pose.fullest } else { 1.0 };
    Figure {
        id: pose.id,
        position: organism.position(),
        radius: organism.radius(),
        waypoint: organism.waypoint(),
        species: organism.species_index(),
        colour: organism.colour(),
        step: organism.velocity(),
        size: pose.size,
        facing: pose.facing,
        faced,
        paces: pose.paces,
        wholeness: if organism.kind() == Kind::Plant { uneaten } else { organism.health() },
        act: match organism.outcome() {
            Outcome::Ate => Act::Eating,
            Outcome::Attacked => Act::Attacking,
            _ => Act::Other,
        },
        hidden: pose.hidden,
        hurt: organism.attacker().is_some(),
        signal: usize::from(organism.signal()).checked_sub(1),
    }
}

fn remains(carcass: Organism) -> Remains {
    Remains {
        id: carcass.id(),
        species: carcass.species_index(),
        position: carcass.position(),
        radius: carcass.radius(),
        left: carcass.energy(),
    }
}
