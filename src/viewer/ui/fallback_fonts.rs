//! Borrows the system's fonts for the scripts that the built-in ones lack.
//!
//! Such fonts are large, so one is loaded only when a text needs it.

use std::collections::HashSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontFamily, FontId};

use crate::viewer::platform::SystemFonts;

#[derive(Default)]
pub(crate) struct FallbackFonts {
    system: SystemFonts,
    asked: HashSet<char>,
}

impl FallbackFonts {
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
        if let Some(font) = self.system.another_for(letter) {
            let families = [FontFamily::Proportional, FontFamily::Monospace]
                .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            context.add_font(FontInsert::new(&format!("system font for {letter}"), font, families.into()));
        }
    }
}
