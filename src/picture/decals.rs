//! Faint decals on each type of ground.

use std::f64::consts::{PI, TAU};

use super::draw_list::{DrawList, Rgb, SHADOW, UP, WHITE, mix, tint};
use super::jitter::{jitter, tiles};
use super::scene::Scene;
use super::sprites;
use crate::Point;
use crate::tooling::{Cover, NOISE, Sprite};

pub(super) const TREETOP_OPACITY: f64 = 0.6;
const GLINT_TICKS: f64 = 110.0;
const FLOWERS: [Rgb; 3] = [[255, 222, 96], [196, 168, 255], [255, 176, 196]];

pub(super) fn draw(list: &mut DrawList, scene: &Scene, time: f64) {
    let (body, bounds) = (scene.body_size, scene.terrain.bounds());
    let opacity = visibility(list, scene) * (1.0 - 0.8 * scene.sky.snow());
    if opacity <= 0.0 {
        return;
    }
    for (tile, seed) in tiles(list.view.padded(3.0 * body).clipped_to(bounds), 6.0 * body) {
        let at = tile.min + Point::new(jitter(seed, 0), jitter(seed, 1)) * tile.width();
        let cover = match &scene.ground {
            Some(map) => map.uniform_type_at(at, 1.2 * body).map(|kind| kind.cover),
            None => Some(Cover::Grass),
        };
        let Some(cover) = cover.filter(|_| bounds.padded(-body).covers(at)) else { continue };
        let (drawing, size, colour, strength) = match (cover, jitter(seed, 2)) {
            (Cover::Water | Cover::Shallows, _) => {
                glint(list, at, body, time / GLINT_TICKS + jitter(seed, 3), opacity);
                continue;
            }
            (Cover::Grass, _) if let Some(colour) = scene.ground.as_ref().and_then(|_| flowers_at(at / body)) => {
                flowers(list, at, body, seed, tint(colour, 0.8 * opacity));
                continue;
            }
            (Cover::Grass, ..0.03) => (sprites::DAISY, 0.32, WHITE, 0.55),
            (Cover::Grass, ..0.08) => (sprites::PEBBLES, 0.6, [170, 170, 140], 0.5),
            (Cover::Grass, ..0.55) => (sprites::TUFT, 0.9, [44, 78, 40], 0.33),
            (Cover::Grass, _) => (sprites::TUFT, 0.8, [160, 190, 105], 0.3),
            (Cover::Savanna, ..0.5) => (sprites::TUFT, 1.1, [100, 88, 40], 0.4),
            (Cover::Savanna, _) => (sprites::TUFT, 1.0, [214, 196, 120], 0.45),
            (Cover::Mud, ..0.6) => (sprites::TUFT, 1.2, [92, 112, 56], 0.8),
            (Cover::Sand | Cover::Dirt, ..0.22) => (sprites::PEBBLES, 0.55, [222, 206, 170], 0.6),
            (Cover::Rock, ..0.8) => (sprites::PEBBLES, 1.0, [190, 190, 180], 0.75),
            (Cover::Ash, ..0.4) => (sprites::TUFT, 0.9, [20, 18, 18], 0.6),
            (Cover::Snow, ..0.12) => (sprites::TUFT, 0.7, [120, 124, 110], 0.4),
            _ => continue,
        };
        list.sprite(drawing, at, UP, body * size * (0.7 + 0.5 * jitter(seed, 3)), tint(colour, strength * opacity));
    }
    woods(list, scene, false);
}

/// From 0 to 1, and lower from far off.
fn visibility(list: &DrawList, scene: &Scene) -> f64 {
    (list.pixels(scene.body_size) / 2.0 - 0.8).clamp(0.0, 1.0)
}

/// Wild flowers grow in drifts of one colour. `at` is in bodies' radii.
fn flowers_at(at: Point) -> Option<Rgb> {
    let hue = NOISE.at(at / 50.0 + Point::new(7.5, 3.5));
    (NOISE.at(at / 17.0) > 0.42).then(|| FLOWERS[usize::from(hue > -0.2) + usize::from(hue > 0.3)])
}

fn flowers(list: &mut DrawList, at: Point, body: f64, seed: u64, tint: [u8; 4]) {
    for flower in 0..6 {
        let [x, y, size] = [0, 1, 2].map(|draw| jitter(seed, 10 + 3 * flower + draw));
        list.sprite(
            sprites::DAISY,
            at + Point::new(x - 0.5, y - 0.5) * (2.4 * body),
            UP,
            body * (0.26 + 0.16 * size),
            tint,
        );
    }
}

/// A wavelet that drifts, brightens and fades, once for each whole number of `age`.
fn glint(list: &mut DrawList, at: Point, body: f64, age: f64, opacity: f64) {
    let age = age.rem_euclid(1.0);
    let (at, light) = (at + Point::new(1.4, 0.3) * (body * (age - 0.5)), libm::sin(PI * age));
    for (offset, length) in [(Point::ZERO, 1.3), (Point::new(0.7, 0.5), 0.75)] {
        let half = Point::new(length * body * (0.6 + 0.4 * light), (0.13 * body).max(list.units(0.9)));
        list.stretched(
            sprites::GLOW,
            at + offset * body,
            UP,
            half,
            tint([220, 240, 250], 0.42 * light * light * opacity),
        );
    }
}

/// Crowns are drawn on the ground, and again over the animals, which then show faintly through them.
pub(super) fn woods(list: &mut DrawList, scene: &Scene, is_over_animals: bool) {
    let opacity = (2.5 * visibility(list, scene)).min(1.0);
    let (body, bounds) = (scene.body_size, scene.terrain.bounds());
    let Some(map) = scene.ground.as_ref().filter(|_| opacity > 0.0) else { return };
    let crowns = tiles(list.view.padded(6.0 * body).clipped_to(bounds), 5.4 * body).filter_map(|(tile, seed)| {
        let at = tile.min + Point::new(jitter(seed, 4), jitter(seed, 5)) * (0.85 * tile.width());
        let half = body * (2.8 + 1.6 * jitter(seed, 6));
        let kind = map.uniform_type_at(at, 0.3 * half).filter(|kind| kind.cover == Cover::Forest)?;
        bounds.padded(-0.8 * half).covers(at).then_some((at, half, kind.colour, seed))
    });
    for (at, half, colour, seed) in crowns.collect::<Vec<_>>() {
        let colour = mix(
            colour,
            if jitter(seed, 9) < 0.3 { [168, 186, 84] } else { [104, 176, 96] },
            0.3 + 0.35 * jitter(seed, 7),
        );
        let colour = mix(scene.sky.foliage(colour), WHITE, 0.45 * scene.sky.snow());
        let (colour, opacity) = if is_over_animals {
            (scene.sky.darkened(colour), TREETOP_OPACITY * opacity)
        } else {
            list.sprite(sprites::GLOW, at + Point::new(0.18, 0.3) * half, UP, 1.25 * half, tint(SHADOW, 0.5 * opacity));
            (colour, opacity)
        };
        list.sprite(
            sprites::base(Sprite::Tree, 0),
            at,
            Point::from_angle(TAU * jitter(seed, 8)),
            half,
            tint(colour, opacity),
        );
    }
}
