//! The links between organisms, as lines that follow their ends.

use std::collections::BTreeSet;

use super::draw_list::{DrawList, Rgb, tint};
use super::drawings;
use super::scene::{Actor, Link, Scene};
use crate::Simulation;

/// If there are more links than this, a sample is drawn.
const MAX_DRAWN: usize = 50_000;
/// For the links' names in alphabetical order, after those with no name.
const COLOURS: [Rgb; 5] = [[245, 240, 224], [255, 200, 80], [112, 208, 255], [240, 140, 200], [150, 230, 140]];

pub(super) fn links(world: &Simulation) -> Vec<Link> {
    let all = Vec::from_iter(world.links().step_by(1 + world.link_count() / MAX_DRAWN));
    let names = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|(.., name)| name)));
    let colour = |name| COLOURS[names.binary_search(&name).unwrap_or(0) % COLOURS.len()];
    all.iter().map(|(one, other, name)| Link { ends: [*one, *other], colour: colour(name) }).collect()
}

pub(super) fn draw(list: &mut DrawList, scene: &Scene, progress: f64) {
    let (topology, width) = (scene.terrain.topology(), 0.7 * drawings::stroke_width(list, scene.body_size));
    // The more there are, the fainter, so that the organisms still show.
    let opacity = (20.0 / (scene.links.len() as f64).sqrt()).clamp(0.2, 0.8);
    let place = |actor: &Actor| topology.wrap(actor.shown_at(progress));
    for Link { ends, colour } in &scene.links {
        if let [Some(from), Some(to)] = ends.map(|id| scene.actor(id).map(place)) {
            drawings::line(list, from, topology.nearest_image(to, from), width, tint(*colour, opacity));
        }
    }
}
