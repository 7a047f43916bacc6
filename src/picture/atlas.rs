//! The one texture: `assets/atlas.png`, with ever smaller copies beneath it.
//!
//! Each quad picks the copy nearest its size on screen. Choosing here, not on the graphics card,
//! lets the window and the rasteriser sample the very same texels.

use std::io::Cursor;
use std::sync::LazyLock;

use super::image::Image;
use crate::geometry::{Point, Rect};

const WIDTH: usize = 2048;
const HEIGHT: usize = 1280;
const SMALLEST_LEVEL: usize = 4;

/// The texture, with premultiplied alpha.
pub(crate) static ATLAS: LazyLock<Image> = LazyLock::new(|| {
    let mut atlas = Image::new(WIDTH, HEIGHT * 3 / 2, [0; 4]);
    for (texel, &[red, green, blue, alpha]) in atlas.pixels.iter_mut().zip(decoded().as_chunks().0) {
        let scale = |channel: u8| (u32::from(channel) * u32::from(alpha) / 255) as u8;
        *texel = [scale(red), scale(green), scale(blue), alpha];
    }
    (1..=SMALLEST_LEVEL).for_each(|level| halve(&mut atlas, level));
    atlas
});

fn decoded() -> Vec<u8> {
    let file = Cursor::new(include_bytes!("../../assets/atlas.png"));
    let mut bytes = vec![0; WIDTH * HEIGHT * 4];
    let frame = png::Decoder::new(file).read_info().and_then(|mut reader| reader.next_frame(&mut bytes));
    frame.expect("the built-in atlas is a sound PNG");
    bytes
}

/// Where the copy that is halved `level` times starts.
fn origin(level: usize) -> (usize, usize) {
    if level == 0 { (0, 0) } else { (WIDTH - (WIDTH >> (level - 1)), HEIGHT) }
}

fn halve(atlas: &mut Image, level: usize) {
    let ((from_x, from_y), (to_x, to_y)) = (origin(level - 1), origin(level));
    for y in 0..HEIGHT >> level {
        for x in 0..WIDTH >> level {
            let first = (from_y + 2 * y) * WIDTH + from_x + 2 * x;
            let four = [0, 1, WIDTH, WIDTH + 1].map(|offset| atlas.pixels[first + offset]);
            let mean =
                |channel: usize| ((four.iter().map(|texel| u32::from(texel[channel])).sum::<u32>() + 2) / 4) as u8;
            atlas.pixels[(to_y + y) * WIDTH + to_x + x] = std::array::from_fn(mean);
        }
    }
}

/// The texels to show `area` of the full-size atlas with, when it spans `pixels` on screen.
pub(super) fn texels(area: Rect, pixels: f64) -> Rect {
    let mut level = 0;
    while level < SMALLEST_LEVEL && area.height() > 1.7 * pixels * f64::from(1 << level) {
        level += 1;
    }
    let (x, y) = origin(level);
    let shrink = |point: Point| point / f64::from(1 << level) + Point::new(x as f64, y as f64);
    Rect { min: shrink(area.min), max: shrink(area.max) }
}
