//! Images as a GIF.

use std::borrow::Cow;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::camera::Camera;
use super::draw_list::{DrawList, UP, tint};
use super::image::Image;
use super::scene::Scene;
use super::{creatures, sprites};
use crate::geometry::Point;

/// The palette index that keeps the pixel of the frame before.
const UNCHANGED: u8 = 255;

/// A looping GIF with one palette, whose frames hold only what changed.
pub(crate) struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    palette: Vec<[u8; 3]>,
    nearest: FxHashMap<[u8; 4], u8>,
    shown: Vec<u8>,
}

impl<W: Write> Animation<W> {
    /// Frames will be `width` by `height`, in colours chosen to suit `sample`.
    pub fn new(out: W, width: usize, height: usize, sample: &Image) -> io::Result<Self> {
        let palette = palette_for(sample);
        let mut table = palette.as_flattened().to_vec();
        table.resize(3 * 256, 0);
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &table).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, nearest: FxHashMap::default(), shown: vec![UNCHANGED; width * height] })
    }

    /// Adds a frame that lasts `delay` hundredths of a second.
    pub fn add(&mut self, image: &Image, delay: u16) -> io::Result<()> {
        let changes = image.pixels.iter().zip(&mut self.shown).map(|(&pixel, shown)| {
            let index = *self.nearest.entry(pixel).or_insert_with(|| nearest(&self.palette, pixel));
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        });
        let frame = gif::Frame {
            width: image.width as u16,
            height: image.height as u16,
            delay,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(changes.collect()),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

impl Scene {
    /// `image` above a row of every species and mark, so that a palette chosen from it suits later frames.
    pub fn with_swatches(&self, image: &Image) -> Image {
        let mut sample = image.clone();
        sample.pixels.extend_from_within(..image.width * (image.height / 4));
        sample.height += image.height / 4;
        let mut list = DrawList::new(Camera::fitting(sample.bounds(), sample.bounds()));
        let count = self.looks.len() + creatures::MARK_COLOURS.len();
        let half = (image.width as f64 / count as f64).min(image.height as f64 / 4.0) / 2.0;
        let mut places = (0..count).map(|place| Point::new((2 * place + 1) as f64 * half, image.height as f64 + half));
        self.looks.iter().zip(&mut places).for_each(|(look, at)| look.draw(&mut list, at, half));
        creatures::MARK_COLOURS
            .into_iter()
            .zip(places)
            .for_each(|(colour, at)| list.sprite(sprites::GLOW, at, UP, half / 2.0, tint(colour, 1.0)));
        sample.draw(&list.quads);
        sample
    }
}

/// Adds, again and again, the colour that is worst served so far. Frequency counts for little, so
/// that a lone animal keeps its colour in a field of grass.
fn palette_for(sample: &Image) -> Vec<[u8; 3]> {
    let mut pixels = sample.pixels.clone();
    pixels.sort_unstable();
    // Each colour, its weight, and its distance from the palette.
    let mut colours: Vec<_> =
        pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len().isqrt() as u64, u64::from(u32::MAX))).collect();
    let mut palette = Vec::new();
    while palette.len() < UNCHANGED.into()
        && let Some(&([red, green, blue, _], ..)) = colours.iter().max_by_key(|(_, weight, gap)| weight * gap)
    {
        palette.push([red, green, blue]);
        colours.iter_mut().for_each(|(colour, _, gap)| *gap = distance([red, green, blue], *colour).min(*gap));
    }
    palette
}

fn distance(colour: [u8; 3], pixel: [u8; 4]) -> u64 {
    colour.into_iter().zip(pixel).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}

fn nearest(palette: &[[u8; 3]], pixel: [u8; 4]) -> u8 {
    (0..palette.len()).min_by_key(|&index| distance(palette[index], pixel)).unwrap_or(0) as u8
}
