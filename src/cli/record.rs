use std::path::PathBuf;

use super::args::{ScenarioArgs, Threads, check_distinct, named_files, whole};
use super::console::{self, say_beside, warn, warning};
use super::reporter::Reporter;
use super::signals::{catch_stops, is_stopped, report_stop};
use super::strict::Strict;
use crate::files::{OutputFile, Stdout, file_error};
use crate::picture::{Attribute, OffscreenRenderer, SIZES, SceneBuilder, ViewOptions};
use crate::tooling::MAX_COORDINATE;
use crate::words::unknown;
use crate::{Behaviours, Error, Rect, Simulation};

const EXAMPLES: &str = "\
Examples:
  terrarium record meadow --ticks 2000 --out meadow.png
  terrarium record meadow --ticks 300 --area 400,300,640,400 --size 640 --out close.gif
  terrarium record moths --ticks 500 --hide bark --colour-by shade --out shades.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct RecordArgs {
    /// How many more ticks to run
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// A .png of the last tick, or a .gif of the run in at most 300 frames; - is a PNG on stdout
    #[arg(long, value_name = "F")]
    out: PathBuf,
    #[command(flatten)]
    start: ScenarioArgs,
    #[command(flatten)]
    release: super::creature::ReleaseFlags,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    strict: Strict,
    /// The picture's longer side [default: 1600 for a PNG, 800 for a GIF]
    #[arg(long, value_name = "PIXELS", value_parser = whole(*SIZES.start(), *SIZES.end()))]
    size: Option<usize>,
    /// The part of the world to show [default: all of it]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Leave out these fields
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    hide: Vec<String>,
    /// Colour the animals by line, founder, a trait, a gene or a value that they show
    #[arg(long, value_name = "NAME", alias = "color-by")]
    colour_by: Option<String>,
    /// Leave out the legend of fields and colours
    #[arg(long)]
    no_legend: bool,
}

impl RecordArgs {
    fn options(&self, world: &Simulation) -> Result<ViewOptions, Error> {
        let hidden = self.hide.iter().map(|name| {
            let field = world.field(name).map_err(|error| error.reworded(|cause| format!("--hide: {cause}")))?;
            Ok(field.name().to_owned())
        });
        let (usual, hidden) = (ViewOptions::of(world.scenario()), hidden.collect::<Result<_, Error>>()?);
        let asked = self
            .colour_by
            .clone()
            .map(|name| Attribute::gene(&name, world.scenario()).unwrap_or(Attribute::Shown(name)));
        Ok(ViewOptions { hidden, colour_by: asked.or(usual.colour_by), ..usual })
    }
}

/// Checked after the run, since scripts set shown values as they go.
fn warn_of_unknown_attribute(scenes: &mut SceneBuilder, world: &Simulation) {
    let Some(wanted) = scenes.options.colour_by.clone() else { return };
    let mut known = scenes.scene(world).attributes;
    known.retain(|it| matches!(it, Attribute::Gene(_) | Attribute::Shown(_)));
    known.extend(Attribute::all_built_in());
    if !known.contains(&wanted) && Attribute::built_in(wanted.name()).is_none() {
        let cause = unknown("gene or shown value", wanted.name(), known.iter().map(Attribute::name));
        warn(warning(format_args!("there was nothing to colour the animals by: {cause}")));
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

pub(super) fn record(args: &RecordArgs, behaviours: &Behaviours) -> Result<(), Error> {
    args.threads.install(|| run_and_draw(args, behaviours))
}

fn run_and_draw(args: &RecordArgs, behaviours: &Behaviours) -> Result<(), Error> {
    let is_named = |format: &str| args.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format));
    if !is_named("png") && !is_named("gif") && !Stdout::is_named_by(&args.out) {
        return Err(file_error(&args.out, "the name must end in .png or .gif"));
    }
    let mut world = args.start.open(behaviours)?;
    check_distinct(named_files(&world).iter().chain([&args.start.scenario]).chain(args.release.paths()), [&args.out])?;
    args.release.apply(&mut world)?;
    let bounds = world.terrain().bounds();
    let area = args.area.unwrap_or(bounds);
    if !area.overlaps(bounds) {
        return Err(Error::refused(format!(
            "--area lies outside the world, which is {} by {}",
            bounds.width(),
            bounds.height()
        )));
    }
    let size = args.size.unwrap_or(if is_named("gif") { 800 } else { 1600 });
    let mut renderer =
        OffscreenRenderer { scenes: SceneBuilder::new(args.options(&world)?), area, size, has_legend: !args.no_legend };
    catch_stops();
    let mut file = OutputFile::create(&args.out)?;
    let (bar, mut reporter) = (console::progress_bar(args.ticks, "ticks"), Reporter::default());
    let keeps_going = |world: &Simulation| {
        console::warn_above(&bar, &reporter.on_tick(world));
        bar.inc(1);
        !is_stopped() && args.strict.check(world).is_ok()
    };
    let written = match is_named("gif") {
        true => renderer.write_gif(&mut world, args.ticks, keeps_going, &mut file),
        false => renderer.write_png(&mut world, args.ticks, keeps_going, &mut file),
    };
    bar.finish_and_clear();
    written.map_err(|cause| file.error(cause))?;
    file.finish()?;
    world.check_has_not_failed()?;
    args.strict.check(&world)?;
    warn_of_unknown_attribute(&mut renderer.scenes, &world);
    report_stop(format_args!("at tick {}", world.tick()));
    say_beside([&args.out], format_args!("Wrote {}, up to tick {}.", args.out.display(), world.tick()))
}
