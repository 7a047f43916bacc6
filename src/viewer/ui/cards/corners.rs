//! Places cards in the corners of the world's part of the window, clear of each other.

use egui::{Align2, Ui};

use crate::viewer::theme;

const MARGIN: f32 = 12.0;

pub(crate) struct Corners {
    context: egui::Context,
    room: egui::Rect,
    /// What the cards at the top have left.
    free: egui::Rect,
    /// The same for those at the bottom.
    free_below: egui::Rect,
}

impl Corners {
    pub fn of(ui: &Ui) -> Self {
        let room = ui.max_rect().shrink(MARGIN);
        Self { context: ui.ctx().clone(), room, free: room, free_below: room }
    }

    /// For `contents` that are at most `width` wide.
    pub(super) fn top_right(&mut self, id: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
        self.card(id, Align2::RIGHT_TOP, self.room, contents);
        self.free.max.x -= width + 3.0 * MARGIN;
    }

    /// Each goes below the last.
    pub(super) fn top_left(&mut self, id: &str, contents: impl FnOnce(&mut Ui)) {
        self.free.min.y = self.card(id, Align2::LEFT_TOP, self.free, contents).bottom() + MARGIN / 2.0;
    }

    /// Goes below any other at the bottom. Gives how much of the height it takes, margins included.
    pub(super) fn footer(&mut self, id: &str, contents: impl FnOnce(&mut Ui)) -> f32 {
        let height = self.card(id, Align2::LEFT_BOTTOM, self.room, contents).height() + MARGIN / 2.0;
        self.free_below.max.y -= height;
        height + MARGIN
    }

    pub(super) fn bottom_left(&self, id: &str, contents: impl FnOnce(&mut Ui)) {
        self.card(id, Align2::LEFT_BOTTOM, self.free_below, contents);
    }

    /// Gives the room that the card took.
    fn card(&self, id: &str, corner: Align2, room: egui::Rect, contents: impl FnOnce(&mut Ui)) -> egui::Rect {
        let area = egui::Area::new(egui::Id::new(id)).pivot(corner).fixed_pos(corner.pos_in_rect(&room)).fade_in(false);
        let shown = area.show(&self.context, |ui| {
            ui.set_max_width(room.width().max(120.0));
            theme::card().show(ui, contents);
        });
        shown.response.rect
    }
}
