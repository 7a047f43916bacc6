//! The colour legend, with switches for fields, links and drawings, and a choice of what colours the animals.

use egui::{Color32, Mesh, Sense, Ui, vec2};

use super::layout::CardLayout;
use crate::Point;
use crate::picture::{Attribute, FieldMap, LegendKey, Scene, ViewOptions};
use crate::viewer::theme::{self, words};
use crate::words::clipped;

const BAR: egui::Vec2 = vec2(60.0, 11.0);
const MAX_WORD_LENGTH: usize = 16;

/// About how wide a field's part is, or the choice of colours with its key.
const PART_WIDTH: f32 = 240.0;
/// The heights in points above which the card scrolls, on a phone and otherwise.
const MAX_HEIGHTS: (f32, f32) = (48.0, 84.0);

enum Part<'a> {
    Field(&'a FieldMap),
    ColourBy,
    Links,
    Drawings,
}

/// `pointer` is in world units. Returns the height that the card takes.
pub(crate) fn show(cards: &mut CardLayout, scene: &Scene, options: &mut ViewOptions, pointer: Option<Point>) -> f32 {
    let can_colour = !scene.attributes.is_empty() || options.colour_by.is_some();
    if scene.fields.is_empty() && !can_colour && !scene.has_links && !scene.has_drawings {
        return 0.0;
    }
    let height = if cards.is_narrow { MAX_HEIGHTS.0 } else { MAX_HEIGHTS.1 };
    cards.footer("legend", |ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
        ui.spacing_mut().interact_size = vec2(0.0, 18.0);
        ui.spacing_mut().button_padding.y = 1.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let others = [
            can_colour.then_some(Part::ColourBy),
            scene.has_links.then_some(Part::Links),
            scene.has_drawings.then_some(Part::Drawings),
        ];
        let parts: Vec<_> = scene.fields.iter().map(Part::Field).chain(others.into_iter().flatten()).collect();
        let across = (ui.available_width() / PART_WIDTH).max(1.0) as usize;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for row in parts.chunks(across) {
                ui.horizontal_wrapped(|ui| {
                    for part in row {
                        match part {
                            Part::Field(map) => field(ui, scene, map, options, pointer),
                            Part::ColourBy => colour_by(ui, scene, options),
                            Part::Drawings => {
                                options.hides_drawings ^=
                                    ui.checkbox(&mut !options.hides_drawings, "drawings").changed()
                            }
                            Part::Links => {
                                options.hides_links ^= ui.checkbox(&mut !options.hides_links, "links").changed()
                            }
                        }
                    }
                });
            }
        });
    })
}

fn field(ui: &mut Ui, scene: &Scene, field: &FieldMap, options: &mut ViewOptions, pointer: Option<Point>) {
    let mut is_shown = !options.hidden.contains(&field.name);
    if ui.checkbox(&mut is_shown, words(&clipped(&field.name, MAX_WORD_LENGTH))).changed()
        && !options.hidden.remove(&field.name)
    {
        options.hidden.insert(field.name.clone());
    }
    let opacity = ui.opacity();
    ui.multiply_opacity(if is_shown { 1.0 } else { 0.3 });
    key(ui, &scene.key(field));
    ui.set_opacity(opacity);
    // The room is kept, so that the card holds still as the pointer moves.
    let (room, _) = ui.allocate_exact_size(vec2(66.0, 18.0), Sense::hover());
    if let Some(value) = pointer.and_then(|point| field.value_at(point)) {
        let font = egui::FontId::proportional(12.0);
        ui.painter().text(
            room.left_center(),
            egui::Align2::LEFT_CENTER,
            format!("here {}", theme::brief((value * 1e3).round() / 1e3)),
            font,
            theme::GOLD,
        );
    }
}

fn colour_by(ui: &mut Ui, scene: &Scene, options: &mut ViewOptions) {
    let name = |choice: Option<&Attribute>| {
        choice.map_or("nothing".to_owned(), |by| words(&clipped(by.name(), MAX_WORD_LENGTH)))
    };
    ui.label(theme::faint("Colour by"));
    egui::ComboBox::from_id_salt("colour by").width(70.0).selected_text(name(options.colour_by.as_ref())).show_ui(
        ui,
        |ui| {
            ui.selectable_value(&mut options.colour_by, None, name(None));
            for attribute in &scene.attributes {
                let kind = match attribute {
                    Attribute::Gene(_) => " (gene)",
                    Attribute::Shown(_) => " (shown)",
                    _ => "",
                };
                ui.selectable_value(
                    &mut options.colour_by,
                    Some(attribute.clone()),
                    format!("{}{kind}", name(Some(attribute))),
                );
            }
        },
    );
    scene.colour_legend.iter().for_each(|entry| key(ui, &entry.key));
}

fn key(ui: &mut Ui, key: &LegendKey) {
    match key {
        LegendKey::Ramp { ends: [low, high], colours } => {
            ui.label(theme::faint(low).small());
            bar(ui, colours.iter().map(|&colour| theme::rgb(colour)));
            ui.label(theme::faint(high).small());
        }
        LegendKey::Categories(kinds) => {
            for (kind, colour) in kinds {
                ui.label(
                    egui::RichText::new(format!("⏺ {} ", clipped(kind, MAX_WORD_LENGTH)))
                        .color(theme::legible(*colour)),
                );
            }
        }
    }
}

fn bar(ui: &mut Ui, colours: impl ExactSizeIterator<Item = Color32>) {
    let (area, _) = ui.allocate_exact_size(BAR, Sense::hover());
    let (step, mut mesh) = (vec2(BAR.x / colours.len() as f32, 0.0), Mesh::default());
    for (index, colour) in colours.enumerate() {
        mesh.add_colored_rect(egui::Rect::from_min_size(area.min + step * index as f32, vec2(step.x, BAR.y)), colour);
    }
    ui.painter().add(mesh);
    ui.painter().rect_stroke(area, 1.0, (1.0, theme::RAISED), egui::StrokeKind::Outside);
}
