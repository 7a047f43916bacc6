//! Pictures and films of a running world.

use std::io::{self, Write};

use super::animation::Animation;
use super::image::Image;
use super::scene::Scene;
use super::stage::Stage;
use crate::{Rect, Simulation};

const MAX_FRAMES: u64 = 300;
/// Hundredths of a second. At two ticks a frame, this is about the window's usual speed.
const FRAME_DELAY: u16 = 7;

/// What the pictures show, and how.
pub(crate) struct Studio {
    pub stage: Stage,
    pub area: Rect,
    /// The longer side, in pixels.
    pub size: usize,
    pub has_legend: bool,
}

impl Studio {
    fn shoot(&mut self, world: &Simulation) -> (Scene, Image) {
        let scene = self.stage.scene(world);
        let image = scene.captioned_image(self.area, self.size, self.has_legend);
        (scene, image)
    }

    /// Runs one of the ticks that are `left`. None is left once the world ends, or no longer `goes_on`.
    fn advance(&mut self, world: &mut Simulation, left: &mut u64, goes_on: impl FnOnce(&Simulation) -> bool) {
        world.step();
        self.stage.note(world);
        *left = if goes_on(world) && world.failure().is_none() && !world.has_stopped() { *left - 1 } else { 0 };
    }

    /// A PNG of the last tick.
    pub fn photograph(
        &mut self,
        world: &mut Simulation,
        mut ticks: u64,
        mut goes_on: impl FnMut(&Simulation) -> bool,
        file: &mut impl Write,
    ) -> io::Result<()> {
        while ticks > 0 {
            self.advance(world, &mut ticks, &mut goes_on);
            // Seeing the last stretch tells the stage which way those who have stopped are facing.
            if ticks < 100 && ticks.is_multiple_of(5) {
                self.stage.scene(world);
            }
        }
        self.shoot(world).1.write_png(file)
    }

    /// A GIF of the run.
    pub fn film(
        &mut self,
        world: &mut Simulation,
        ticks: u64,
        mut goes_on: impl FnMut(&Simulation) -> bool,
        file: &mut impl Write,
    ) -> io::Result<()> {
        let mut film = Film::begin(self, world, ticks, file)?;
        while !film.is_over() {
            film.add_a_tick(self, world, &mut goes_on)?;
        }
        film.finish()?.flush()
    }
}

/// A GIF that is being made.
pub(crate) struct Film<W: Write> {
    animation: Animation<W>,
    /// Both in ticks.
    stride: u64,
    left: u64,
}

impl<W: Write> Film<W> {
    pub fn begin(studio: &mut Studio, world: &Simulation, ticks: u64, out: W) -> io::Result<Self> {
        let (scene, first) = studio.shoot(world);
        let mut animation = Animation::new(out, &scene, &first)?;
        animation.add(&scene, &first, FRAME_DELAY)?;
        Ok(Self { animation, stride: ticks.div_ceil(MAX_FRAMES - 1).max(2), left: ticks })
    }

    pub fn is_over(&self) -> bool {
        self.left == 0
    }

    /// Call until it is over.
    pub fn add_a_tick(
        &mut self,
        studio: &mut Studio,
        world: &mut Simulation,
        goes_on: impl FnOnce(&Simulation) -> bool,
    ) -> io::Result<()> {
        studio.advance(world, &mut self.left, goes_on);
        if self.left.is_multiple_of(self.stride) {
            let (scene, image) = studio.shoot(world);
            self.animation.add(&scene, &image, FRAME_DELAY)?;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<W> {
        self.animation.finish()
    }
}
