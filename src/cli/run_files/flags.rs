//! The flags that ask for a run's files, and those files together.

use std::path::{Path, PathBuf};

use clap::ArgGroup;

use super::counts::CountsFile;
use super::events::EventsFile;
use super::grid::GridFile;
use super::measures::MeasuresFile;
use super::plot;
use super::run_file::RunFile;
use super::save::SaveFile;
use super::table::TableFile;
use super::trace::TraceFile;
use super::tree::TreeFile;
use crate::cli::args::{Excel, check_distinct, named_files, whole};
use crate::cli::console::all_of;
use crate::tooling::is_save;
use crate::{Error, Simulation};

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("tables").args(["csv", "measures", "events", "table"]).multiple(true)),
    group(ArgGroup::new("sampled").args(["measures", "trace"]).multiple(true)),
    mut_arg("excel", |excel| excel.requires("tables"))
)]
pub(crate) struct FileFlags {
    /// Write each tick's counts and mean traits as CSV
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    /// Write each tick's measures as CSV
    #[arg(long, value_name = "F")]
    measures: Option<PathBuf>,
    /// Write each birth, death and logged event as CSV
    #[arg(long, value_name = "F")]
    events: Option<PathBuf>,
    /// Write a field's cells at the end as a CSV grid; may be repeated
    #[arg(long, value_name = "FIELD=F", value_parser = named_file("expected FIELD=FILE, as in scent=scent.csv"))]
    grid: Vec<(String, PathBuf)>,
    /// Write the rows that the world's script adds to a table as CSV; may be repeated
    #[arg(long, value_name = "NAME=F", value_parser = named_file("expected NAME=FILE, as in purses=purses.csv"))]
    table: Vec<(String, PathBuf)>,
    #[command(flatten)]
    excel: Excel,
    /// Draw the scenario's charts, or else its populations, as SVG
    #[arg(long, value_name = "F")]
    plot: Option<PathBuf>,
    /// Plot this instead: measures as A,B or "A against B", a gene, or a chart's title; may be repeated
    #[arg(long, value_name = "WHAT", requires = "plot")]
    chart: Vec<String>,
    /// Write each tick's organisms as a line of JSON
    #[arg(long, value_name = "F")]
    trace: Option<PathBuf>,
    /// Trace only these species
    #[arg(long, value_name = "SPECIES,..", requires = "trace")]
    only: Vec<String>,
    /// Add these to each organism of the trace, as in energy,age,memory.home,genes.shade
    #[arg(long, value_name = "KEY,..", requires = "trace")]
    fields: Vec<String>,
    /// Keep only ticks divisible by N in --measures and --trace
    #[arg(long, value_name = "N", requires = "sampled", value_parser = whole(1, u64::MAX))]
    every: Option<u64>,
    /// Write the family tree of those alive at the end, as Newick
    #[arg(long, value_name = "F")]
    tree: Option<PathBuf>,
    /// Write a save at the end, or when stopped
    #[arg(long, value_name = "F")]
    pub save: Option<PathBuf>,
}

fn named_file(refusal: &'static str) -> impl Fn(&str) -> Result<(String, PathBuf), &'static str> + Clone {
    move |text| {
        let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
        parts.map(|(name, file)| (name.trim().to_owned(), file.into())).ok_or(refusal)
    }
}

impl FileFlags {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.records().chain(&self.save)
    }

    fn records(&self) -> impl Iterator<Item = &PathBuf> {
        let single =
            [&self.csv, &self.measures, &self.events, &self.trace, &self.plot, &self.tree].into_iter().flatten();
        single.chain(self.grid.iter().chain(&self.table).map(|(_, path)| path))
    }
}

pub(crate) struct RunFiles(Vec<Box<dyn RunFile>>);

impl RunFiles {
    pub fn create(flags: &FileFlags, source: &PathBuf, simulation: &Simulation) -> Result<Self, Error> {
        check_distinct(&named_files(simulation), flags.paths())?;
        // A save may replace the save that it resumed, but nothing may replace a scenario.
        check_distinct([source], flags.records().chain(flags.save.iter().filter(|_| !is_save(source))))?;
        let (mut files, dialect, every) = (Self(Vec::new()), flags.excel.dialect(), flags.every.unwrap_or(1));
        files.add(&flags.save, |path| SaveFile::create(path, simulation))?;
        files.add(&flags.csv, |path| CountsFile::create(path, dialect, simulation))?;
        files.add(&flags.measures, |path| MeasuresFile::create(path, dialect, every))?;
        files.add(&flags.events, |path| EventsFile::create(path, dialect))?;
        files.add(&flags.plot, |path| plot::create(path, &flags.chart, simulation))?;
        files.add(&flags.trace, |path| TraceFile::create(path, every, &flags.only, &flags.fields, simulation))?;
        files.add(&flags.tree, TreeFile::create)?;
        for (field, path) in &flags.grid {
            files.0.push(Box::new(GridFile::create(path, field, simulation)?));
        }
        for (name, path) in &flags.table {
            files.0.push(Box::new(TableFile::create(path, dialect, name, simulation)?));
        }
        Ok(files)
    }

    fn add<File: RunFile + 'static>(
        &mut self,
        path: &Option<PathBuf>,
        create: impl FnOnce(&Path) -> Result<File, Error>,
    ) -> Result<(), Error> {
        self.0.extend(path.as_deref().map(create).transpose()?.map(|file| Box::new(file) as _));
        Ok(())
    }

    /// A file that fails is dropped, which frees disk space for the others.
    pub fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        let mut failures = Vec::new();
        self.0.retain_mut(|file| file.record(simulation).map_err(|error| failures.push(Err(error))).is_ok());
        all_of(failures)
    }

    /// Finishes every file, even if one fails.
    pub fn finish(self, simulation: &Simulation) -> Result<(), Error> {
        all_of(self.0.into_iter().map(|file| file.finish(simulation)))
    }
}
