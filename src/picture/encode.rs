//! Images as PNG and GIF.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use super::Image;

/// The palette index that keeps the pixel of the frame before.
const UNCHANGED: u8 = 255;

impl Image {
    /// Writes the image as an opaque PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let colours: Vec<u8> = self.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&colours)?;
        Ok(writer.finish()?)
    }
}

/// A looping GIF with one palette, whose frames hold only what changed.
pub(crate) struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 4], u8>,
    shown: Vec<u8>,
}

impl<W: Write> Animation<W> {
    /// Frames will be `width` by `height`, in colours chosen to suit `sample`.
    pub fn new(out: W, width: usize, height: usize, sample: &Image) -> io::Result<Self> {
        let mut palette = palette_for(sample);
        palette.truncate(UNCHANGED.into());
        let mut table = palette.as_flattened().to_vec();
        table.resize(3 * 256, 0);
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &table).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, nearest: HashMap::new(), shown: vec![UNCHANGED; width * height] })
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

fn palette_for(sample: &Image) -> Vec<[u8; 3]> {
    let mut bytes = sample.pixels.as_flattened().to_vec();
    let frame = gif::Frame::from_rgba_speed(sample.width as u16, sample.height as u16, &mut bytes, 5);
    frame.palette.unwrap_or_default().as_chunks().0.to_vec()
}

fn nearest(palette: &[[u8; 3]], pixel: [u8; 4]) -> u8 {
    let distance =
        |colour: &[u8; 3]| colour.iter().zip(pixel).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    (0..palette.len()).min_by_key(|&index| distance(&palette[index])).unwrap_or(0) as u8
}
