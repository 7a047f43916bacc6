//! Arguments that several commands share.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::console::{takes_stdout, warn, warning};
use crate::experiment::{Dialect, MeasureNames};
use crate::files::{Stdout, file_error, real_path};
use crate::tooling::{Origin, Setting, is_save};
use crate::{Behaviours, Error, Simulation};

const MAX_THREADS: usize = 256;

/// Changes to the scenario.
#[derive(Args, Clone, Debug)]
pub(super) struct SettingFlags {
    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Change a value, as in species.fox.count=0; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE", value_parser = path_and_value)]
    set: Vec<Setting>,
}

impl SettingFlags {
    /// The seed is applied last, so it overrides `--set seed`.
    pub fn on(&self, name: &Path) -> Origin {
        let seed = self.seed.map(|seed| ("seed".to_owned(), seed.to_string()));
        Origin { name: name.to_owned(), settings: self.set.iter().cloned().chain(seed).collect() }
    }
}

/// SCENARIO, and changes to it.
#[derive(Args, Clone, Debug)]
pub(super) struct ScenarioArgs {
    /// A file or a zip, a built-in scenario or a save
    pub scenario: PathBuf,
    #[command(flatten)]
    flags: SettingFlags,
}

impl ScenarioArgs {
    pub fn origin(&self) -> Origin {
        self.flags.on(&self.scenario)
    }

    pub fn open(&self, behaviours: &Behaviours) -> Result<Simulation, Error> {
        let world = self.origin().open(behaviours)?;
        show_warnings(&self.scenario, &world.scenario().warnings);
        show_warnings(&self.scenario, &MeasureNames::chart_warnings(world.scenario(), behaviours));
        Ok(world)
    }
}

/// A save's warnings were already shown when its world was created.
pub(super) fn show_warnings<'a>(scenario: &Path, warnings: impl IntoIterator<Item = &'a String>) {
    if !is_save(scenario) {
        warnings.into_iter().for_each(|text| warn(warning(text)));
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub(super) struct Excel {
    /// Write CSV for Excel, which otherwise garbles other alphabets and takes digests for numbers
    #[arg(long)]
    excel: bool,
}

impl Excel {
    pub fn dialect(self) -> Dialect {
        if self.excel { Dialect::Excel } else { Dialect::Plain }
    }
}

/// Parses an output folder.
pub(super) fn folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" {
            Err("this is a folder of several files, so it cannot be stdout")
        } else {
            Ok(path)
        }
    })
}

fn path_and_value(text: &str) -> Result<Setting, String> {
    let (path, value) = text.split_once('=').ok_or("expected PATH=VALUE, as in species.fox.count=5")?;
    Ok((path.trim().to_owned(), value.to_owned()))
}

/// Parses a whole number from `min` to `max`.
pub(super) fn whole<Number>(min: Number, max: Number) -> impl Fn(&str) -> Result<Number, String> + Clone
where
    Number: FromStr + PartialOrd + Display + Copy,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("expected a whole number from {min} to {max}"))
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub(super) struct Threads {
    /// How many threads to use; the result is the same [default: all cores]
    #[arg(long, value_name = "T", value_parser = whole(1, MAX_THREADS))]
    threads: Option<usize>,
}

impl Threads {
    pub fn install<Output: Send>(self, work: impl FnOnce() -> Result<Output, Error> + Send) -> Result<Output, Error> {
        crate::experiment::thread_pool(self.threads.unwrap_or(0))?.install(work)
    }
}

/// The map and script files that `simulation` was loaded from.
pub(super) fn named_files(simulation: &Simulation) -> Vec<PathBuf> {
    let files = &simulation.scenario().files;
    files.texts.keys().filter_map(|name| files.path(name)).collect()
}

/// Refuses outputs that would replace each other, or one of `inputs`.
pub(super) fn check_distinct<'a, 'b>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'b PathBuf>,
) -> Result<(), Error> {
    let outputs: Vec<&PathBuf> = outputs.into_iter().collect();
    let on_stdout: Vec<_> = outputs.iter().filter(|output| Stdout::is_named_by(output)).collect();
    if on_stdout.len() > 1 && on_stdout.iter().any(|output| takes_stdout(output)) {
        return Err(file_error(on_stdout[1], "stdout is already named as another output"));
    }
    let mut taken: Vec<_> = inputs.into_iter().filter(|input| input.is_file()).map(|input| real_path(input)).collect();
    for output in outputs.into_iter().filter(|output| output.is_file() || !output.exists()) {
        if taken.contains(&real_path(output)) {
            return Err(file_error(output, "this file is already named as an input or as another output"));
        }
        taken.push(real_path(output));
    }
    Ok(())
}
