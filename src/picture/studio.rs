//! Pictures and films of a running world.

use std::io::{self, Write};

use super::animation::Animation;
use super::image::Image;
use super::scene::Scene;
use super::stage::Stage;
use crate::Simulation;
use crate::geometry::Rect;

const MOST_FRAMES: u64 = 300;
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

    /// Runs `ticks` ticks, or as long as it `goes_on` after each, and tells `shoot` how many are left.
    fn run(
        &mut self,
        world: &mut Simulation,
        ticks: u64,
        mut goes_on: impl FnMut(&Simulation) -> bool,
        mut shoot: impl FnMut(&mut Self, &Simulation, u64) -> io::Result<()>,
    ) -> io::Result<()> {
        for left in (0..ticks).rev() {
            world.step();
            self.stage.note(world);
            let left = if goes_on(world) && world.failure().is_none() && !world.has_stopped() { left } else { 0 };
            shoot(self, world, left)?;
            if left == 0 {
                break;
            }
        }
        Ok(())
    }

    /// A PNG of the last tick.
    #[cfg(feature = "cli")]
    pub fn photograph(
        &mut self,
        world: &mut Simulation,
        ticks: u64,
        goes_on: impl FnMut(&Simulation) -> bool,
        file: &mut impl Write,
    ) -> io::Result<()> {
        // Seeing the last stretch tells the stage which way those who have stopped are facing.
        self.run(world, ticks, goes_on, |studio, world, left| {
            if left < 100 && left.is_multiple_of(5) {
                studio.stage.scene(world);
            }
            Ok(())
        })?;
        self.shoot(world).1.write_png(file)
    }

    /// A GIF of the run.
    pub fn film(
        &mut self,
        world: &mut Simulation,
        ticks: u64,
        goes_on: impl FnMut(&Simulation) -> bool,
        file: &mut impl Write,
    ) -> io::Result<()> {
        let (scene, first) = self.shoot(world);
        let mut animation = Animation::new(file, &scene, &first)?;
        animation.add(&scene, &first, FRAME_DELAY)?;
        let stride = ticks.div_ceil(MOST_FRAMES - 1).max(2);
        self.run(world, ticks, goes_on, |studio, world, left| {
            if left.is_multiple_of(stride) {
                let (scene, image) = studio.shoot(world);
                animation.add(&scene, &image, FRAME_DELAY)?;
            }
            Ok(())
        })?;
        animation.finish()
    }
}
