//! The whole world in small, while the view is zoomed in. Pressing on it pans.

use egui::{Color32, Sense, Stroke, StrokeKind, Ui, vec2};

use super::layout::CardLayout;
use crate::Rect;
use crate::picture::Camera;
use crate::viewer::input::{View, point, position};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, GOLD};
use crate::viewer::ui::textures::Textures;

/// On a phone, and otherwise.
const SIDES: (f64, f64) = (64.0, 160.0);
const MAX_DOTS: usize = 1500;

pub(crate) fn show(cards: &mut CardLayout, frame: &Frame, view: &mut View, textures: &mut Textures) {
    if view.is_zoomed_in() {
        let side = if cards.is_narrow { SIDES.0 } else { SIDES.1 };
        cards.top_right("minimap", |ui| minimap(ui, side, frame, view, textures));
    }
}

fn minimap(ui: &mut Ui, side: f64, frame: &Frame, view: &mut View, textures: &mut Textures) {
    let (scene, world) = (&frame.scene, frame.scene.terrain.bounds());
    let size = world.max * (side / world.max.max_norm());
    let (response, painter) =
        ui.allocate_painter(position(size).to_vec2().max(vec2(8.0, 8.0)), Sense::click_and_drag());
    let camera = Camera::fitting(world, Rect { min: point(response.rect.min), max: point(response.rect.max) });
    let on_map = |area: Rect| {
        let Rect { min, max } = camera.rect_to_screen(area);
        egui::Rect::from_min_max(position(min), position(max))
    };
    let whole_texture = egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(1.0, 1.0));
    painter.image(textures.map(ui.ctx(), scene), on_map(world), whole_texture, Color32::WHITE);

    let mut dots = egui::Mesh::default();
    let share = scene.animals.len().div_ceil(MAX_DOTS) as u64;
    for animal in scene.animals.iter().filter(|animal| animal.id.get().is_multiple_of(share)) {
        dots.add_colored_rect(on_map(Rect::around(animal.position, 0.0)).expand(0.9), theme::legible(animal.colour));
    }
    painter.add(dots);
    painter.rect_stroke(
        on_map(view.camera.view().clipped_to(world)).expand(1.0),
        1.0,
        Stroke::new(1.5, GOLD),
        StrokeKind::Inside,
    );
    if let Some(pointer) = response.interact_pointer_pos() {
        view.pan(view.camera.centre - camera.to_world(point(pointer)));
    }
}
