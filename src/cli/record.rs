//! `terrarium record`

use std::path::PathBuf;

use super::arguments::{Start, Threads, check_distinct, named_files, whole};
use super::console::{self, say_beside, warn, warning};
use super::remarks::Remarks;
use super::signals::{catch_stops, is_stopped, report_stop};
use super::strict::Strict;
use crate::files::{OutputFile, Stdout, file_error};
use crate::picture::{Attribute, Lens, Stage, Studio};
use crate::tooling::MAX_COORDINATE;
use crate::words::unknown;
use crate::{Behaviours, Error, Rect, Simulation};

const MAX_SIZE: usize = 8192;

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
    #[command(flatten)]
    strict: Strict,
    /// The picture's longer side [default: 1600 for a PNG, 800 for a GIF]
    #[arg(long, value_name = "PIXELS", value_parser = whole(16, MAX_SIZE))]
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
            let field = world.field(name).map_err(|error| error.reworded(|cause| format!("--hide: {cause}")))?;
            Ok(field.name().to_owned())
        });
        let colour_by = self.colour_by.clone().map(|name| {
            let is_a_gene = world.scenario().species.iter().any(|species| species.gene_named(&name).is_some());
            if is_a_gene { Attribute::Gene(name) } else { Attribute::Shown(name) }
        });
        Ok(Lens { hidden: hidden.collect::<Result<_, Error>>()?, colour_by })
    }
}

/// What animals show is known only once they have run.
fn warn_of_unknown_attribute(stage: &mut Stage, world: &Simulation) {
    let Some(wanted) = stage.lens.colour_by.clone() else { return };
    let known = stage.scene(world).attributes;
    if !known.contains(&wanted) {
        let cause = unknown("gene or shown value", wanted.name(), known.iter().map(Attribute::name));
        warn(warning(format_args!("--colour-by left every animal grey: {cause}")));
    }
}

fn area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<f64>> = text
        .split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f64| number.abs() <= MAX_COORDINATE))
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
    let (bar, mut remarks) = (console::progress_bar(arguments.ticks, "ticks"), Remarks::default());
    let goes_on = |world: &Simulation| {
        console::warn_above(&bar, &remarks.on_tick(world));
        bar.inc(1);
        !is_stopped() && arguments.strict.check(world).is_ok()
    };
    let written = match is_named("gif") {
        true => studio.film(&mut world, arguments.ticks, goes_on, &mut file),
        false => studio.photograph(&mut world, arguments.ticks, goes_on, &mut file),
    };
    bar.finish_and_clear();
    written.map_err(|cause| file.error(cause))?;
    file.finish()?;
    world.check_has_not_failed()?;
    arguments.strict.check(&world)?;
    warn_of_unknown_attribute(&mut studio.stage, &world);
    report_stop(format_args!("at tick {}", world.tick()));
    say_beside([&arguments.out], format_args!("Wrote {}, up to tick {}.", arguments.out.display(), world.tick()))
}
