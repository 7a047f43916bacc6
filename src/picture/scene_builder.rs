//! Builds scenes, and keeps the animation state between them.

use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::sync::Arc;

use super::colour_map::ColourMap;
use super::field_cache::FieldCache;
use super::ground::{GroundCache, GroundMap};
use super::image::Image;
use super::jitter::jitter;
use super::scene::{Actor, PARTICLE_TICKS, Particle, ParticleKind, Remains, Scene, Skin, Trail};
use super::sky::SkyLook;
use super::tracks::Tracks;
use super::view_options::ViewOptions;
use super::{atlas, cell_values, descent, drawings, goals, links};
use crate::tooling::{Art, Numbers, TrailsSpec};
use crate::{Cause, Event, Filter, Id, Kind, Organism, Outcome, Point, Rect, Senses, Simulation};

/// The share of a change that remains to be animated after each tick.
const TURN_LAG: f64 = 0.6;
const GROWTH_LAG: f64 = 0.93;
const HIDING_LAG: f32 = 0.85;
/// An animal's course is the mean direction of about this many radii of its walk, so a shuffle hardly turns it.
const COURSE_RADII: f64 = 2.0;
/// A grown plant with less than this share of its store looks bitten, even if no bite was seen.
const USUAL_FULLNESS: f64 = 0.6;

#[derive(Default)]
pub(crate) struct SceneBuilder {
    pub options: ViewOptions,
    tick: u64,
    /// Plants and animals, each in order of id.
    poses: [Vec<Pose>; 2],
    particles: VecDeque<Particle>,
    /// How many species there were when the particles were made.
    species_count: usize,
    /// Whether a script has ever drawn, so that the switch for that does not flicker.
    has_drawings: bool,
    field_cache: FieldCache,
    colour_map: ColourMap,
    tracks: Tracks,
    ground_cache: Arc<GroundCache>,
    /// The custom sprites, and the atlas that holds them.
    atlas: Option<(Vec<Arc<Art>>, Arc<Image>)>,
    /// The scenario's list, and a sorted copy.
    drawn_walls: [Arc<[Rect]>; 2],
    /// The world's trails, and a copy with canonical names.
    written_trails: TrailsSpec,
    trails: Arc<TrailsSpec>,
}

#[derive(Clone, Copy)]
struct Pose {
    id: Id,
    position: Point,
    facing: Point,
    /// The direction that it is turning to face.
    course: Point,
    /// Where the plant or carcass is that it is eating.
    meal: Option<Point>,
    size: f64,
    walk_phase: f64,
    /// The fullest that it has been seen.
    fullest: f64,
    hidden: f32,
}

impl SceneBuilder {
    pub fn new(options: ViewOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Call after every tick, whether or not it is shown.
    pub fn observe(&mut self, world: &Simulation) {
        let tick = world.tick();
        self.tracks.observe(world);
        self.follow_species(world);
        while self.particles.pop_back_if(|mark| mark.tick >= tick).is_some() {}
        while self.particles.pop_front_if(|mark| mark.tick + PARTICLE_TICKS < tick).is_some() {}
        self.particles.extend(world.events().iter().filter_map(|event| {
            let (kind, name, position) = match *event {
                Event::Born { ref species, at, .. } => (ParticleKind::Birth, species, at),
                Event::Died { ref species, at, cause: Cause::Killed, .. } => (ParticleKind::Kill, species, at),
                Event::Died { ref species, at, .. } => (ParticleKind::Death, species, at),
                _ => return None,
            };
            let all = &world.scenario().species;
            let species = all.binary_search_by(|species| species.name.as_str().cmp(name)).ok()?;
            let of = &all[species];
            (!of.is_plant() && of.has_life_cycle()).then_some(Particle {
                kind,
                tick,
                species,
                position,
                radius: of.numbers.radius,
            })
        }));
    }

    /// Drops the particles when a species is added or removed, since that renumbers the others.
    fn follow_species(&mut self, world: &Simulation) {
        let count = world.scenario().species.len();
        if std::mem::replace(&mut self.species_count, count) != count {
            self.particles.clear();
        }
    }

    /// The trails with canonical node names, cached until they change.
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
        self.follow_species(world);
        self.has_drawings |= !world.drawings().is_empty();
        let (scenario, trails) = (world.scenario(), self.trails(world));
        let elapsed = world.tick().abs_diff(std::mem::replace(&mut self.tick, world.tick())).min(1000) as i32;
        let (living, [plant_poses, animal_poses]) = (Vec::from_iter(world.animals()), &mut self.poses);
        let plants = actors(world, world.plants(), plant_poses, elapsed);
        let mut animals = actors(world, living.iter().copied(), animal_poses, elapsed);
        self.options.marked_line.into_iter().for_each(|line| descent::mark_members(&mut animals, world, line));
        let attributes = self.colour_map.attributes(&living, &scenario.species);
        let colour_legend = self.colour_map.apply(&mut animals, &living, world, self.options.colour_by.as_ref());
        let (strokes, labels) = drawings::sorted(if self.options.hides_drawings { &[] } else { world.drawings() });
        let remains = world.carcasses().map(remains).collect();
        let (body_size, fields) = (body_size(world), self.field_cache.maps(world, &self.options, elapsed));
        let map = |ground| GroundMap { ground, types: Arc::clone(&scenario.ground_types), body_size };
        Scene {
            tick: world.tick(),
            ground: world.shared_ground().cloned().map(map),
            drawn_walls: self.drawn_walls(world),
            ground_cache: Arc::clone(&self.ground_cache),
            atlas: self.atlas(world),
            flags: goals::flags(&living, &scenario.species),
            prints: self.tracks.0.iter().copied().collect(),
            terrain: world.shared_terrain(),
            body_size,
            plants,
            animals,
            relief: self.field_cache.relief(world, &fields, elapsed),
            fields,
            labels,
            attributes,
            colour_legend,
            cells: self.options.inspected.map_or_else(Vec::new, |at| cell_values(world, at)),
            has_drawings: self.has_drawings,
            has_links: world.link_count() > 0,
            links: if self.options.hides_links { Vec::new() } else { links::links(world) },
            strokes,
            has_map: scenario.spec.map.is_some(),
            sky: SkyLook::of(scenario.sky(world.tick())),
            dryness: 1.0 - world.weather().min(1.0),
            trails: trails
                .links
                .iter()
                .filter_map(|link| trails.ends(link).map(|[from, to]| Trail { from, to, one_way: link.one_way }))
                .collect(),
            skins: scenario.species.iter().map(Skin::of).collect(),
            remains,
            particles: self.particles.iter().copied().collect(),
        }
    }
}

/// The median radius of the animals, or of the plants if there are none.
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
    let fallback = scenario.spec.map.as_ref().map_or(5.0, |map| map.cell / 3.0);
    radii
        .get(radii.len().saturating_sub(1) / 2)
        .copied()
        .unwrap_or(fallback)
        .min(bounds.width().max(bounds.height()) / 20.0)
}

/// Also advances `poses` by `elapsed` ticks.
fn actors<'a>(
    world: &Simulation,
    organisms: impl Iterator<Item = Organism<'a>>,
    poses: &mut Vec<Pose>,
    elapsed: i32,
) -> Vec<Actor> {
    let mut earlier = std::mem::take(poses).into_iter().peekable();
    let actors = organisms.map(|organism| {
        let id = organism.id();
        while earlier.next_if(|pose| pose.id < id).is_some() {}
        let before = earlier.next_if(|pose| pose.id == id).unwrap_or_else(|| Pose::first(&organism));
        let pose = before.after(&organism, world, elapsed);
        poses.push(pose);
        actor(&organism, &world.scenario().species[organism.species_index()].numbers, pose, before.facing)
    });
    actors.collect()
}

impl Pose {
    fn first(organism: &Organism) -> Self {
        let (id, step) = (organism.id(), organism.velocity());
        let facing = if step == Point::ZERO { Point::from_angle(TAU * jitter(id.get(), 0)) } else { step.unit() };
        Self {
            id,
            position: organism.position(),
            facing,
            course: facing,
            meal: None,
            size: organism.radius(),
            walk_phase: 4.0 * jitter(id.get(), 1),
            fullest: if organism.is_adult() { USUAL_FULLNESS } else { 0.0 },
            hidden: organism.concealment() as f32,
        }
    }

    fn after(self, organism: &Organism, world: &Simulation, ticks: i32) -> Self {
        let (position, radius, hidden) = (organism.position(), organism.radius(), organism.concealment() as f32);
        // One that the world's script has moved has no velocity.
        let step = match organism.velocity() {
            Point::ZERO if ticks == 1 => position - world.terrain().topology().nearest_image(self.position, position),
            velocity => velocity,
        };
        let is_eating = organism.outcome() == Outcome::Ate;
        let meal = is_eating.then(|| self.meal.filter(|_| ticks <= 1).or_else(|| meal_of(organism, world))).flatten();
        // A small step in a crowd says less about where it is going than its waypoint does.
        let towards = |point: Point| (point - position).unit();
        let way = meal.map_or_else(|| step / radius + organism.waypoint().map_or(Point::ZERO, towards) * 0.1, towards);
        let course = if way.length() <= 0.01 {
            self.course
        } else if meal.is_some() || way.unit().dot(self.course) < -0.5 {
            // It is never drawn walking backwards.
            way.unit()
        } else {
            turned_towards(self.course, way.unit(), libm::exp(-way.length() * f64::from(ticks) / COURSE_RADII))
        };
        Self {
            id: self.id,
            position,
            facing: turned_towards(self.facing, course, TURN_LAG.powi(ticks)),
            course,
            meal,
            size: (radius + (self.size - radius) * GROWTH_LAG.powi(ticks)).min(radius),
            walk_phase: self.walk_phase + ((step.length() / radius).min(0.5) * f64::from(ticks)).min(1.0),
            fullest: self.fullest.max(organism.energy()),
            hidden: hidden + (self.hidden - hidden) * HIDING_LAG.powi(ticks),
        }
    }
}

/// The position of its target, or else of the nearest food. An animal that grazes a field has none within reach.
fn meal_of(animal: &Organism, world: &Simulation) -> Option<Point> {
    let meal = |senses: &Senses| {
        let food = senses.pursued().and_then(|id| senses.find(id)).or_else(|| senses.nearest(Filter::Food));
        food.filter(|food| senses.can_reach(food)).map(|food| food.position())
    };
    world.with_senses(animal.id(), meal).flatten()
}

/// Turns until only the share `lag` of the angle is left.
fn turned_towards(facing: Point, wanted: Point, lag: f64) -> Point {
    wanted.turned(Point::from_angle(lag * libm::atan2(wanted.cross(facing), wanted.dot(facing))))
}

fn actor(organism: &Organism, usual: &Numbers, pose: Pose, last_facing: Point) -> Actor {
    let uneaten = if pose.fullest > 0.0 { organism.energy() / pose.fullest } else { 1.0 };
    let speed = if usual.mutation > 0.0 && usual.speed > 0.0 { organism.speed() / usual.speed } else { 1.0 };
    Actor {
        stretch: speed.sqrt().clamp(0.72, 1.4),
        is_marked: false,
        id: pose.id,
        position: organism.position(),
        radius: organism.radius(),
        waypoint: organism.waypoint(),
        species: organism.species_index(),
        colour: organism.colour(),
        step: organism.velocity(),
        size: pose.size,
        facing: pose.facing,
        last_facing,
        walk_phase: pose.walk_phase,
        health: if organism.kind() == Kind::Plant { uneaten } else { organism.health() },
        outcome: organism.outcome(),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Behaviours, Intent, Scenario, Table, WorldAccess, WorldResult, WorldScript};

    #[test]
    fn an_animal_turns_to_face_what_it_eats() {
        let text = r#"{ "world": { "width": 99, "height": 99 }, "species": { "herb": { "kind": "plant", "radius": 6 },
            "vole": { "kind": "herbivore", "start_energy": 0.2, "bite": 0.1 } },
            "organisms": [{ "species": "vole", "at": [50, 50] }, { "species": "herb", "at": [41, 61.5] }] }"#;
        let mut world = Simulation::new(&Scenario::from_json(text).unwrap(), &Behaviours::new()).unwrap();
        let mut builder = SceneBuilder::default();
        let facings = (0..30).map(|_| {
            world.step();
            builder.scene(&world).animals[0].facing
        });
        assert!(facings.collect::<Vec<_>>()[29].dot(Point::new(-9.0, 11.5).unit()) > 0.99);
    }

    #[test]
    fn an_agent_faces_the_way_that_a_script_moves_it_even_across_an_edge() {
        struct Westwards;
        impl WorldScript for Westwards {
            fn step(&self, world: &mut WorldAccess) -> WorldResult {
                let at = Point::new(5.0 - world.tick() as f64, 5.0);
                Ok(world.move_organism(world.organisms()[0].id(), at).map(drop)?)
            }
        }
        let text = r#"{ "world": { "width": 9, "height": 9, "wrap": true }, "script": "west",
            "species": { "a": { "kind": "agent" } }, "organisms": [{ "species": "a", "at": [5, 5] }] }"#;
        let behaviours = Behaviours::new().with_world_script("west", Westwards);
        let mut world = Simulation::new(&Scenario::from_json(text).unwrap(), &behaviours).unwrap();
        let mut builder = SceneBuilder::default();
        let facings = (0..40).map(|_| {
            world.step();
            builder.scene(&world).animals[0].facing
        });
        assert!(facings.skip(20).all(|facing| facing.x < -0.99));
    }

    #[test]
    fn a_shuffle_to_the_side_hardly_turns_an_animal_but_a_walk_does() {
        let text = r#"{ "world": { "width": 99, "height": 99 }, "rules": { "life_cycle": false },
            "species": { "vole": { "kind": "herbivore", "radius": 6, "speed": 0.5, "behaviour": "turn" } },
            "organisms": [{ "species": "vole", "at": [10, 10] }] }"#;
        let facing_after = |aside: f64| {
            let turn = move |senses: &Senses, _: &mut Table| {
                Intent::new().move_to(Point::new(30.0, if senses.tick() < 50 { 10.0 } else { 10.0 + aside }))
            };
            let behaviours = Behaviours::new().with("turn", turn);
            let mut world = Simulation::new(&Scenario::from_json(text).unwrap(), &behaviours).unwrap();
            let mut builder = SceneBuilder::default();
            for _ in 0..120 {
                world.step();
                builder.scene(&world);
            }
            builder.scene(&world).animals[0].facing
        };
        assert!(facing_after(2.0).x > 0.85 && facing_after(24.0).y > 0.99);
    }
}
