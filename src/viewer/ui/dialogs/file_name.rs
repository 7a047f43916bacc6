//! The field for a file's name. For a download, that is all there is to choose.

use std::path::PathBuf;

use egui::{Key, TextEdit, Ui};

use crate::viewer::platform::IS_WEB;

pub(crate) struct FileName {
    pub text: String,
    is_new: bool,
}

impl FileName {
    pub fn new(text: String) -> Self {
        Self { text, is_new: true }
    }

    pub fn show(&mut self, ui: &mut Ui, verb: &str) -> Option<PathBuf> {
        let row = ui.horizontal(|ui| {
            self.field(ui);
            // Enter on a button or a row is meant for that.
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && !ui.ctx().wants_keyboard_input();
            ui.button(verb).clicked() || is_entered
        });
        row.inner.then(|| self.text.trim().into())
    }

    /// Starts with the suggested name selected, so that typing replaces it.
    fn field(&mut self, ui: &mut Ui) {
        let id = egui::Id::new("file name");
        if self.is_new && !ui.is_sizing_pass() {
            let mut state = egui::text_edit::TextEditState::default();
            let ends = [0, self.text.chars().count()].map(egui::text::CCursor::new);
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
            self.is_new = false;
        }
        ui.add(
            TextEdit::singleline(&mut self.text)
                .id(id)
                .hint_text(if IS_WEB { "A name" } else { "A name or a whole path" })
                .desired_width(ui.available_width() - 64.0),
        );
    }
}
