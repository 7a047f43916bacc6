use crate::sort::sort_by_key;
use egui::FontData;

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
pub(crate) struct SystemFonts {
    system: Option<fontdb::Database>,
    borrowed: Vec<fontdb::ID>,
}

impl SystemFonts {
    /// Finds a system font for `letter`, unless an earlier one covers it.
    pub fn another_for(&mut self, letter: char) -> Option<FontData> {
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let has_letter =
            |id: &fontdb::ID| system.with_face_data(*id, |bytes, index| draws(bytes, index, letter)) == Some(true);
        if self.borrowed.iter().any(has_letter) {
            return None;
        }
        let mut faces: Vec<_> = system.faces().filter(|face| face.style == fontdb::Style::Normal).collect();
        sort_by_key(&mut faces, |face| {
            let rank = PREFERRED.iter().position(|name| face.families.iter().any(|(family, _)| family == name));
            (face.weight.0.abs_diff(400), rank.unwrap_or(PREFERRED.len()), !face.post_script_name.contains("Sans"))
        });
        let id = faces.into_iter().map(|face| face.id).find(has_letter)?;
        self.borrowed.push(id);
        system.with_face_data(id, |bytes, index| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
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
