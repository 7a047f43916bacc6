//! Places cards in the corners of the world's part of the window, clear of each other.

use egui::{Align2, Margin, Ui};

use crate::viewer::theme;

const MIN_HEIGHT: f32 = 30.0;

pub(crate) struct CardLayout {
    context: egui::Context,
    /// On a phone, cards are smaller and say less.
    pub(super) is_narrow: bool,
    margin: f32,
    room: egui::Rect,
    /// The space left by the cards at the top, and by the footer.
    free: egui::Rect,
    free_below: egui::Rect,
}

impl CardLayout {
    pub fn of(ui: &Ui) -> Self {
        let is_narrow = theme::is_narrow(ui.ctx());
        let margin = if is_narrow { 4.0 } else { 12.0 };
        let room = ui.max_rect().shrink(margin);
        Self { context: ui.ctx().clone(), is_narrow, margin, room, free: room, free_below: room }
    }

    pub(super) fn top_right(&mut self, id: &str, contents: impl FnOnce(&mut Ui)) {
        self.free.max.x -= self.card(id, Align2::RIGHT_TOP, self.room, contents).x + self.margin;
    }

    /// Each goes below the last.
    pub(super) fn top_left(&mut self, id: &str, contents: impl FnOnce(&mut Ui)) {
        let room = self.free.with_max_y(self.free_below.max.y);
        self.free.min.y += self.card(id, Align2::LEFT_TOP, room, contents).y + self.margin / 2.0;
    }

    /// The bottom card. Returns its height, with margins.
    pub(super) fn footer(&mut self, id: &str, contents: impl FnOnce(&mut Ui)) -> f32 {
        let height = self.card(id, Align2::LEFT_BOTTOM, self.room, contents).y + self.margin / 2.0;
        self.free_below.max.y -= height;
        height + self.margin
    }

    pub(super) fn bottom_left(&self, id: &str, contents: impl FnOnce(&mut Ui)) {
        self.card(id, Align2::LEFT_BOTTOM, self.free_below.with_min_y(self.free.min.y), contents);
    }

    /// Returns the card's size. What is too tall for the `room` scrolls.
    fn card(&self, id: &str, corner: Align2, room: egui::Rect, contents: impl FnOnce(&mut Ui)) -> egui::Vec2 {
        if room.height() < MIN_HEIGHT {
            return egui::Vec2::ZERO;
        }
        let frame = if self.is_narrow { theme::card().inner_margin(Margin::symmetric(7, 4)) } else { theme::card() };
        let inside = room.size() - frame.total_margin().sum();
        let area = egui::Area::new(egui::Id::new(id)).pivot(corner).fixed_pos(corner.pos_in_rect(&room)).fade_in(false);
        let shown = area.show(&self.context, |ui| {
            ui.set_max_width(room.width().max(120.0));
            if self.is_narrow {
                ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(13.0));
            }
            let scroll = egui::ScrollArea::vertical().max_height(inside.y).min_scrolled_height(inside.y);
            frame.show(ui, |ui| scroll.show(ui, contents));
        });
        shown.response.rect.size()
    }
}
