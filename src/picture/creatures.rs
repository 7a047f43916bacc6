//! Draws plants, animals, carcasses and particles.

use std::f64::consts::TAU;

use super::draw_list::{DrawList, Rgb, SHADOW, UP, WHITE, mix, tint};
use super::jitter::jitter;
use super::scene::{Actor, PARTICLE_TICKS, Particle, ParticleKind, Remains, Scene, Skin};
use super::{decals, sprites};
use crate::tooling::Sprite;
use crate::{Outcome, Point, Rect};

/// A body whose radius is fewer pixels than this is drawn as a dot.
const DOT_BELOW: f64 = 1.1;
const MAX_DOTS: f64 = 150_000.0;
/// A sprite's half-size over the body's radius. Tails, ears and leaves overhang the body.
const ANIMAL_REACH: f64 = 1.6;
const PLANT_REACH: f64 = 1.3;
/// The transparency at full camouflage.
const MAX_HIDDEN: f64 = 0.82;
const RIPPLE_TICKS: f64 = 42.0;
const BLOOD: Rgb = [214, 58, 48];
const SIGNALS: [Rgb; 4] = [[255, 214, 92], [112, 208, 255], [226, 160, 255], [255, 122, 105]];
const PINK: Rgb = [255, 140, 170];
/// Colours that a GIF's palette needs even if its first frame lacks them.
pub(super) const MARK_COLOURS: [Rgb; 5] = [BLOOD, PINK, SIGNALS[0], SIGNALS[1], WHITE];

/// Carcasses and plants.
pub(super) fn draw_still(list: &mut DrawList, scene: &Scene) {
    scene.remains.iter().for_each(|dead| remains(list, dead, &scene.skins[dead.species]));
    let plants = LevelOfDetail::of(&scene.plants, list, scene);
    plants.shown().for_each(|actor| plant(list, actor, scene, plants.dot));
}

/// Animals, and the treetops and particles over them. `progress` interpolates the last tick, from 0 to 1.
pub(super) fn draw_moving(list: &mut DrawList, scene: &Scene, progress: f64) {
    let (time, animals) = (scene.tick as f64 - 1.0 + progress, LevelOfDetail::of(&scene.animals, list, scene));
    animals.shown().for_each(|actor| animal(list, actor, scene, animals.dot, progress, time));
    let is_a_tree = |plant: &&Actor| matches!(scene.skins[plant.species], Skin { sprite: Sprite::Tree, art: None, .. });
    for tree in scene.plants.iter().filter(is_a_tree) {
        if list.pixels(tree.size) >= DOT_BELOW {
            let (base, facing, half, colour) = foliage(list, tree, scene);
            list.sprite(base, tree.position, facing, half, tint(scene.sky.darkened(colour), decals::TREETOP_OPACITY));
        }
    }
    scene.particles.iter().for_each(|mark| particle(list, mark, &scene.skins[mark.species], time));
}

/// Keeps plants or animals legible when zoomed out.
struct LevelOfDetail<'a> {
    actors: &'a [Actor],
    /// The side of a dot in pixels: the more there are, the finer.
    dot: f64,
    /// Where there are several to a pixel, one in this many is drawn.
    thinning: u64,
}

impl<'a> LevelOfDetail<'a> {
    fn of(actors: &'a [Actor], list: &DrawList, scene: &Scene) -> Self {
        let (world, count) = (scene.terrain.bounds(), actors.len() as f64);
        let spacing = list.pixels((world.area() / count).sqrt());
        let in_view = count * list.view.clipped_to(world).area() / world.area();
        let are_dots = list.pixels(scene.body_size) < DOT_BELOW;
        Self {
            actors,
            dot: (0.3 * spacing).clamp(1.0, 3.0),
            thinning: if are_dots { 1 + (in_view / MAX_DOTS) as u64 } else { 1 },
        }
    }

    fn shown(&self) -> impl Iterator<Item = &'a Actor> {
        self.actors.iter().filter(|actor| actor.id.get().is_multiple_of(self.thinning))
    }
}

/// Exaggerates bodies that are nearly too small to recognise.
fn enlarged(list: &DrawList, radius: f64, max: f64) -> f64 {
    radius * (1.0 + max * (1.0 - list.pixels(radius) / 10.0).max(0.0))
}

fn animal_half(list: &DrawList, radius: f64) -> f64 {
    enlarged(list, radius, 0.8) * ANIMAL_REACH
}

/// Draws a body too small for its sprite as a square at least `min` pixels wide.
fn drawn_as_dot(list: &mut DrawList, at: Point, radius: f64, colour: Rgb, min: f64) -> bool {
    let is_small = list.pixels(radius) < DOT_BELOW;
    if is_small {
        list.sprite(sprites::SOLID, at, UP, (1.2 * radius).max(list.units(min / 2.0)), tint(colour, 1.0));
    }
    is_small
}

fn as_drawn(skin: &Skin, facing: Point) -> Point {
    if sprites::is_upright(skin.sprite) && skin.art.is_none() { UP } else { facing }
}

fn shadow(list: &mut DrawList, at: Point, facing: Point, half: Point, opacity: f64) {
    if list.pixels(half.y) > 4.0 {
        list.stretched(sprites::GLOW, at + Point::new(0.1, 0.2) * half.y, facing, half, tint(SHADOW, 0.42 * opacity));
    }
}

fn plant(list: &mut DrawList, actor: &Actor, scene: &Scene, dot: f64) {
    let at = actor.position;
    if !list.sees(at, 3.0 * actor.radius)
        || drawn_as_dot(list, at, actor.size, mix(actor.colour, SHADOW, 0.25), 0.8 * dot)
    {
        return;
    }
    let (base, facing, half, colour) = foliage(list, actor, scene);
    shadow(list, at, facing, Point::new(half, half), 1.0);
    list.sprite(base, at, facing, half, tint(colour, 1.0));
    if let Some(details) = scene.skins[actor.species].details().filter(|_| bites(actor) < 2 && list.pixels(half) > 6.0)
    {
        list.sprite(details, at, facing, half, tint(WHITE, 1.0));
    }
}

fn bites(plant: &Actor) -> usize {
    usize::from(plant.health < 0.8) + usize::from(plant.health < 0.4)
}

/// A plant's drawing, the way that it faces, half its side, and its tint.
fn foliage(list: &DrawList, actor: &Actor, scene: &Scene) -> (Rect, Point, f64, Rgb) {
    let skin = &scene.skins[actor.species];
    let facing =
        if skin.art.is_some() { UP } else { as_drawn(skin, Point::from_angle(TAU * jitter(actor.id.get(), 0))) };
    let colour =
        mix(mix(actor.colour, SHADOW, 0.16 * jitter(actor.id.get(), 1)), [176, 160, 84], 0.35 * (1.0 - actor.health));
    let (base, colour) = skin.base(bites(actor), scene.sky.foliage(colour));
    (base, facing, enlarged(list, actor.size, 0.35) * PLANT_REACH, colour)
}

fn animal(list: &mut DrawList, actor: &Actor, scene: &Scene, dot: f64, progress: f64, time: f64) {
    let (at, skin) = (actor.shown_at(progress), &scene.skins[actor.species]);
    if actor.is_marked {
        list.sprite(
            sprites::RING,
            at,
            UP,
            (1.3 * animal_half(list, actor.size)).max(list.units(5.0)),
            tint(SIGNALS[0], 1.0),
        );
    }
    if !list.sees(at, 6.0 * actor.radius)
        || drawn_as_dot(list, at, actor.size, actor.colour, if skin.hunts { dot + 1.0 } else { dot })
    {
        return;
    }
    let half = animal_half(list, actor.size);
    let facing = as_drawn(skin, (actor.last_facing * (1.0 - progress) + actor.facing * progress).unit());
    let beat = libm::sin(0.9 * time + TAU * jitter(actor.id.get(), 0));
    let lunge = match actor.outcome {
        Outcome::Ate => 0.08 * beat,
        Outcome::Attacked => 0.15 + 0.15 * beat,
        _ => 0.0,
    };
    let body = at + facing * (lunge * half);
    let pose = if actor.is_walking() { [0, 1, 0, 2][actor.walk_phase as usize % 4] } else { 0 };

    if let Some(signal) = actor.signal {
        let spread = (time / 14.0).rem_euclid(1.0);
        list.sprite(
            sprites::RING,
            at,
            UP,
            half * (1.0 + 0.7 * spread),
            tint(SIGNALS[signal % SIGNALS.len()], 0.9 - 0.7 * spread),
        );
    }
    let opacity = 1.0 - MAX_HIDDEN * f64::from(actor.hidden * actor.hidden);
    if !sprites::flies(skin.sprite) && scene.ground.as_ref().is_some_and(|map| map.type_at(at).cover.is_wet()) {
        ripples(list, actor, at, half, time);
    } else {
        shadow(list, body, facing, Point::new(0.62 * half, half), opacity * opacity);
    }
    let (base, colour) = skin.base(pose, if actor.hurt { mix(actor.colour, BLOOD, 0.6) } else { actor.colour });
    let build = Point::new(half / actor.stretch, half * actor.stretch);
    list.stretched(base, body, facing, build, tint(colour, opacity));
    skin.details().into_iter().for_each(|details| list.stretched(details, body, facing, build, tint(WHITE, opacity)));

    let mouth = at + facing * half;
    match actor.outcome {
        Outcome::Ate => crumbs(list, mouth, half, if skin.hunts { BLOOD } else { [190, 235, 120] }, time),
        Outcome::Attacked => list.sprite(
            sprites::BLOW,
            mouth,
            Point::from_angle(time),
            half * (0.42 + 0.1 * beat),
            tint([255, 236, 150], 1.0),
        ),
        _ => {}
    }
    if actor.health < 0.8 && list.pixels(half) > 12.0 {
        let (left, across) = (at + Point::new(-0.6, -1.15) * half, Point::new(1.2 * half, 0.0));
        list.line(left, left + across, 0.13 * half, tint(SHADOW, 0.7));
        list.line(left, left + across * actor.health.max(0.05), 0.13 * half, tint(BLOOD, 1.0));
    }
}

/// Rings that spread from where it was a moment ago, and so make a wake.
fn ripples(list: &mut DrawList, actor: &Actor, at: Point, half: f64, time: f64) {
    for ring in 0..3 {
        let age = (time / RIPPLE_TICKS + jitter(actor.id.get(), 2) + f64::from(ring) / 3.0).rem_euclid(1.0);
        let centre = at.towards(at - actor.step * (RIPPLE_TICKS * age), 1.5 * half * age);
        list.sprite(sprites::RING, centre, UP, half * (0.6 + 0.9 * age), tint([226, 242, 250], 0.42 * (1.0 - age)));
    }
}

fn crumbs(list: &mut DrawList, mouth: Point, half: f64, colour: Rgb, time: f64) {
    for crumb in 0..3_u32 {
        let flight = time / 9.0 + f64::from(crumb) / 3.0 + 1.0;
        let way = Point::from_angle(TAU * jitter(flight as u64, crumb.into()));
        list.sprite(
            sprites::DISC,
            mouth + way * (0.6 * half * flight.fract()),
            UP,
            0.11 * half,
            tint(colour, 1.5 - 1.5 * flight.fract()),
        );
    }
}

/// The body greys and fades, and the bones beneath it last longer.
fn remains(list: &mut DrawList, dead: &Remains, skin: &Skin) {
    if list.pixels(dead.radius) >= DOT_BELOW {
        let half = animal_half(list, dead.radius);
        let facing = Point::from_angle(TAU * jitter(dead.id.get(), 0));
        list.sprite(sprites::GLOW, dead.position, UP, 0.9 * half, tint([84, 40, 30], 0.55 * dead.left));
        list.sprite(sprites::BONES, dead.position, facing, 0.75 * half, tint(WHITE, (2.5 * dead.left).min(0.8)));
        let (base, colour) = skin.base(1, mix(skin.colour, [90, 80, 76], 0.65));
        list.sprite(base, dead.position, facing, half, tint(colour, 3.0 * dead.left - 2.1));
    }
}

fn particle(list: &mut DrawList, mark: &Particle, skin: &Skin, time: f64) {
    if list.pixels(mark.radius) < DOT_BELOW {
        return;
    }
    let age = ((time + 1.0 - mark.tick as f64) / PARTICLE_TICKS as f64).clamp(0.0, 1.0);
    let half = animal_half(list, mark.radius);
    let colour = match mark.kind {
        ParticleKind::Birth => mix(skin.colour, WHITE, 0.6),
        ParticleKind::Kill => BLOOD,
        ParticleKind::Death => [200, 204, 200],
    };
    list.sprite(
        sprites::RING,
        mark.position,
        UP,
        half * (0.5 + 1.3 * age.sqrt()),
        tint(colour, 0.8 * (1.0 - age).powi(2)),
    );
    if mark.kind == ParticleKind::Birth {
        list.sprite(
            sprites::HEART,
            mark.position + UP * (half * (0.7 + 1.2 * age)),
            UP,
            0.45 * half,
            tint(PINK, 2.5 * (1.0 - age)),
        );
    }
}
