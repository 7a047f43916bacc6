//! A small file chooser, so that the window needs no desktop toolkit.

use std::path::{Path, PathBuf};

use egui::{Key, ScrollArea, Ui};

use super::file_name::FileName;
use crate::sort::sort_by_key;
use crate::viewer::platform::files::{self, FolderEntry};
use crate::viewer::theme;

pub(crate) struct FileChooser {
    folder: PathBuf,
    /// Folders first.
    entries: Result<Vec<FolderEntry>, String>,
    name: FileName,
}

impl FileChooser {
    pub fn new(folder: &Path, name: String) -> Self {
        let folder = files::whole_path(&folder.join("."));
        Self { entries: list(&folder).map_err(|error| error.to_string()), name: FileName::new(name), folder }
    }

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
                for FolderEntry { name, is_folder } in &entries[rows] {
                    let row = ui.selectable_label(
                        *name == self.name.text,
                        format!("{} {name}", if *is_folder { "🗀" } else { "🗋" }),
                    );
                    if row.clicked() && *is_folder {
                        enter = Some(self.folder.join(name));
                    } else if row.clicked() {
                        self.name.text.clone_from(name);
                        chosen = row.double_clicked() || ui.input(|input| input.key_pressed(Key::Enter));
                    }
                }
                theme::scroll_to_focus(ui);
            });
        });
        chosen |= self.name.show(ui, verb).is_some();
        let path = self.folder.join(self.name.text.trim());
        if chosen && files::is_folder(&path) {
            *self = Self::new(&path, String::new());
            return None;
        }
        if let Some(folder) = enter {
            *self = Self::new(&folder, std::mem::take(&mut self.name.text));
        }
        chosen.then_some(path)
    }
}

fn list(folder: &Path) -> std::io::Result<Vec<FolderEntry>> {
    let mut entries = files::entries(folder)?;
    entries.retain(|entry| !entry.name.starts_with('.'));
    sort_by_key(&mut entries, |entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(entries)
}
