//! Borrows the system's fonts for the scripts that the built-in ones lack.
//!
//! Such fonts are large, so one is loaded only when a text needs it.

use std::collections::HashSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, FontFamily, FontId};

/// Tried first, since they are made for screens and cover much.
const PREFERRED: [&str; 9] = [
    "Noto Sans CJK JP",
    "Hiragino Sans",
    "Yu Gothic UI",
    "Microsoft YaHei",
    "PingFang SC",
    "Malgun Gothic",
    "Segoe UI",
    "Noto Sans",
    "DejaVu Sans",
];

#[derive(Default)]
pub(super) struct Fonts {
    system: Option<fontdb::Database>,
    asked: HashSet<char>,
    borrowed: Vec<fontdb::ID>,
}

impl Fonts {
    /// Makes sure that every character painted so far in this frame has a glyph from the next on.
    pub fn cover_painted_text(&mut self, context: &egui::Context) {
        let layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
        let mut letters = Vec::new();
        context.graphics(|graphics| {
            for painted in layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries()) {
                if let egui::Shape::Text(text) = &painted.shape {
                    letters.extend(
                        text.galley.text().chars().filter(|&letter| !letter.is_ascii() && self.asked.insert(letter)),
                    );
                }
            }
        });
        letters.retain(|&letter| !context.fonts(|fonts| fonts.has_glyph(&FontId::default(), letter)));
        letters.into_iter().for_each(|letter| self.borrow_for(letter, context));
    }

    fn borrow_for(&mut self, letter: char, context: &egui::Context) {
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let has_letter =
            |id: &fontdb::ID| system.with_face_data(*id, |bytes, index| draws(bytes, index, letter)) == Some(true);
        if self.borrowed.iter().any(has_letter) {
            return;
        }
        let mut faces: Vec<_> = system.faces().filter(|face| face.style == fontdb::Style::Normal).collect();
        faces.sort_by_key(|face| {
            let rank = PREFERRED.iter().position(|name| face.families.iter().any(|(family, _)| family == name));
            (face.weight.0.abs_diff(400), rank.unwrap_or(PREFERRED.len()), !face.post_script_name.contains("Sans"))
        });
        let Some(id) = faces.into_iter().map(|face| face.id).find(has_letter) else { return };
        let Some(data) =
            system.with_face_data(id, |bytes, index| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
        else {
            return;
        };
        let families = [FontFamily::Proportional, FontFamily::Monospace]
            .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        context.add_font(FontInsert::new(&format!("system font {id}"), data, families.into()));
        self.borrowed.push(id);
    }
}

/// Whether the font has an outline for `letter`. This is egui's own parser, so it will load.
fn draws(font: &[u8], index: u32, letter: char) -> bool {
    use ab_glyph::Font;
    ab_glyph::FontRef::try_from_slice_and_index(font, index).is_ok_and(|font| {
        let glyph = font.glyph_id(letter);
        glyph.0 != 0 && font.outline(glyph).is_some()
    })
}
