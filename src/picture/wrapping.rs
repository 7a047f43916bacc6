//! Drawing a world that wraps, so that a body slides off one side and on at the other.

use super::draw_list::{BACKDROP, DrawList};
use crate::{Point, Terrain};

/// Calls `draw` once for the world, and if that wraps, once for each copy of it that lies alongside.
pub(super) fn draw_images(list: &mut DrawList, terrain: &Terrain, draw: impl Fn(&mut DrawList)) {
    if !terrain.wraps() {
        return draw(list);
    }
    let (centre, view, world) = (list.camera.centre, list.view, terrain.bounds());
    for [across, down] in [-1.0, 0.0, 1.0].into_iter().flat_map(|down| [-1.0, 0.0, 1.0].map(|across| [across, down])) {
        let shift = Point::new(across * world.width(), down * world.height());
        (list.camera.centre, list.view) = (centre + shift, view.clipped_to(world).shifted(shift));
        draw(list);
    }
    (list.camera.centre, list.view) = (centre, view);
}

/// Covers what has been drawn beyond the edges of a world that wraps.
pub(super) fn trim(list: &mut DrawList, terrain: &Terrain) {
    if terrain.wraps() {
        list.view.without(terrain.bounds()).into_iter().for_each(|outside| list.fill(outside, BACKDROP));
    }
}
