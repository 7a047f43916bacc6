use egui::Color32;

use super::world_painter::{MAX_OUTLINES, WorldPainter};
use crate::Rect;
use crate::picture::Scene;
use crate::viewer::theme::GOLD;

/// Every region for a mover of `radius`, and every animal's waypoint.
pub(crate) fn draw(painter: &WorldPainter, scene: &Scene, radius: f64, progress: f64) {
    let view = painter.camera.view().padded(radius);
    let bodies =
        scene.plants.iter().map(|plant| Rect::around(plant.position, plant.radius)).filter(|body| body.overlaps(view));
    let regions: Vec<Rect> =
        scene.terrain.obstacles_in(view).into_iter().chain(bodies).take(MAX_OUTLINES + 1).collect();
    let walkers: Vec<_> =
        scene.animals.iter().filter(|animal| view.covers(animal.position)).take(MAX_OUTLINES + 1).collect();
    if regions.len().max(walkers.len()) > MAX_OUTLINES {
        return painter.label(view.centre(), 0.0, "Zoom in to see regions and waypoints", Color32::WHITE);
    }
    regions
        .into_iter()
        .for_each(|rect| painter.area(rect.padded(radius), 1.0, Color32::WHITE.gamma_multiply(0.4), 0.12));
    for (animal, waypoint) in walkers.into_iter().filter_map(|animal| Some((animal, animal.waypoint?))) {
        painter.line(animal.shown_at(progress), waypoint, 1.2, GOLD);
        painter.dot(waypoint, 2.5, GOLD);
    }
}
