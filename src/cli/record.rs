//! `terrarium record`

use std::path::PathBuf;

use super::arguments::{Start, Threads, check_distinct, named_files, whole};
use super::console::{self, say_beside, warn, warning};
use super::remarks::Remarks;
use super::signals::{catch_stops, is_stopped, report_stop};
use crate::field::field_named;
use crate::files::{OutputFile, Stdout, file_error};
use crate::geometry::Rect;
use crate::picture::{Animation, Attribute, Image, Lens, Scene, Stage};
use crate::scenario::limits::FURTHEST;
use crate::words::unknown;
use crate::{Behaviours, Error, Simulation};

const LARGEST_SIZE: usize = 8192;
const MOST_FRAMES: u64 = 300;
/// Hundredths of a second. At two ticks a frame, this is about the window's usual speed.
const FRAME_DELAY: u16 = 7;

const EXAMPLES: &str = "\
Examples:
  terrarium record meadow --ticks 2000 --out meadow.png
  terrarium record meadow --ticks 300 --area 400,300,640,400 --size 640 --out close.gif
  terrarium record moths --ticks 500 --hide bark --colour-by shade --out shades.png";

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
    /// Leave out these fields
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    hide: Vec<String>,
    /// Colour the animals by this gene, or by this value that they show
    #[arg(long, value_name = "NAME", alias = "color-by")]
    colour_by: Option<String>,
    /// Leave out the legend of fields and colours
    #[arg(long)]
    no_legend: bool,
}

impl Arguments {
    fn lens(&self, world: &Simulation) -> Result<Lens, Error> {
        let hidden = self.hide.iter().map(|name| {
            let field =
                field_named(world.fields(), name).map_err(|cause| Error::refused(format!("--hide: {cause}")))?;
            Ok(world.fields()[field].rules().name.clone())
        });
        let colour_by = self.colour_by.clone().map(|name| {
            let is_a_gene = world.scenario().species.iter().any(|species| species.gene_named(&name).is_some());
            if is_a_gene { Attribute::Gene(name) } else { Attribute::Shown(name) }
        });
        Ok(Lens { hidden: hidden.collect::<Result<_, Error>>()?, colour_by })
    }
}

/// What the pictures show, and how.
struct Studio {
    stage: Stage,
    area: Rect,
    size: usize,
    has_legend: bool,
}

impl Studio {
    fn shoot(&mut self, world: &Simulation) -> (Scene, Image) {
        let scene = self.stage.scene(world);
        let image = scene.captioned_image(self.area, self.size, self.has_legend);
        (scene, image)
    }

    /// What animals show is known only once they have run.
    fn warn_of_unknown_attribute(&mut self, world: &Simulation) {
        let Some(wanted) = self.stage.lens.colour_by.clone() else { return };
        let known = self.stage.scene(world).attributes;
        if !known.contains(&wanted) {
            let cause = unknown("gene or shown value", wanted.name(), known.iter().map(Attribute::name));
            warn(warning(format_args!("--colour-by left every animal grey: {cause}")));
        }
    }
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
    let size = arguments.size.unwrap_or(if is_named("gif") { 800 } else { 1600 });
    let mut studio =
        Studio { stage: Stage::through(arguments.lens(&world)?), area, size, has_legend: !arguments.no_legend };
    catch_stops();
    let mut file = OutputFile::create(&arguments.out)?;
    let written = if is_named("gif") { film } else { photograph }(&mut world, arguments.ticks, &mut studio, &mut file);
    written.map_err(|cause| file.error(cause))?;
    file.finish()?;
    world.check_has_not_failed()?;
    studio.warn_of_unknown_attribute(&world);
    report_stop(format_args!("at tick {}", world.tick()));
    say_beside([&arguments.out], format_args!("Wrote {}, up to tick {}.", arguments.out.display(), world.tick()))
}

/// Runs `ticks` ticks, or until it is stopped, and tells `shoot` after each how many are left.
fn run(
    world: &mut Simulation,
    studio: &mut Studio,
    ticks: u64,
    mut shoot: impl FnMut(&Simulation, &mut Studio, u64) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let (bar, mut remarks) = (console::progress_bar(ticks, "ticks"), Remarks::default());
    for left in (0..ticks).rev() {
        world.step();
        console::warn_above(&bar, &remarks.on_tick(world));
        studio.stage.note(world);
        let left = if is_stopped() || world.failure().is_some() || world.has_stopped() { 0 } else { left };
        shoot(world, studio, left)?;
        bar.inc(1);
        if left == 0 {
            break;
        }
    }
    bar.finish_and_clear();
    Ok(())
}

fn photograph(world: &mut Simulation, ticks: u64, studio: &mut Studio, file: &mut OutputFile) -> std::io::Result<()> {
    // Seeing the last stretch tells the stage which way those who have stopped are facing.
    run(world, studio, ticks, |world, studio, left| {
        if left < 100 && left.is_multiple_of(5) {
            studio.stage.scene(world);
        }
        Ok(())
    })?;
    studio.shoot(world).1.write_png(file)
}

fn film(world: &mut Simulation, ticks: u64, studio: &mut Studio, file: &mut OutputFile) -> std::io::Result<()> {
    let (scene, first) = studio.shoot(world);
    let mut animation = Animation::new(file, &scene, &first)?;
    animation.add(&scene, &first, FRAME_DELAY)?;
    let stride = ticks.div_ceil(MOST_FRAMES - 1).max(2);
    run(world, studio, ticks, |world, studio, left| {
        if left.is_multiple_of(stride) {
            let (scene, image) = studio.shoot(world);
            animation.add(&scene, &image, FRAME_DELAY)?;
        }
        Ok(())
    })?;
    animation.finish()
}
