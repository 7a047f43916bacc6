//! The cards that float over the world: counts, messages, captions and the minimap.

use std::time::{Duration, Instant};

use egui::{Align2, Button, Color32, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::app::App;
use super::commands::{Command, Tool};
use super::session::Frame;
use super::theme::{self, GOLD, RED};
use super::view::{point, position};
use crate::geometry::Rect;
use crate::picture::Camera;
use crate::words::clipped;

const MARGIN: f32 = 12.0;
const MINIMAP_SIDE: f64 = 160.0;
const MOST_MINIMAP_DOTS: usize = 1500;
const MOST_COUNTS: usize = 40;
/// With more species than this, the counts go without names.
const MOST_NAMED: usize = 6;
const TOAST_TIME: Duration = Duration::from_secs(3);
const TIME_A_LETTER: Duration = Duration::from_millis(60);

/// A passing message.
pub(super) struct Toast {
    text: String,
    is_refusal: bool,
    since: Instant,
}

impl Toast {
    pub fn done(text: String) -> Self {
        Self { text, is_refusal: false, since: Instant::now() }
    }

    pub fn refused(text: String) -> Self {
        Self { is_refusal: true, ..Self::done(text) }
    }

    /// An error with an excerpt takes reading, so it stays until it is closed.
    fn is_over(&self) -> bool {
        !self.text.contains('\n')
            && self.since.elapsed()
                > (TOAST_TIME + TIME_A_LETTER * self.text.len().min(200) as u32) * (1 + u32::from(self.is_refusal))
    }
}

/// A card in one corner of `room`. Gives its lower edge.
fn card(ui: &Ui, id: &str, corner: Align2, room: egui::Rect, contents: impl FnOnce(&mut Ui)) -> f32 {
    let area = egui::Area::new(egui::Id::new(id)).pivot(corner).fixed_pos(corner.pos_in_rect(&room)).fade_in(false);
    let shown = area.show(ui.ctx(), |ui| {
        ui.set_max_width(room.width().max(120.0));
        theme::card().show(ui, contents);
    });
    shown.response.rect.bottom()
}

impl App {
    pub(super) fn hud(&mut self, ui: &Ui, frame: &Frame) {
        let room = ui.max_rect().shrink(MARGIN);
        let mut top_left = room;
        if self.view.is_zoomed_in() {
            card(ui, "minimap", Align2::RIGHT_TOP, room, |ui| self.minimap(ui, frame));
            top_left.max.x -= MINIMAP_SIDE as f32 + 3.0 * MARGIN;
        }
        if !frame.scenario.species.is_empty() {
            top_left.min.y = card(ui, "counts", Align2::LEFT_TOP, top_left, |ui| self.counts(ui, frame)) + MARGIN / 2.0;
        }
        self.toast.take_if(|toast| toast.is_over());
        if self.toast.is_some() || !frame.problems.is_empty() || !frame.faults.is_empty() {
            card(ui, "messages", Align2::LEFT_TOP, top_left, |ui| self.messages(ui, frame));
        }
        if let Some(reasoning) =
            self.reasoning(frame).filter(|_| !self.playing && matches!(self.tool, Tool::Select | Tool::Lab))
        {
            card(ui, "caption", Align2::LEFT_BOTTOM, room, |ui| self.caption(ui, &reasoning.captions()));
        } else if let Some(hint) = self.hint(frame) {
            card(ui, "hint", Align2::LEFT_BOTTOM, room, |ui| drop(ui.label(hint)));
        }
    }

    fn hint<'a>(&self, frame: &'a Frame) -> Option<&'a str> {
        match self.tool {
            Tool::Wall => Some("Drag to build a wall, or click to drop a rock."),
            Tool::Erase => Some("Click a rock or wall to erase it, or drag to clear an area."),
            Tool::Place => Some("Choose a species at the top left, then click open ground."),
            Tool::Remove => Some("Click an organism to remove it, or drag over several."),
            Tool::Select if frame.subject.is_none() && frame.scene.tick < frame.span[0] + 300 && self.view.fitted => {
                Some(
                    frame
                        .scenario
                        .spec
                        .description
                        .as_deref()
                        .unwrap_or("Click an animal to see why it does what it does."),
                )
            }
            Tool::Select | Tool::Lab => None,
        }
    }

    fn counts(&mut self, ui: &mut Ui, frame: &Frame) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(4.0, 1.0);
            for (index, species) in theme::in_food_order(&frame.scenario).take(MOST_COUNTS) {
                let count = theme::count(frame.now.censuses[index].population());
                let text = if frame.scenario.species.len() > MOST_NAMED {
                    count
                } else {
                    format!("{count} {}", clipped(&species.name, 16))
                };
                let button = Button::image_and_text(
                    self.textures.portrait(ui.ctx(), species, 24.0),
                    RichText::new(text).size(15.0),
                );
                let is_placing = self.tool == Tool::Place;
                if ui
                    .add(button.corner_radius(5).frame(is_placing).selected(is_placing && index == self.species))
                    .on_hover_text(&species.name)
                    .clicked()
                {
                    self.species = index;
                }
            }
        });
    }

    fn messages(&mut self, ui: &mut Ui, frame: &Frame) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let located = |ui: &mut Ui, text: &str| {
            for line in text.lines().take(14) {
                // An excerpt would part from its underline if it wrapped.
                let (is_excerpt, line) = (line.starts_with(' '), RichText::new(line).monospace());
                ui.add(if is_excerpt {
                    egui::Label::new(line).truncate()
                } else {
                    egui::Label::new(line.color(RED)).wrap()
                });
            }
        };
        if !frame.problems.is_empty() {
            ui.label("A file has a mistake, so its last good version runs on:");
            frame.problems.iter().take(2).for_each(|problem| located(ui, problem));
        } else if !frame.faults.is_empty() {
            ui.label("A behaviour failed, and cost an animal its turn:");
            frame.faults.iter().rev().take(3).for_each(|fault| located(ui, fault));
        }
        match &self.toast {
            Some(toast) if toast.text.contains('\n') => {
                located(ui, &toast.text);
                self.buttons.plain(ui, Command::Deselect, "Close");
            }
            Some(toast) => drop(ui.colored_label(if toast.is_refusal { RED } else { theme::TEXT }, &toast.text)),
            None => {}
        }
    }

    fn caption(&mut self, ui: &mut Ui, captions: &[String]) {
        ui.horizontal(|ui| {
            self.buttons.plain(ui, Command::PreviousReason, "⏴");
            self.buttons.plain(ui, Command::NextReason, "⏵");
            match self.reason.and_then(|read| Some((read, captions.get(read)?))) {
                Some((read, caption)) => {
                    ui.colored_label(GOLD, format!("{}/{}", read + 1, captions.len()));
                    ui.label(RichText::new(caption).size(16.0))
                }
                None => ui.label("Step through how the corner rule picks this waypoint"),
            };
        });
    }

    fn minimap(&mut self, ui: &mut Ui, frame: &Frame) {
        let (scene, world) = (&frame.scene, frame.scene.terrain.bounds());
        let size = world.max * (MINIMAP_SIDE / world.max.max_norm());
        let (response, painter) =
            ui.allocate_painter(position(size).to_vec2().max(vec2(8.0, 8.0)), Sense::click_and_drag());
        let camera = Camera::fitting(world, Rect { min: point(response.rect.min), max: point(response.rect.max) });
        let on_map = |area: Rect| {
            let Rect { min, max } = camera.rect_to_screen(area);
            egui::Rect::from_min_max(position(min), position(max))
        };
        let whole_texture = egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(1.0, 1.0));
        painter.image(self.textures.map(ui.ctx(), scene), on_map(world), whole_texture, Color32::WHITE);

        let mut dots = egui::Mesh::default();
        let share = scene.animals.len().div_ceil(MOST_MINIMAP_DOTS) as u64;
        for animal in scene.animals.iter().filter(|animal| animal.id.get().is_multiple_of(share)) {
            dots.add_colored_rect(
                on_map(Rect::around(animal.position, 0.0)).expand(0.9),
                theme::ink(&frame.scenario.species[animal.species]),
            );
        }
        painter.add(dots);
        painter.rect_stroke(
            on_map(self.view.camera.view().clipped_to(world)).expand(1.0),
            1.0,
            Stroke::new(1.5, GOLD),
            StrokeKind::Inside,
        );
        if let Some(pointer) = response.interact_pointer_pos() {
            self.view.pan(self.view.camera.centre - camera.to_world(point(pointer)));
        }
    }
}
