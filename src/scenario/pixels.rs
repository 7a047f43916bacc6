//! A PNG that a scenario names, as a map or as a species' picture.

use std::io::Cursor;

use super::named_files::Files;
use crate::organism::Art;
use crate::{Error, ErrorKind};

/// In pixels.
const MAX_SIDE: u32 = 4096;

pub(super) struct Pixels {
    pub width: usize,
    /// Red, green, blue and alpha, row by row.
    pub colours: Vec<[u8; 4]>,
}

impl Pixels {
    pub fn read(name: &str, files: &mut Files) -> Result<Self, Error> {
        Self::decode(&files.picture(name)?).map_err(|cause| Error::in_file(ErrorKind::File, name, cause))
    }

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause: png::DecodingError| format!("this cannot be read as a PNG; save it as one ({cause})");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > MAX_SIDE {
            return Err(format!("{width} by {height} pixels are more than the limit of {MAX_SIDE} a side"));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let colours =
            pixels.map(|pixel| [0, 1, 2, 3].map(|channel| pixel[if pixel.len() == 4 { channel } else { channel / 3 }]));
        Ok(Self { width: frame.width as usize, colours: colours.collect() })
    }

    fn height(&self) -> usize {
        self.colours.len() / self.width
    }

    /// The pixels within `range` of the one at this index.
    pub fn around(&self, at: usize, range: usize) -> impl Iterator<Item = [u8; 4]> {
        let span = move |middle: usize, count: usize| middle.saturating_sub(range)..(middle + range + 1).min(count);
        let rows = span(at / self.width, self.height());
        rows.flat_map(move |row| &self.colours[row * self.width..][span(at % self.width, self.width)]).copied()
    }

    /// Scaled to fit a sprite's square, each texel the mean of the pixels under it, which keeps pixel art crisp.
    pub fn as_art(&self, slot: usize) -> Art {
        const MARGIN: f64 = 6.0;
        let scale = self.width.max(self.height()) as f64 / (Art::SIDE as f64 - 2.0 * MARGIN);
        let span = |texel: usize, count: usize| {
            let edge = |texel: usize| (texel as f64 - Art::SIDE as f64 / 2.0) * scale + count as f64 / 2.0;
            let (first, end) = (edge(texel).floor(), edge(texel + 1).floor());
            first as usize..(end.max(first + 1.0) as usize).min(count)
        };
        let texel = |at: usize| {
            let (rows, columns) = (span(at / Art::SIDE, self.height()), span(at % Art::SIDE, self.width));
            let pixels =
                rows.flat_map(|row| columns.clone().map(move |column| self.colours[row * self.width + column]));
            let (mut sums, mut count) = ([0; 4], 0);
            for [red, green, blue, alpha] in pixels {
                sums.iter_mut()
                    .zip([red, green, blue, 255])
                    .for_each(|(sum, it)| *sum += u32::from(it) * u32::from(alpha));
                count += 255;
            }
            sums.map(|sum| (sum / count.max(1)) as u8)
        };
        Art { slot, texels: (0..Art::SIDE * Art::SIDE).map(texel).collect() }
    }
}
