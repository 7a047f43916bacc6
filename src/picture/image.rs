use std::io::{self, Write};

use crate::Rect;

/// A picture, from [`Simulation::picture`](crate::Simulation::picture).
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Rows of RGBA, top first, with premultiplied alpha.
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Its width and height, in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// Each pixel's red, green and blue, row by row from the top left.
    pub fn to_rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().collect()
    }

    /// The contents of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        self.write_png(&mut png).expect("it is all in memory");
        png
    }

    pub(crate) fn new(width: usize, height: usize, colour: [u8; 4]) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f64, self.height as f64)
    }

    pub(crate) fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.to_rgb())?;
        Ok(writer.finish()?)
    }
}
