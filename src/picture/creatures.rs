//! What lives and dies: plants, animals, carcasses, and the marks of births and deaths.

use std::f64::consts::TAU;

use super::draw_list::{DrawList, Rgb, SHADOW, UP, WHITE, mix, tint};
use super::scatter::scatter;
use super::scene::{Act, FLOURISH_TICKS, Figure, Flourish, FlourishKind, Look, Remains, Scene};
use super::sprites;
use crate::Point;

/// A body whose radius is fewer pixels than this is drawn as a dot.
const DOT_BELOW: f64 = 1.1;
const MAX_DOTS: f64 = 150_000.0;
/// Half a drawing's side over the body's radius. Tails, ears and leaves reach past the solid square.
const ANIMAL_REACH: f64 = 1.6;
const PLANT_REACH: f64 = 1.3;
/// How clear the best camouflage makes a drawing.
const MAX_HIDDEN: f64 = 0.82;
const RIPPLE_TICKS: f64 = 42.0;
const BLOOD: Rgb = [214, 58, 48];
const SIGNALS: [Rgb; 4] = [[255, 214, 92], [112, 208, 255], [226, 160, 255], [255, 122, 105]];
const PINK: Rgb = [255, 140, 170];
/// The colours of marks, which may be missing from any one picture.
pub(super) const MARK_COLOURS: [Rgb; 5] = [BLOOD, PINK, SIGNALS[0], SIGNALS[1], WHITE];

/// `progress` is how far the last tick has been shown, from 0 to 1.
pub(super) fn draw(list: &mut DrawList, scene: &Scene, progress: f64) {
    let time = scene.tick as f64 - 1.0 + progress;
    let look = |species: usize| &scene.looks[species];
    scene.remains.iter().for_each(|dead| remains(list, dead, look(dead.species)));
    let (plants, animals) = (Crowd::of(&scene.plants, list, scene), Crowd::of(&scene.animals, list, scene));
    plants.shown().for_each(|figure| plant(list, figure, look(figure.species), plants.dot));
    animals.shown().for_each(|figure| animal(list, figure, scene, animals.dot, progress, time));
    scene.flourishes.iter().for_each(|mark| flourish(list, mark, look(mark.species), time));
}

/// Plants or animals, and how to keep them legible when far out.
struct Crowd<'a> {
    figures: &'a [Figure],
    /// The side of a dot in pixels: the more there are, the finer.
    dot: f64,
    /// Where there are several to a pixel, one in this many is drawn.
    thinning: u64,
}

impl<'a> Crowd<'a> {
    fn of(figures: &'a [Figure], list: &DrawList, scene: &Scene) -> Self {
        let (world, count) = (scene.terrain.bounds(), figures.len() as f64);
        let spacing = list.pixels((world.area() / count).sqrt());
        let in_view = count * list.view.clipped_to(world).area() / world.area();
        let are_dots = list.pixels(scene.body_size) < DOT_BELOW;
        Self {
            figures,
            dot: (0.3 * spacing).clamp(1.0, 3.0),
            thinning: if are_dots { 1 + (in_view / MAX_DOTS) as u64 } else { 1 },
        }
    }

    fn shown(&self) -> impl Iterator<Item = &'a Figure> {
        self.figures.iter().filter(|figure| figure.id.get().is_multiple_of(self.thinning))
    }
}

/// Bodies are drawn larger than life as they near the size at which shapes are lost.
fn enlarged(list: &DrawList, radius: f64, max: f64) -> f64 {
    radius * (1.0 + max * (1.0 - list.pixels(radius) / 10.0).max(0.0))
}

/// Half the side of an animal's drawing.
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

fn as_drawn(look: &Look, facing: Point) -> Point {
    if sprites::is_upright(look.sprite) && look.art.is_none() { UP } else { facing }
}

fn shadow(list: &mut DrawList, at: Point, facing: Point, half: Point, opacity: f64) {
    if list.pixels(half.y) > 4.0 {
        list.stretched(sprites::GLOW, at + Point::new(0.1, 0.2) * half.y, facing, half, tint(SHADOW, 0.42 * opacity));
    }
}

fn plant(list: &mut DrawList, figure: &Figure, look: &Look, dot: f64) {
    let at = figure.position;
    if !list.sees(at, 3.0 * figure.radius)
        || drawn_as_dot(list, at, figure.size, mix(figure.colour, SHADOW, 0.25), 0.8 * dot)
    {
        return;
    }
    let half = enlarged(list, figure.size, 0.35) * PLANT_REACH;
    let facing =
        if look.art.is_some() { UP } else { as_drawn(look, Point::from_angle(TAU * scatter(figure.id.get(), 0))) };
    let bites = usize::from(figure.wholeness < 0.8) + usize::from(figure.wholeness < 0.4);
    let colour = mix(
        mix(figure.colour, SHADOW, 0.16 * scatter(figure.id.get(), 1)),
        [176, 160, 84],
        0.35 * (1.0 - figure.wholeness),
    );
    shadow(list, at, facing, Point::new(half, half), 1.0);
    let (coat, colour) = look.coat(bites, colour);
    list.sprite(coat, at, facing, half, tint(colour, 1.0));
    if let Some(details) = look.details().filter(|_| bites < 2 && list.pixels(half) > 6.0) {
        list.sprite(details, at, facing, half, tint(WHITE, 1.0));
    }
}

fn animal(list: &mut DrawList, figure: &Figure, scene: &Scene, dot: f64, progress: f64, time: f64) {
    let (at, look) = (figure.shown_at(progress), &scene.looks[figure.species]);
    if !list.sees(at, 6.0 * figure.radius)
        || drawn_as_dot(list, at, figure.size, figure.colour, if look.hunts { dot + 1.0 } else { dot })
    {
        return;
    }
    let half = animal_half(list, figure.size);
    let facing = as_drawn(look, (figure.faced * (1.0 - progress) + figure.facing * progress).unit());
    let beat = libm::sin(0.9 * time + TAU * scatter(figure.id.get(), 0));
    let lunge = match figure.act {
        Act::Eating => 0.08 * beat,
        Act::Attacking => 0.15 + 0.15 * beat,
        Act::Other => 0.0,
    };
    let body = at + facing * (lunge * half);
    let pose = if figure.is_walking() { [0, 1, 0, 2][figure.paces as usize % 4] } else { 0 };

    if let Some(signal) = figure.signal {
        let spread = (time / 14.0).rem_euclid(1.0);
        list.sprite(
            sprites::RING,
            at,
            UP,
            half * (1.0 + 0.7 * spread),
            tint(SIGNALS[signal % SIGNALS.len()], 0.9 - 0.7 * spread),
        );
    }
    let opacity = 1.0 - MAX_HIDDEN * f64::from(figure.hidden * figure.hidden);
    if !sprites::flies(look.sprite) && scene.ground.as_ref().is_some_and(|map| map.type_at(at).cover.is_wet()) {
        ripples(list, figure, at, half, time);
    } else {
        shadow(list, body, facing, Point::new(0.62 * half, half), opacity * opacity);
    }
    let (coat, colour) = look.coat(pose, if figure.hurt { mix(figure.colour, BLOOD, 0.6) } else { figure.colour });
    list.sprite(coat, body, facing, half, tint(colour, opacity));
    look.details().into_iter().for_each(|details| list.sprite(details, body, facing, half, tint(WHITE, opacity)));

    let mouth = at + facing * half;
    match figure.act {
        Act::Eating => crumbs(list, mouth, half, if look.hunts { BLOOD } else { [190, 235, 120] }, time),
        Act::Attacking => list.sprite(
            sprites::BLOW,
            mouth,
            Point::from_angle(time),
            half * (0.42 + 0.1 * beat),
            tint([255, 236, 150], 1.0),
        ),
        Act::Other => {}
    }
    if figure.wholeness < 0.8 && list.pixels(half) > 12.0 {
        let (left, across) = (at + Point::new(-0.6, -1.15) * half, Point::new(1.2 * half, 0.0));
        list.line(left, left + across, 0.13 * half, tint(SHADOW, 0.7));
        list.line(left, left + across * figure.wholeness.max(0.05), 0.13 * half, tint(BLOOD, 1.0));
    }
}

/// Rings that spread from where it was a moment ago, and so make a wake.
fn ripples(list: &mut DrawList, figure: &Figure, at: Point, half: f64, time: f64) {
    for ring in 0..3 {
        let age = (time / RIPPLE_TICKS + scatter(figure.id.get(), 2) + f64::from(ring) / 3.0).rem_euclid(1.0);
        let centre = at.towards(at - figure.step * (RIPPLE_TICKS * age), 1.5 * half * age);
        list.sprite(sprites::RING, centre, UP, half * (0.6 + 0.9 * age), tint([226, 242, 250], 0.42 * (1.0 - age)));
    }
}

fn crumbs(list: &mut DrawList, mouth: Point, half: f64, colour: Rgb, time: f64) {
    for crumb in 0..3_u32 {
        let flight = time / 9.0 + f64::from(crumb) / 3.0 + 1.0;
        let way = Point::from_angle(TAU * scatter(flight as u64, crumb.into()));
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
fn remains(list: &mut DrawList, dead: &Remains, look: &Look) {
    if list.pixels(dead.radius) >= DOT_BELOW {
        let half = animal_half(list, dead.radius);
        let facing = Point::from_angle(TAU * scatter(dead.id.get(), 0));
        list.sprite(sprites::GLOW, dead.position, UP, 0.9 * half, tint([84, 40, 30], 0.55 * dead.left));
        list.sprite(sprites::BONES, dead.position, facing, 0.75 * half, tint(WHITE, (2.5 * dead.left).min(0.8)));
        let (coat, colour) = look.coat(1, mix(look.colour, [90, 80, 76], 0.65));
        list.sprite(coat, dead.position, facing, half, tint(colour, 3.0 * dead.left - 2.1));
    }
}

fn flourish(list: &mut DrawList, mark: &Flourish, look: &Look, time: f64) {
    if list.pixels(mark.radius) < DOT_BELOW {
        return;
    }
    let age = ((time + 1.0 - mark.tick as f64) / FLOURISH_TICKS as f64).clamp(0.0, 1.0);
    let half = animal_half(list, mark.radius);
    let colour = match mark.kind {
        FlourishKind::Birth => mix(look.colour, WHITE, 0.6),
        FlourishKind::Kill => BLOOD,
        FlourishKind::Death => [200, 204, 200],
    };
    list.sprite(
        sprites::RING,
        mark.position,
        UP,
        half * (0.5 + 1.3 * age.sqrt()),
        tint(colour, 0.8 * (1.0 - age).powi(2)),
    );
    if mark.kind == FlourishKind::Birth {
        list.sprite(
            sprites::HEART,
            mark.position + UP * (half * (0.7 + 1.2 * age)),
            UP,
            0.45 * half,
            tint(PINK, 2.5 * (1.0 - age)),
        );
    }
}
