use egui::Color32;

use super::world_painter::WorldPainter;
use crate::picture::Scene;
use crate::viewer::session::Selected;
use crate::viewer::theme::{BLUE, GOLD, RED};

pub(crate) fn draw(painter: &WorldPainter, selected: &Selected, scene: &Scene, progress: f64) {
    let Some(actor) = scene.actor(selected.inspection.id) else { return };
    let (at, ring) = (actor.shown_at(progress), (1.9 * actor.radius).max(13.0 / painter.camera.zoom));
    painter.ring(at, ring, 2.0, GOLD);
    let Some(inspection) = &selected.inspection.animal else { return };
    painter.ring(at, inspection.sight, 1.0, GOLD.gamma_multiply(0.55));
    if let Some(goal) = inspection.goal {
        painter.dot(goal, 4.0, BLUE);
        painter.label(goal, 9.0, "goal", BLUE);
    }
    if let Some(attacker) = inspection.attacker.and_then(|id| scene.actor(id)) {
        painter.ring(attacker.shown_at(progress), ring, 1.5, RED);
    }
    for (other, words) in [(selected.waits_for(), "waits for"), (inspection.makes_way_for, "makes way for")] {
        if let Some(other) = other.and_then(|id| scene.actor(id)).map(|actor| actor.shown_at(progress)) {
            painter.ring(other, ring, 1.5, BLUE);
            painter.label(other, (ring * painter.camera.zoom) as f32 + 6.0, words, BLUE);
        }
    }
    if let Some(remark) = &inspection.remark {
        painter.label(at, (ring * painter.camera.zoom) as f32 + 6.0, remark, Color32::WHITE);
    }
}
