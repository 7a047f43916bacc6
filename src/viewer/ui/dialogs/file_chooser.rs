//! A small file chooser, so that the window needs no desktop toolkit.

use std::path::{Path, PathBuf};

use egui::{Key, ScrollArea, TextEdit, Ui};

use crate::viewer::platform::files::{self, Entry};
use crate::viewer::theme;

pub(crate) struct FileChooser {
    folder: PathBuf,
    /// Folders first.
    entries: Result<Vec<Entry>, String>,
    name: String,
    is_new: bool,
}

impl FileChooser {
    pub fn new(folder: &Path, name: String) -> Self {
        let folder = files::whole_path(&folder.join("."));
        Self { entries: list(&folder).map_err(|error| error.to_string()), folder, name, is_new: true }
    }

    /// Returns the file once one is chosen with the button named `verb`, Enter or a double click.
    pub fn show(&mut self, ui: &mut Ui, verb: &str) -> Option<PathBuf> {
        let mut enter = None;
        ui.horizontal(|ui| {
            if ui.button("⬆ Up").clicked() {
                enter = self.folder.parent().map(Path::to_owned);
            }
            ui.add(egui::Label::new(theme::faint(self.folder.display().to_string())).truncate());
        });
        let mut chosen = false;
        theme::panel().fill(theme::WELL).corner_radius(6).show(ui, |ui| {
            ui.set_height((ui.ctx().screen_rect().height() - 360.0).clamp(100.0, 230.0));
            let entries = self
                .entries
                .as_deref()
                .inspect_err(|error| drop(ui.colored_label(theme::RED, *error)))
                .unwrap_or_default();
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, 22.0, entries.len(), |ui, rows| {
                for Entry { name, is_folder } in &entries[rows] {
                    let row = ui
                        .selectable_label(*name == self.name, format!("{} {name}", if *is_folder { "🗀" } else { "🗋" }));
                    if row.clicked() && *is_folder {
                        enter = Some(self.folder.join(name));
                    } else if row.clicked() {
                        self.name.clone_from(name);
                        chosen = row.double_clicked() || ui.input(|input| input.key_pressed(Key::Enter));
                    }
                }
                theme::scroll_to_focus(ui);
            });
        });
        ui.horizontal(|ui| {
            self.name_field(ui);
            // Enter on a button or a row is meant for that.
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && !ui.ctx().wants_keyboard_input();
            chosen |= ui.button(verb).clicked() || is_entered;
        });
        let path = self.folder.join(self.name.trim());
        if chosen && files::is_folder(&path) {
            *self = Self::new(&path, String::new());
            return None;
        }
        if let Some(folder) = enter {
            *self = Self::new(&folder, std::mem::take(&mut self.name));
        }
        chosen.then_some(path)
    }

    /// Starts with the suggested name selected, so that typing replaces it.
    fn name_field(&mut self, ui: &mut Ui) {
        let id = egui::Id::new("file name");
        if self.is_new && !ui.is_sizing_pass() {
            let mut state = egui::text_edit::TextEditState::default();
            let ends = [0, self.name.chars().count()].map(egui::text::CCursor::new);
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
            self.is_new = false;
        }
        ui.add(
            TextEdit::singleline(&mut self.name)
                .id(id)
                .hint_text("A name or a whole path")
                .desired_width(ui.available_width() - 64.0),
        );
    }
}

fn list(folder: &Path) -> std::io::Result<Vec<Entry>> {
    let mut entries = files::entries(folder)?;
    entries.retain(|entry| !entry.name.starts_with('.'));
    entries.sort_by_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(entries)
}
