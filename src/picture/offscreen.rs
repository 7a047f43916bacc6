use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::gif_encoder::GifEncoder;
use super::image::Image;
use super::scene::Scene;
use super::scene_builder::SceneBuilder;
use super::view_options::ViewOptions;
use crate::{Error, Rect, Simulation};

const MAX_FRAMES: u64 = 300;
/// Hundredths of a second. At two ticks a frame, this is about the window's usual speed.
const FRAME_DELAY: u16 = 7;

/// Of a picture's longer side, in pixels.
pub(crate) const SIZES: RangeInclusive<usize> = 16..=8192;

impl Simulation {
    /// The whole world as `terrarium record` draws it, with `size` pixels along its longer side. It needs the `cli` or
    /// `viewer` feature, but no display.
    ///
    /// # Errors
    /// If `size` is not from 16 to 8,192.
    pub fn picture(&self, size: usize) -> Result<Image, Error> {
        if !SIZES.contains(&size) {
            return Err(Error::refused(format!("a picture's size must be from {} to {}", SIZES.start(), SIZES.end())));
        }
        let scene = SceneBuilder::new(ViewOptions::of(self.scenario())).scene(self);
        Ok(scene.captioned_image(self.terrain().bounds(), size, false))
    }
}

pub(crate) struct OffscreenRenderer {
    pub scenes: SceneBuilder,
    pub area: Rect,
    /// The longer side, in pixels.
    pub size: usize,
    pub has_legend: bool,
}

impl OffscreenRenderer {
    fn render(&mut self, world: &Simulation) -> (Scene, Image) {
        let scene = self.scenes.scene(world);
        let image = scene.captioned_image(self.area, self.size, self.has_legend);
        (scene, image)
    }

    /// Runs a tick and decrements `left`, or zeroes it if the run must end.
    fn advance(&mut self, world: &mut Simulation, left: &mut u64, keeps_going: impl FnOnce(&Simulation) -> bool) {
        world.step();
        self.scenes.observe(world);
        *left = if keeps_going(world) && world.failure().is_none() && !world.has_stopped() { *left - 1 } else { 0 };
    }

    pub fn write_png(
        &mut self,
        world: &mut Simulation,
        mut ticks: u64,
        mut keeps_going: impl FnMut(&Simulation) -> bool,
        file: &mut impl Write,
    ) -> io::Result<()> {
        while ticks > 0 {
            self.advance(world, &mut ticks, &mut keeps_going);
            // Warms up the animation state, so that resting animals face the right way.
            if ticks < 100 && ticks.is_multiple_of(5) {
                self.scenes.scene(world);
            }
        }
        self.render(world).1.write_png(file)
    }

    pub fn write_gif(
        &mut self,
        world: &mut Simulation,
        ticks: u64,
        mut keeps_going: impl FnMut(&Simulation) -> bool,
        file: &mut impl Write,
    ) -> io::Result<()> {
        let mut recorder = GifRecorder::begin(self, world, ticks, file)?;
        while !recorder.is_over() {
            recorder.advance(self, world, &mut keeps_going)?;
        }
        recorder.finish()?.flush()
    }
}

pub(crate) struct GifRecorder<W: Write> {
    encoder: GifEncoder<W>,
    /// Both in ticks.
    stride: u64,
    left: u64,
}

impl<W: Write> GifRecorder<W> {
    pub fn begin(renderer: &mut OffscreenRenderer, world: &Simulation, ticks: u64, out: W) -> io::Result<Self> {
        let (scene, first) = renderer.render(world);
        let mut encoder = GifEncoder::new(out, &scene, &first)?;
        encoder.add(&scene, &first, FRAME_DELAY)?;
        Ok(Self { encoder, stride: ticks.div_ceil(MAX_FRAMES - 1).max(2), left: ticks })
    }

    pub fn is_over(&self) -> bool {
        self.left == 0
    }

    /// Call until it is over.
    pub fn advance(
        &mut self,
        renderer: &mut OffscreenRenderer,
        world: &mut Simulation,
        keeps_going: impl FnOnce(&Simulation) -> bool,
    ) -> io::Result<()> {
        renderer.advance(world, &mut self.left, keeps_going);
        if self.left.is_multiple_of(self.stride) {
            let (scene, image) = renderer.render(world);
            self.encoder.add(&scene, &image, FRAME_DELAY)?;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.finish()
    }
}
