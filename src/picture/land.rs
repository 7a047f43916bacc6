use super::draw_list::{DrawList, Rgb, SHADOW, UP, WHITE, mix, tint};
use super::jitter::{jitter, tiles};
use super::scene::Scene;
use super::{decals, sprites, tracks};
use crate::{Point, Rect};

const GRASS: Rgb = [82, 110, 65];
const EARTH: Rgb = [118, 84, 62];
/// The grass's mottling shows through.
const EARTH_OPACITY: f64 = 0.7;
const DIRT: Rgb = [176, 154, 104];
const STONE: Rgb = [172, 164, 148];
const STONE_EDGE: Rgb = [56, 55, 52];
/// An obstacle this many times longer than wide looks built.
const WALL_ASPECT: f64 = 3.2;

pub(super) fn ground(list: &mut DrawList, scene: &Scene, time: f64) {
    let bounds = scene.terrain.bounds();
    let side = bounds.width().max(bounds.height());
    if scene.ground.is_none() && scene.relief.is_none() {
        list.patch(sprites::GROUND, Rect::new(0.0, 0.0, side, side), bounds, tint(WHITE, 1.0));
    }
    if scene.dryness > 0.0 {
        list.fill(bounds, tint(DIRT, 0.5 * scene.dryness));
    }
    if scene.is_bare_earth() {
        list.fill(bounds, tint(EARTH, EARTH_OPACITY));
    }
    scene.sky.cover_ground(list, bounds, scene.ground.as_ref(), scene.body_size);
    if !scene.is_bare_earth() && scene.relief.is_none() {
        decals::draw(list, scene, time);
    }
    tracks::draw(list, &scene.prints, time);
}

pub(super) fn ground_colour(scene: &Scene) -> Rgb {
    match &scene.ground {
        Some(map) => map.type_at(scene.terrain.bounds().centre()).colour,
        None if scene.is_bare_earth() => mix(GRASS, EARTH, EARTH_OPACITY),
        None => GRASS,
    }
}

pub(super) fn features(list: &mut DrawList, scene: &Scene) {
    trails(list, scene);

    let bounds = scene.terrain.bounds();
    let obstacles = scene.terrain.obstacles_in(list.view.padded(scene.body_size));
    let is_wall = |rect: &Rect| {
        let (short, long) = (rect.width().min(rect.height()), rect.width().max(rect.height()));
        scene.has_map
            || scene.drawn_walls.binary_search_by(|wall| wall.order(*rect)).is_ok()
            || long > WALL_ASPECT * short
    };
    let (built, rocks): (Vec<Rect>, Vec<Rect>) = obstacles.into_iter().partition(is_wall);
    walls(list, &built, bounds, scene.body_size);
    rocks
        .into_iter()
        .map(|rect| rect.clipped_to(bounds))
        .filter(|rect| rect.area() > 0.0)
        .for_each(|rect| rock(list, rect));
}

fn trails(list: &mut DrawList, scene: &Scene) {
    let width = (1.8 * scene.body_size).max(list.units(2.0));
    for trail in &scene.trails {
        list.line(trail.from, trail.to, width, tint(DIRT, 0.6));
    }
    for trail in &scene.trails {
        for end in [trail.from, trail.to] {
            list.sprite(sprites::DISC, end, UP, 1.3 * width, tint(DIRT, 1.0));
        }
        if trail.one_way {
            list.sprite(
                sprites::CHEVRON,
                (trail.from + trail.to) / 2.0,
                (trail.to - trail.from).unit(),
                width,
                tint(STONE_EDGE, 0.8),
            );
        }
    }
}

/// Each pass covers all the walls, so that those that touch read as one.
fn walls(list: &mut DrawList, walls: &[Rect], bounds: Rect, body_size: f64) {
    let near = list.pixels(body_size) > 1.0;
    let rim = (0.12 * body_size).max(list.units(if near { 1.0 } else { 0.5 }));
    let drop = Point::new(0.35, 0.6) * body_size;
    let mut pass = |colour, shape: &dyn Fn(Rect) -> Rect| {
        walls.iter().for_each(|&wall| list.fill(shape(wall).clipped_to(bounds), colour))
    };
    if near {
        pass(tint(SHADOW, 0.3), &|wall| Rect { min: wall.min + drop, max: wall.max + drop });
    }
    pass(tint(STONE_EDGE, 1.0), &|wall| wall.padded(rim));
    pass(tint(STONE, 1.0), &|wall| wall);

    let course = 8.0 * body_size;
    if list.pixels(course) > 14.0 {
        for &wall in walls {
            let shown = wall.clipped_to(list.view).clipped_to(bounds);
            tiles(shown, course).for_each(|(tile, _)| list.patch(sprites::MASONRY, tile, shown, tint(WHITE, 1.0)));
        }
    }
}

/// A long rock is a row of boulders, so that none looks stretched.
fn rock(list: &mut DrawList, rect: Rect) {
    let count = |side: f64, other: f64| (side / other / 1.25).round().clamp(1.0, WALL_ASPECT.floor());
    let (across, down) = (count(rect.width(), rect.height()), count(rect.height(), rect.width()));
    let size = Point::new(rect.width() / across, rect.height() / down);
    let stride = if across > 1.0 { Point::new(size.x, 0.0) } else { Point::new(0.0, size.y) };
    let boulders = (0..(across * down) as u64).map(|index| {
        let variant = (jitter(rect.min.x.to_bits() ^ rect.max.y.to_bits(), 0) * 4.0) as u64 + index;
        (sprites::boulder(variant), rect.min + size / 2.0 + stride * index as f64)
    });
    // The drawing has a margin, and neighbours overlap a little.
    let half = size * 0.535 + stride * if across * down > 1.0 { 0.02 } else { 0.0 };
    let drop = Point::new(0.05, 0.09) * size.x.min(size.y);
    boulders.clone().for_each(|(drawing, centre)| list.stretched(drawing, centre + drop, UP, half, tint(SHADOW, 0.33)));
    boulders.for_each(|(drawing, centre)| list.stretched(drawing, centre, UP, half, tint(WHITE, 1.0)));
}
