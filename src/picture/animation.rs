//! Images as a GIF.

use std::borrow::Cow;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::camera::Camera;
use super::draw_list::{DrawList, UP, tint};
use super::image::Image;
use super::scene::Scene;
use super::{creatures, sprites};
use crate::Point;

/// The palette index that keeps the pixel of the frame before.
const UNCHANGED: u8 = 255;

/// A pixel further than this from every colour of the palette, squared, looks wrong.
const MISFIT: u64 = 3 * 14 * 14;
/// So many such pixels are not noticed.
const FEW_MISFITS: usize = 20;

/// A looping GIF whose frames hold only what changed. It keeps one palette for as long as that serves.
pub(crate) struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    palette: Palette,
    /// Whether the palette is no longer the file's own, so that each frame must carry it.
    is_local: bool,
    /// How many misfits the first frame in this palette had.
    usual_misfits: Option<usize>,
    shown: Vec<u8>,
}

struct Palette {
    colours: Vec<[u8; 3]>,
    /// For each pixel met so far: its nearest colour, and whether that is a misfit.
    nearest: FxHashMap<[u8; 4], (u8, bool)>,
}

impl Palette {
    fn suiting(sample: &Image) -> Self {
        Self { colours: palette_for(sample), nearest: FxHashMap::default() }
    }

    fn table(&self) -> Vec<u8> {
        self.colours.as_flattened().iter().copied().chain(std::iter::repeat(0)).take(3 * 256).collect()
    }

    /// The image's indices, and how many are misfits.
    fn apply(&mut self, image: &Image) -> (Vec<u8>, usize) {
        let mut misfits = 0;
        let indices = image.pixels.iter().map(|&pixel| {
            let (index, is_misfit) = *self.nearest.entry(pixel).or_insert_with(|| {
                let index = nearest(&self.colours, pixel);
                (index, distance(self.colours[usize::from(index)], pixel) > MISFIT)
            });
            misfits += usize::from(is_misfit);
            index
        });
        (indices.collect(), misfits)
    }
}

impl<W: Write> Animation<W> {
    /// Frames will be like `first`, which is not added yet.
    pub fn new(out: W, scene: &Scene, first: &Image) -> io::Result<Self> {
        let palette = Palette::suiting(&scene.with_swatches(first));
        let mut encoder = gif::Encoder::new(out, first.width as u16, first.height as u16, &palette.table())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, is_local: false, usual_misfits: None, shown: vec![UNCHANGED; first.pixels.len()] })
    }

    /// Adds an `image` of `scene` that lasts `delay` hundredths of a second.
    pub fn add(&mut self, scene: &Scene, image: &Image, delay: u16) -> io::Result<()> {
        let (mut indices, mut misfits) = self.palette.apply(image);
        // Scripts bring in colours that nothing foretold.
        if self.usual_misfits.take_if(|usual| misfits > 2 * *usual + FEW_MISFITS).is_some() {
            (self.palette, self.is_local) = (Palette::suiting(&scene.with_swatches(image)), true);
            (indices, misfits) = self.palette.apply(image);
            self.shown.fill(UNCHANGED);
        }
        self.usual_misfits.get_or_insert(misfits);
        for (index, shown) in indices.iter_mut().zip(&mut self.shown) {
            if std::mem::replace(shown, *index) == *index {
                *index = UNCHANGED;
            }
        }
        let frame = gif::Frame {
            width: image.width as u16,
            height: image.height as u16,
            delay,
            transparent: Some(UNCHANGED),
            palette: self.is_local.then(|| self.palette.table()),
            buffer: Cow::Owned(indices),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

impl Scene {
    /// `image` above a row of every species, mark and field, so that a palette chosen from it suits later frames.
    fn with_swatches(&self, image: &Image) -> Image {
        let mut sample = image.clone();
        sample.pixels.extend_from_within(..image.width * (image.height / 4));
        sample.height += image.height / 4;
        let mut list = DrawList::new(Camera::fitting(sample.bounds(), sample.bounds()));
        let count = self.looks.len() + creatures::MARK_COLOURS.len() + self.shown_fields().count();
        let half = (image.width as f64 / count as f64).min(image.height as f64 / 4.0) / 2.0;
        let mut places = (0..count).map(|place| Point::new((2 * place + 1) as f64 * half, image.height as f64 + half));
        self.looks.iter().zip(&mut places).for_each(|(look, at)| look.draw(&mut list, at, half));
        creatures::MARK_COLOURS
            .into_iter()
            .chain(self.shown_fields().map(|field| field.colour))
            .zip(places)
            .for_each(|(colour, at)| list.sprite(sprites::GLOW, at, UP, half / 2.0, tint(colour, 1.0)));
        sample.draw_from(&self.atlas, &list.quads);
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
