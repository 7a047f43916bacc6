//! What the colours mean, with a switch for each field and a choice of what colours the animals.

use egui::{Color32, Mesh, Sense, Ui, vec2};

use super::corners::Corners;
use crate::geometry::Point;
use crate::picture::{Attribute, FieldMap, Key, Lens, Scene};
use crate::viewer::theme::{self, words};
use crate::words::clipped;

const BAR: egui::Vec2 = vec2(72.0, 11.0);
const LONGEST_WORD: usize = 16;

/// `pointer` is the point of the world that is under it.
pub(crate) fn show(corners: &mut Corners, scene: &Scene, lens: &mut Lens, pointer: Option<Point>) {
    if scene.fields.is_empty() && scene.attributes.is_empty() && lens.colour_by.is_none() {
        return;
    }
    corners.bottom_right("legend", |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
        ui.spacing_mut().interact_size = vec2(0.0, 18.0);
        ui.spacing_mut().button_padding.y = 1.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if !scene.fields.is_empty() {
            egui::Grid::new("fields")
                .show(ui, |ui| scene.fields.iter().rev().for_each(|map| field(ui, scene, map, lens, pointer)));
        }
        if !scene.attributes.is_empty() || lens.colour_by.is_some() {
            colour_by(ui, scene, lens);
            scene.colouring.iter().for_each(|entry| key(ui, &entry.key));
        }
    });
}

fn field(ui: &mut Ui, scene: &Scene, field: &FieldMap, lens: &mut Lens, pointer: Option<Point>) {
    let mut is_shown = !lens.hidden.contains(&field.name);
    if ui.checkbox(&mut is_shown, words(&clipped(&field.name, LONGEST_WORD))).changed()
        && !lens.hidden.remove(&field.name)
    {
        lens.hidden.insert(field.name.clone());
    }
    ui.scope(|ui| {
        ui.multiply_opacity(if is_shown { 1.0 } else { 0.3 });
        key(ui, &scene.key(field));
    });
    // The room is kept, so that the card holds still as the pointer moves.
    let (room, _) = ui.allocate_exact_size(vec2(48.0, 18.0), Sense::hover());
    if let Some(value) = pointer.and_then(|point| field.value_at(point)) {
        let font = egui::FontId::proportional(14.0);
        ui.painter().text(room.right_center(), egui::Align2::RIGHT_CENTER, theme::brief(value), font, theme::GOLD);
    }
    ui.end_row();
}

fn colour_by(ui: &mut Ui, scene: &Scene, lens: &mut Lens) {
    let name =
        |choice: Option<&Attribute>| choice.map_or("nothing".to_owned(), |by| words(&clipped(by.name(), LONGEST_WORD)));
    ui.horizontal(|ui| {
        ui.label(theme::faint("Colour by"));
        egui::ComboBox::from_id_salt("colour by").selected_text(name(lens.colour_by.as_ref())).show_ui(ui, |ui| {
            ui.selectable_value(&mut lens.colour_by, None, name(None));
            for attribute in &scene.attributes {
                let kind = if matches!(attribute, Attribute::Gene(_)) { "gene" } else { "shown" };
                ui.selectable_value(
                    &mut lens.colour_by,
                    Some(attribute.clone()),
                    format!("{} ({kind})", name(Some(attribute))),
                );
            }
        });
    });
}

fn key(ui: &mut Ui, key: &Key) {
    match key {
        Key::Ramp { ends: [low, high], colours } => drop(ui.horizontal(|ui| {
            ui.label(theme::faint(low).small());
            bar(ui, colours.iter().map(|&colour| theme::rgb(colour)), BAR);
            ui.label(theme::faint(high).small());
        })),
        Key::Kinds(kinds) => {
            for row in kinds.chunks(3) {
                ui.horizontal(|ui| {
                    for (kind, colour) in row {
                        bar(ui, [theme::rgb(*colour)].into_iter(), egui::Vec2::splat(BAR.y));
                        ui.label(clipped(kind, LONGEST_WORD));
                    }
                });
            }
        }
    }
}

fn bar(ui: &mut Ui, colours: impl ExactSizeIterator<Item = Color32>, size: egui::Vec2) {
    let (area, _) = ui.allocate_exact_size(size, Sense::hover());
    let (step, mut mesh) = (vec2(size.x / colours.len() as f32, 0.0), Mesh::default());
    for (index, colour) in colours.enumerate() {
        mesh.add_colored_rect(egui::Rect::from_min_size(area.min + step * index as f32, vec2(step.x, size.y)), colour);
    }
    ui.painter().add(mesh);
    ui.painter().rect_stroke(area, 1.0, (1.0, theme::RAISED), egui::StrokeKind::Outside);
}
