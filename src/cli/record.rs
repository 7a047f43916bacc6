//! `terrarium record`

use std::path::PathBuf;

use super::arguments::{Start, Threads, check_distinct, named_files, whole};
use super::console::{self, say_beside};
use super::remarks::Remarks;
use super::signals::{catch_stops, is_stopped, report_stop};
use crate::files::{OutputFile, Stdout, file_error};
use crate::geometry::Rect;
use crate::picture::{Animation, Stage};
use crate::scenario::limits::FURTHEST;
use crate::{Behaviours, Error, Simulation};

const LARGEST_SIZE: usize = 8192;
const MOST_FRAMES: u64 = 300;
/// Hundredths of a second. At two ticks a frame, this is about the window's usual speed.
const FRAME_DELAY: u16 = 7;

const EXAMPLES: &str = "\
Examples:
  terrarium record meadow --ticks 2000 --out meadow.png
  terrarium record meadow --ticks 300 --area 400,300,640,400 --size 640 --out close.gif";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// How many more ticks to run
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// A .png of the last tick, or a .gif of the run in at most 300 frames; - is a PNG on stdout
    #[arg(long, value_name = "F")]
    out: PathBuf,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    threads: Threads,
    /// The picture's longer side [default: 1600 for a PNG, 800 for a GIF]
    #[arg(long, value_name = "PIXELS", value_parser = whole(16, LARGEST_SIZE))]
    size: Option<usize>,
    /// The part of the world to show [default: all of it]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = area, allow_hyphen_values = true)]
    area: Option<Rect>,
}

fn area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<f64>> = text
        .split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f64| number.abs() <= FURTHEST))
        .collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width.min(height) >= 0.01 => Ok(Rect::new(x, y, width, height)),
        _ => Err("expected a top left corner, a width and a height, as in 400,300,640,400"),
    }
}

pub(super) fn record(arguments: &Arguments, behaviours: &Behaviours) -> Result<(), Error> {
    arguments.threads.install(|| run_and_draw(arguments, behaviours))
}

fn run_and_draw(arguments: &Arguments, behaviours: &Behaviours) -> Result<(), Error> {
    let is_named =
        |format: &str| arguments.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format));
    if !is_named("png") && !is_named("gif") && !Stdout::is_named_by(&arguments.out) {
        return Err(file_error(&arguments.out, "the name must end in .png or .gif"));
    }
    let mut world = arguments.start.open(behaviours)?;
    check_distinct(named_files(&world).iter().chain([&arguments.start.scenario]), [&arguments.out])?;
    let bounds = world.terrain().bounds();
    let area = arguments.area.unwrap_or(bounds);
    if !area.overlaps(bounds) {
        return Err(Error::refused(format!(
            "--area lies outside the world, which is {} by {}",
            bounds.width(),
            bounds.height()
        )));
    }
    catch_stops();
    let mut file = OutputFile::create(&arguments.out)?;
    let size = |usual| arguments.size.unwrap_or(usual);
    let written = if is_named("gif") {
        film(&mut world, arguments.ticks, area, size(800), &mut file)
    } else {
        photograph(&mut world, arguments.ticks, area, size(1600), &mut file)
    };
    written.map_err(|cause| file.error(cause))?;
    file.finish()?;
    world.check_has_not_failed()?;
    report_stop(format_args!("at tick {}", world.tick()));
    say_beside([&arguments.out], format_args!("Wrote {}, up to tick {}.", arguments.out.display(), world.tick()))
}

/// Runs `ticks` ticks, or until it is stopped, and tells `shoot` after each how many are left.
fn run(
    world: &mut Simulation,
    stage: &mut Stage,
    ticks: u64,
    mut shoot: impl FnMut(&Simulation, &mut Stage, u64) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let (bar, mut remarks) = (console::progress_bar(ticks, "ticks"), Remarks::default());
    for left in (0..ticks).rev() {
        world.step();
        console::warn_above(&bar, &remarks.on_tick(world));
        stage.note(world);
        let left = if is_stopped() || world.failure().is_some() || world.has_stopped() { 0 } else { left };
        shoot(world, stage, left)?;
        bar.inc(1);
        if left == 0 {
            break;
        }
    }
    bar.finish_and_clear();
    Ok(())
}

fn photograph(
    world: &mut Simulation,
    ticks: u64,
    area: Rect,
    size: usize,
    file: &mut OutputFile,
) -> std::io::Result<()> {
    let mut stage = Stage::default();
    // Seeing the last stretch tells the stage which way those who have stopped are facing.
    run(world, &mut stage, ticks, |world, stage, left| {
        if left < 100 && left.is_multiple_of(5) {
            stage.scene(world);
        }
        Ok(())
    })?;
    stage.scene(world).captioned_image(area, size, true).write_png(file)
}

fn film(world: &mut Simulation, ticks: u64, area: Rect, size: usize, file: &mut OutputFile) -> std::io::Result<()> {
    let mut stage = Stage::default();
    let scene = stage.scene(world);
    let first = scene.image(area, size);
    let mut animation = Animation::new(file, first.width, first.height, &scene.with_swatches(&first))?;
    animation.add(&first, FRAME_DELAY)?;
    let stride = ticks.div_ceil(MOST_FRAMES - 1).max(2);
    run(world, &mut stage, ticks, |world, stage, left| {
        if left.is_multiple_of(stride) {
            animation.add(&stage.scene(world).image(area, size), FRAME_DELAY)
        } else {
            Ok(())
        }
    })?;
    animation.finish()
}
