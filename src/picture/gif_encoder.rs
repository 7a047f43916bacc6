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

/// A pixel whose squared distance from the palette exceeds this is an outlier.
const MAX_ERROR: u64 = 3 * 14 * 14;
/// This many extra outliers are not worth a new palette.
const FEW_OUTLIERS: usize = 20;

/// A looping GIF of delta frames. The palette is rebuilt only when it no longer fits.
pub(crate) struct GifEncoder<W: Write> {
    encoder: gif::Encoder<W>,
    palette: Palette,
    /// Whether frames need a local palette.
    is_local: bool,
    /// The outlier count of this palette's first frame.
    usual_outliers: Option<usize>,
    shown: Vec<u8>,
}

struct Palette {
    colours: Vec<[u8; 3]>,
    /// A cache of each pixel's nearest colour, and whether it is an outlier.
    nearest: FxHashMap<[u8; 4], (u8, bool)>,
}

impl Palette {
    fn fitted_to(sample: &Image) -> Self {
        Self { colours: palette_for(sample), nearest: FxHashMap::default() }
    }

    fn table(&self) -> Vec<u8> {
        self.colours.as_flattened().iter().copied().chain(std::iter::repeat(0)).take(3 * 256).collect()
    }

    fn apply(&mut self, image: &Image) -> (Vec<u8>, usize) {
        let mut outliers = 0;
        let indices = image.pixels.iter().map(|&pixel| {
            let (index, is_outlier) = *self.nearest.entry(pixel).or_insert_with(|| {
                let index = nearest(&self.colours, pixel);
                (index, distance(self.colours[usize::from(index)], pixel) > MAX_ERROR)
            });
            outliers += usize::from(is_outlier);
            index
        });
        (indices.collect(), outliers)
    }
}

impl<W: Write> GifEncoder<W> {
    /// Builds the palette from `first`, without adding it as a frame.
    pub fn new(out: W, scene: &Scene, first: &Image) -> io::Result<Self> {
        let palette = Palette::fitted_to(&scene.with_swatches(first));
        let mut encoder = gif::Encoder::new(out, first.width as u16, first.height as u16, &palette.table())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, is_local: false, usual_outliers: None, shown: vec![UNCHANGED; first.pixels.len()] })
    }

    /// Adds an `image` of `scene` that lasts `delay` hundredths of a second.
    pub fn add(&mut self, scene: &Scene, image: &Image, delay: u16) -> io::Result<()> {
        let (mut indices, mut outliers) = self.palette.apply(image);
        // Scripts can introduce new colours.
        if self.usual_outliers.take_if(|usual| outliers > 2 * *usual + FEW_OUTLIERS).is_some() {
            (self.palette, self.is_local) = (Palette::fitted_to(&scene.with_swatches(image)), true);
            (indices, outliers) = self.palette.apply(image);
            self.shown.fill(UNCHANGED);
        }
        self.usual_outliers.get_or_insert(outliers);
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
        let count = self.skins.len() + creatures::MARK_COLOURS.len() + self.shown_fields().count();
        let half = (image.width as f64 / count as f64).min(image.height as f64 / 4.0) / 2.0;
        let mut places = (0..count).map(|place| Point::new((2 * place + 1) as f64 * half, image.height as f64 + half));
        self.skins.iter().zip(&mut places).for_each(|(skin, at)| skin.draw(&mut list, at, half));
        creatures::MARK_COLOURS
            .into_iter()
            .chain(self.shown_fields().map(|field| field.colour))
            .zip(places)
            .for_each(|(colour, at)| list.sprite(sprites::GLOW, at, UP, half / 2.0, tint(colour, 1.0)));
        sample.draw_from(&self.atlas, &list.quads);
        sample
    }
}

/// Greedy farthest-point selection. Frequency has little weight, so a lone animal keeps its colour.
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
