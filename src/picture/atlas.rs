//! The texture atlas: `assets/atlas.png`, with its mip levels beneath it.
//!
//! Each quad's level is chosen here, not on the GPU, so the window and the rasteriser sample the same texels.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use super::image::Image;
use crate::tooling::Art;
use crate::{Point, Rect};

const WIDTH: usize = 2048;
const HEIGHT: usize = 1280;
const SMALLEST_LEVEL: usize = 4;
/// Custom sprites go below the mip levels, each with its own levels to its right.
const ART_TOP: usize = HEIGHT * 3 / 2;
const ART_PER_ROW: usize = WIDTH / (2 * Art::SIDE);

/// The texture, with premultiplied alpha.
pub(super) static ATLAS: LazyLock<Arc<Image>> = LazyLock::new(|| {
    let mut atlas = Image::new(WIDTH, ART_TOP, [0; 4]);
    for (texel, &[red, green, blue, alpha]) in atlas.pixels.iter_mut().zip(decoded().as_chunks().0) {
        let scale = |channel: u8| (u32::from(channel) * u32::from(alpha) / 255) as u8;
        *texel = [scale(red), scale(green), scale(blue), alpha];
    }
    (1..=SMALLEST_LEVEL)
        .for_each(|level| halve(&mut atlas, origin(level - 1), origin(level), [WIDTH >> level, HEIGHT >> level]));
    Arc::new(atlas)
});

/// The atlas with custom sprites added.
pub(super) fn with<'a>(arts: impl Iterator<Item = &'a Arc<Art>>) -> Arc<Image> {
    let mut shared = Arc::clone(&ATLAS);
    for art in arts {
        let (atlas, Point { x, y }) = (Arc::make_mut(&mut shared), place_of(art).min);
        let origin = |level: usize| (x as usize + art_offset(level), y as usize);
        atlas.height = atlas.height.max(y as usize + Art::SIDE);
        atlas.pixels.resize(WIDTH * atlas.height, [0; 4]);
        for (row, texels) in (y as usize..).zip(art.texels.chunks(Art::SIDE)) {
            atlas.pixels[row * WIDTH + x as usize..][..Art::SIDE].copy_from_slice(texels);
        }
        (1..=SMALLEST_LEVEL).for_each(|level| halve(atlas, origin(level - 1), origin(level), [Art::SIDE >> level; 2]));
    }
    shared
}

pub(super) fn place_of(art: &Art) -> Rect {
    let (x, y) = (art.slot % ART_PER_ROW * 2 * Art::SIDE, ART_TOP + art.slot / ART_PER_ROW * Art::SIDE);
    Rect::new(x as f64, y as f64, Art::SIDE as f64, Art::SIDE as f64)
}

fn art_offset(level: usize) -> usize {
    2 * Art::SIDE - ((2 * Art::SIDE) >> level)
}

fn decoded() -> Vec<u8> {
    let file = Cursor::new(include_bytes!("../../assets/atlas.png"));
    let mut bytes = vec![0; WIDTH * HEIGHT * 4];
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::ALPHA);
    let frame = decoder.read_info().and_then(|mut reader| reader.next_frame(&mut bytes));
    frame.expect("the built-in atlas is a sound PNG");
    bytes
}

/// The top left corner of a mip level.
fn origin(level: usize) -> (usize, usize) {
    if level == 0 { (0, 0) } else { (WIDTH - (WIDTH >> (level - 1)), HEIGHT) }
}

fn halve(
    atlas: &mut Image,
    (from_x, from_y): (usize, usize),
    (to_x, to_y): (usize, usize),
    [width, height]: [usize; 2],
) {
    for y in 0..height {
        for x in 0..width {
            let first = (from_y + 2 * y) * WIDTH + from_x + 2 * x;
            let four = [0, 1, WIDTH, WIDTH + 1].map(|offset| atlas.pixels[first + offset]);
            let mean =
                |channel: usize| ((four.iter().map(|texel| u32::from(texel[channel])).sum::<u32>() + 2) / 4) as u8;
            atlas.pixels[(to_y + y) * WIDTH + to_x + x] = std::array::from_fn(mean);
        }
    }
}

/// Maps `area` to the mip level that suits a size of `pixels`.
pub(super) fn texels(area: Rect, pixels: f64) -> Rect {
    let mut level = 0;
    while level < SMALLEST_LEVEL && area.height() > 1.7 * pixels * f64::from(1 << level) {
        level += 1;
    }
    if area.min.y >= ART_TOP as f64 {
        let side = (Art::SIDE >> level) as f64;
        return Rect::new(area.min.x + art_offset(level) as f64, area.min.y, side, side);
    }
    let (x, y) = origin(level);
    let shrink = |point: Point| point / f64::from(1 << level) + Point::new(x as f64, y as f64);
    Rect { min: shrink(area.min), max: shrink(area.max) }
}
