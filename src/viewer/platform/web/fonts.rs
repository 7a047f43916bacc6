//! Letters that the built-in fonts lack. A page cannot read the system's fonts, so the browser draws each letter, and
//! its pixels are made into a TrueType font of that one letter.

use egui::FontData;

use super::messages::drawn;

/// In pixels, which are also the font's units.
const EM: usize = 64;
const SIDE: usize = 80;
const BASELINE: usize = 60;
/// Each letter adds a font for egui to search, so their number is capped.
const MAX_LETTERS: usize = 1000;

#[derive(Default)]
pub(crate) struct SystemFonts {
    letters: usize,
}

impl SystemFonts {
    pub fn another_for(&mut self, letter: char) -> Option<FontData> {
        self.letters += 1;
        let (ink, width) = (self.letters <= MAX_LETTERS).then(|| drawn(letter, SIDE, EM, BASELINE))?;
        Some(FontData::from_owned(font(letter, width as i32, &outline(&ink))))
    }
}

fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_be_bytes()).collect()
}

fn longs(values: impl IntoIterator<Item = usize>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u32).to_be_bytes()).collect()
}

/// A glyph with a rectangle for each run of ink.
fn outline(ink: &[u8]) -> Vec<u8> {
    let (top, mut corners) = (BASELINE as i32, Vec::new());
    for (row, y) in ink.chunks(SIDE).zip((i32::MIN..=top).rev()) {
        row.chunk_by(|a, b| a == b).fold(0, |left, run| {
            let right = left + run.len() as i32;
            corners.extend([[left, y - 1], [left, y], [right, y], [right, y - 1]].into_iter().filter(|_| run[0] != 0));
            right
        });
    }
    let count = corners.len() as i32 / 4;
    let header = [count, 0, top - SIDE as i32, SIDE as i32, top];
    let steps = |axis: usize| {
        words(corners.iter().scan(0, move |last, corner| Some(corner[axis] - std::mem::replace(last, corner[axis]))))
    };
    let (ends, no_instructions, on_the_curve) = ((1..=count).map(|at| 4 * at - 1), [0], vec![1; corners.len()]);
    [words(header), words(ends), words(no_instructions), on_the_curve, steps(0), steps(1)].concat()
}

/// The fewest tables that egui reads, with an empty glyph 0 and then `glyph`.
fn font(letter: char, width: i32, glyph: &[u8]) -> Vec<u8> {
    let (ascent, descent, letter) = (BASELINE as i32 - 4, -12, letter as usize);
    let tables: [(&[u8], Vec<u8>); 7] = [
        (b"cmap", [words([0, 1, 3, 10]), longs([12, 12 << 16, 28, 0, 1, letter, letter, 1])].concat()),
        (b"glyf", glyph.to_vec()),
        (b"head", [words([1]), vec![0; 16], words([EM as i32]), vec![0; 30], words([1, 0])].concat()),
        (b"hhea", [words([1, 0, ascent, descent]), vec![0; 26], words([2])].concat()),
        (b"hmtx", words([0, 0, width, 0])),
        (b"loca", longs([0, 0, glyph.len()])),
        (b"maxp", words([0, 0x5000, 2])),
    ];
    let (mut file, mut start) = (words([1, 0, tables.len() as i32, 0, 0, 0]), 12 + 16 * tables.len());
    for (tag, table) in &tables {
        file.extend([tag, &longs([0, start, table.len()])[..]].concat());
        start += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}
