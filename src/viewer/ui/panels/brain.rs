//! An animal's brain as a diagram, lit by what it is doing now.

use egui::{Align2, Color32, FontId, Pos2, Sense, Stroke, Ui, pos2, vec2};

use crate::tooling::BrainReading;
use crate::viewer::theme::{self, BLUE, FAINT, GOLD, TEXT, WELL};
use crate::{ACTIONS, SENSES};

const ROW_HEIGHT: f32 = 12.0;
/// The most neurons drawn in a layer.
const MAX_ROWS: usize = 24;
/// The room for the senses' names and for the actions', and for plain numbers.
const NAME_WIDTHS: [f32; 2] = [82.0, 60.0];
const NUMBER_WIDTH: f32 = 40.0;

fn colour(value: f32) -> Color32 {
    if value >= 0.0 { GOLD } else { BLUE }
}

pub(super) fn show(ui: &mut Ui, BrainReading { weights, layers, sentence }: &BrainReading) {
    if let Some(sentence) = sentence {
        theme::steady_label(ui, 34.0, egui::RichText::new(sentence).color(GOLD));
    }
    let rows = |layer: &[f32]| layer.len().min(MAX_ROWS);
    let height = ROW_HEIGHT * layers.iter().map(|layer| rows(layer)).max().unwrap_or(0).max(5) as f32;
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width() - 6.0, height + 6.0), Sense::hover());
    let ([left, right], area) =
        (if sentence.is_some() { NAME_WIDTHS } else { [NUMBER_WIDTH; 2] }, response.rect.shrink(3.0));
    let place = |layer: usize, neuron: usize| -> Pos2 {
        let (across, down) =
            (layer as f32 / (layers.len() - 1) as f32, (neuron as f32 + 0.5) / rows(&layers[layer]) as f32);
        pos2(egui::lerp(area.left() + left..=area.right() - right, across), egui::lerp(area.y_range(), down))
    };
    painter.rect_filled(response.rect, 5.0, WELL);

    let mut weights = &weights[..];
    for (layer, pair) in layers.windows(2).enumerate() {
        let own;
        (own, weights) = weights.split_at((pair[0].len() + 1) * pair[1].len());
        for (neuron, own) in own.chunks(pair[0].len() + 1).enumerate().take(MAX_ROWS) {
            for (input, (weight, value)) in own[1..].iter().zip(&pair[0]).enumerate().take(MAX_ROWS) {
                let strength = (weight * value / 1.5).abs().min(1.0);
                if strength > 0.08 {
                    let stroke =
                        Stroke::new(0.6 + 1.2 * strength, colour(weight * value).gamma_multiply(0.7 * strength));
                    painter.line_segment([place(layer, input), place(layer + 1, neuron)], stroke);
                }
            }
        }
    }
    for (layer, values) in layers.iter().enumerate() {
        for (neuron, &value) in values.iter().enumerate().take(MAX_ROWS) {
            let (at, strength) = (place(layer, neuron), value.abs().min(1.0));
            painter.circle(
                at,
                4.0,
                WELL.lerp_to_gamma(colour(value), strength),
                Stroke::new(1.0, FAINT.gamma_multiply(0.6)),
            );
            let (names, offset, anchor) = match layer {
                0 => (&SENSES[..], -8.0, Align2::RIGHT_CENTER),
                _ if layer + 1 == layers.len() => (&ACTIONS[..], 8.0, Align2::LEFT_CENTER),
                _ => continue,
            };
            let name = if sentence.is_some() {
                theme::words(names[neuron])
            } else {
                theme::brief((f64::from(value) * 100.0).round() / 100.0)
            };
            painter.text(
                at + vec2(offset, 0.0),
                anchor,
                name,
                FontId::proportional(11.0),
                FAINT.gamma_multiply(0.7).lerp_to_gamma(TEXT, strength.sqrt()),
            );
        }
    }
    response.on_hover_text(
        "Gold is positive and blue is negative. A line shows a weight times the value that it carries now.",
    );
    if layers.iter().any(|layer| layer.len() > MAX_ROWS) {
        ui.label(theme::faint(format!("Only the first {MAX_ROWS} of each layer are drawn.")).small());
    }
}
