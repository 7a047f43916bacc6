use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use epaint_default_fonts::{EMOJI_ICON, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};

use super::draw_list::{Rgb, tint};
use super::image::Image;
use crate::Point;

/// In fallback order.
static FONTS: LazyLock<[FontRef; 3]> = LazyLock::new(|| {
    [UBUNTU_LIGHT, NOTO_EMOJI_REGULAR, EMOJI_ICON]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("a built-in font is sound"))
});

/// A line of text, laid out from 0, 0 at the middle of its left side.
pub(super) struct TextLine {
    glyphs: Vec<(&'static FontRef<'static>, ab_glyph::Glyph)>,
    pub width: f64,
}

impl TextLine {
    /// `height` is in pixels.
    pub fn new(text: &str, height: f64) -> Self {
        let (height, mut width) = (height as f32, 0.0);
        let glyphs = text.chars().map(|letter| {
            let letter = if letter.is_control() { ' ' } else { letter };
            let font = FONTS.iter().find(|font| font.glyph_id(letter).0 != 0).unwrap_or(&FONTS[0]);
            let glyph = font.glyph_id(letter).with_scale_and_position(height, (width, (0.3 * height).round()));
            width += font.as_scaled(height).h_advance(glyph.id);
            (font, glyph)
        });
        Self { glyphs: glyphs.collect(), width: width.into() }
    }

    pub fn draw(self, image: &mut Image, at: Point, colour: Rgb) {
        for outline in self.glyphs.into_iter().filter_map(|(font, glyph)| font.outline_glyph(glyph)) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) =
                    (at.x.round() + f64::from(corner.x + x as f32), at.y.round() + f64::from(corner.y + y as f32));
                if image.bounds().covers(Point::new(x + 0.5, y + 0.5)) {
                    // The font is light, and would look grey at small sizes.
                    let ink = tint(colour, f64::from(coverage).sqrt());
                    let pixel = &mut image.pixels[y as usize * image.width + x as usize];
                    *pixel = std::array::from_fn(|at| {
                        ink[at] + (u16::from(pixel[at]) * u16::from(255 - ink[3]) / 255) as u8
                    });
                }
            });
        }
    }
}
