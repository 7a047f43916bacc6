//! Lines, boxes and labels over the world, given in world units.

use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, StrokeKind, vec2};

use crate::picture::{Camera, TextLabel};
use crate::viewer::input::position;
use crate::viewer::theme;
use crate::{Point, Rect};

/// More regions or waypoints than this would be a blur.
pub(super) const MAX_OUTLINES: usize = 3000;

pub(crate) struct WorldPainter {
    pub screen: Painter,
    pub camera: Camera,
}

impl WorldPainter {
    fn at(&self, point: Point) -> Pos2 {
        position(self.camera.to_screen(point))
    }

    /// Clips a line to the view, since a long dashed line is slow to draw.
    fn visible(&self, from: Point, to: Point) -> Option<[Pos2; 2]> {
        let (enter, leave) = self.camera.view().crossing(from, to)?;
        Some([enter, leave].map(|share| self.at(from + (to - from) * share)))
    }

    pub fn line(&self, from: Point, to: Point, width: f32, colour: Color32) {
        if let Some(ends) = self.visible(from, to) {
            self.screen.line_segment(ends, Stroke::new(width, colour));
        }
    }

    pub fn path(&self, points: &[Point], width: f32, colour: Color32) {
        points.windows(2).for_each(|leg| self.line(leg[0], leg[1], width, colour));
    }

    pub fn dashed(&self, from: Point, to: Point, width: f32, colour: Color32) {
        if let Some(ends) = self.visible(from, to) {
            self.screen.extend(egui::Shape::dashed_line(&ends, Stroke::new(width, colour), 7.0, 5.0));
        }
    }

    pub fn arrow(&self, from: Point, to: Point, width: f32, colour: Color32) {
        self.line(from, to, width, colour);
        let back = (from - to).unit() * (9.0 / self.camera.zoom).min(from.distance(to) / 2.0);
        self.path(&[to + back + back.rightwards() * 0.55, to, to + back - back.rightwards() * 0.55], width, colour);
    }

    /// An outline of `colour`, filled with it at `fill` opacity.
    pub fn area(&self, area: Rect, width: f32, colour: Color32, fill: f32) {
        let view = self.camera.view();
        if area.overlaps(view) {
            let area = area.clipped_to(view.padded(8.0 / self.camera.zoom));
            let area = egui::Rect::from_min_max(self.at(area.min), self.at(area.max));
            self.screen.rect(area, 0.0, colour.gamma_multiply(fill), Stroke::new(width, colour), StrokeKind::Middle);
        }
    }

    /// `radius` is in points.
    pub fn dot(&self, at: Point, radius: f32, colour: Color32) {
        self.screen.circle(self.at(at), radius, colour, Stroke::new(1.0, theme::WELL));
    }

    /// `radius` is in world units.
    pub fn ring(&self, at: Point, radius: f64, width: f32, colour: Color32) {
        self.screen.circle_stroke(self.at(at), (radius * self.camera.zoom) as f32, Stroke::new(width, colour));
    }

    /// `radius` is in world units.
    pub fn disc(&self, at: Point, radius: f64, colour: Color32) {
        self.screen.circle_filled(self.at(at), (radius * self.camera.zoom) as f32, colour);
    }

    pub fn labels(&self, labels: &[TextLabel]) {
        for label in labels.iter().filter(|label| self.camera.view().covers(label.at)).take(TextLabel::MAX_SHOWN) {
            let (colour, [red, green, blue, alpha]) = (theme::rgb(label.colour), label.backing());
            let text = self.screen.layout_no_wrap(label.text.clone(), FontId::proportional(13.0), colour);
            let area = Align2::CENTER_CENTER.anchor_size(self.at(label.at), text.size());
            self.screen.rect_filled(
                area.expand2(vec2(4.0, 1.0)),
                4.0,
                Color32::from_rgba_premultiplied(red, green, blue, alpha),
            );
            self.screen.galley(area.min, text, colour);
        }
    }

    /// A label whose bottom is `lift` points above `at`.
    pub fn label(&self, at: Point, lift: f32, text: &str, colour: Color32) {
        if self.camera.view().covers(at) {
            let text = self.screen.layout(text.to_owned(), FontId::proportional(13.0), colour, 220.0);
            let area = Align2::CENTER_BOTTOM.anchor_size(self.at(at) - vec2(0.0, lift), text.size());
            self.screen.rect_filled(area.expand2(vec2(5.0, 2.0)), 5.0, theme::WELL.gamma_multiply(0.85));
            self.screen.galley(area.min, text, colour);
        }
    }
}
